import { get, getNumber, put, scoped } from "./call.js";
import type { Crowd } from "./crowd.js";
import * as sf from "./generated/api.js";
import { api } from "./module.js";
import type { Mover } from "./mover.js";
import { addressOfMover } from "./mover.js";
import { change, Input, placeInHeap, putState, State } from "./state.js";
import { Surface } from "./surface.js";
import type { Vec3 } from "./vectors.js";

/** What happened in the last step. */
export type Report = Readonly<Omit<sf.ReportView, "assign" | "firstContact" | "firstImpulse">>;

/** One of a crowd. Its state, input and report are views of the crowd's arrays, so a step copies nothing. */
export class Character {
  readonly crowd: Crowd;
  readonly state = new State(placeInHeap(0));
  readonly input = new Input(placeInHeap(0));
  /** The surface by which others meet it, if it is solid. */
  readonly capsule: Surface | undefined;
  /** @internal */
  readonly wholeReport = new sf.ReportView(placeInHeap(0));
  readonly report: Report = this.wholeReport;
  #mover: Mover;

  /** @internal */
  constructor(crowd: Crowd, mover: Mover, capsule: Surface | undefined) {
    this.crowd = crowd;
    this.capsule = capsule;
    this.#mover = mover;
    // Any view keeps the crowd's memory from being collected.
    for (const { place } of [this.state, this.input, this.wholeReport]) Object.assign(place, { crowd });
  }

  get mover(): Mover {
    return this.#mover;
  }

  set mover(mover: Mover) {
    addressOfMover(mover);
    this.crowd.noteChange();
    this.#mover = mover;
  }

  /** Where to put a first-person camera: smoothed over stairs and crouches. */
  get eye(): Vec3 {
    return this.#view().eye;
  }

  get up(): Vec3 {
    return this.#view().up;
  }

  /** The point that bears it, while it is grounded. */
  get groundPoint(): Vec3 {
    return this.#view().groundPoint;
  }

  /** Of the capsule's straight part, which is less when it crouches. */
  get halfHeight(): number {
    return this.#view().halfHeight;
  }

  /** What it stands on, or the default material in the air. */
  get groundMaterial(): sf.MaterialFields {
    return new Surface(this.crowd.world, this.state.ground).material(this.state.groundMaterial);
  }

  /** The walls, slopes and ceilings that were in its way in the last step. */
  get contacts(): sf.ContactFields[] {
    return this.crowd.contactsIn(this.wholeReport);
  }

  /** Tries to jump now, as `input.jump` does at the start of a step, and returns whether it did. */
  jump(): boolean {
    const jumped = getNumber((result) => {
      change(this.state, (state, size) => api().sf_mover_jump(this.#mover.handle.address, state, size, result));
      return 0;
    });
    return jumped !== 0;
  }

  /** Throws it now with a velocity, as `input.launch` does at the start of a step. */
  launch(velocity: Vec3): void {
    change(this.state, (state, size) =>
      api().sf_mover_launch(this.#mover.handle.address, state, size, put(sf.vec3, velocity, "velocity")),
    );
  }

  /** Puts the centre of its capsule somewhere else, with the state of a new character. */
  teleport(position: Vec3): void {
    scoped(() => {
      const where = put(sf.vec3, position, "position");
      change(this.state, (state, size) => api().sf_state_init(state, size, where));
    });
  }

  /** Takes it, and its capsule, out of its crowd. The others keep their order. */
  remove(): void {
    this.crowd.remove(this);
  }

  #view(): sf.ViewFields {
    return get(sf.view, (result) => api().sf_mover_view(this.#mover.handle.address, ...putState(this.state), result));
  }
}
