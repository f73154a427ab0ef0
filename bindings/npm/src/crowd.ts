import { allocate, check, Handle, putHandler, scoped } from "./call.js";
import { Character } from "./character.js";
import type { Some } from "./codecs.js";
import { bytesAt, number, refuse, requireKnown } from "./codecs.js";
import { SurefootError } from "./error.js";
import * as sf from "./generated/api.js";
import { api, heap, withCallbacks } from "./module.js";
import { Motor } from "./motor.js";
import type { Mover } from "./mover.js";
import { addressOfMover } from "./mover.js";
import { State } from "./state.js";
import { Stepper } from "./stepper.js";
import type { Surface } from "./surface.js";
import type { Vec3 } from "./vectors.js";
import { zero } from "./vectors.js";
import { abandon } from "./view.js";
import { World } from "./world.js";

export interface CharacterOptions {
  /** The centre of its capsule. */
  readonly position?: Vec3 | undefined;
  /** At 0 forward is -Z and right is +X; positive turns left. */
  readonly yaw?: number | undefined;
  /** Gives it a capsule in the world, which other characters and casts meet. By default that has the mover's groups. */
  readonly solid?: boolean | Some<Pick<sf.SurfaceFields, "id" | "owner" | "groups" | "mask">> | undefined;
}

/** The addresses of an sf_batch and its arrays, which are one allocation. */
interface Arrays {
  readonly handle: Handle;
  readonly capacity: number;
  readonly states: number;
  readonly inputs: number;
  readonly reports: number;
  readonly capsules: number;
  readonly movers: number;
}

const free = (address: number): void => api().free(address);
/** Far above the owners that a game counts up. */
let lastOwner = 1n << 63n;

function allocateArrays(capacity: number): Arrays {
  const batchSize = Math.ceil(sf.batch.size / 8) * 8;
  const address = allocate(batchSize + capacity * (sf.state.size + sf.input.size + sf.report.size + 8 + 4));
  const states = address + batchSize;
  const inputs = states + capacity * sf.state.size;
  const reports = inputs + capacity * sf.input.size;
  const capsules = reports + capacity * sf.report.size;
  const movers = capsules + capacity * 8;
  return { handle: new Handle("crowd", address, free), capacity, states, inputs, reports, capsules, movers };
}

/** The characters of a world, which take each step in one call. */
export class Crowd {
  readonly world: World;
  readonly #characters: Character[] = [];
  readonly #stepper = new Stepper();
  #arrays = allocateArrays(4);
  #batchIsWritten = false;
  #isStepping = false;

  constructor(world: World) {
    this.world = world instanceof World ? world : refuse("world", "a World", world);
  }

  /** In the order in which they were added. */
  get characters(): readonly Character[] {
    return this.#characters;
  }

  /** All that the characters gave to surfaces with a mass in the last step, for your physics engine to apply. */
  get impulses(): sf.ImpulseFields[] {
    return this.#stepper.impulses();
  }

  add(mover: Mover, options: CharacterOptions = {}): Character {
    addressOfMover(mover);
    requireKnown(options, ["position", "yaw", "solid"]);
    const { position = zero, yaw = 0, solid = false } = options;
    if (!Number.isFinite(yaw)) refuse("yaw", "a finite number", yaw);
    const state = State.create({ position });
    state.validate();
    this.noteChange();
    const count = this.#characters.length;
    if (count === this.#arrays.capacity) this.#moveTo(allocateArrays(2 * count));

    const character = new Character(this, mover, this.#addCapsule(mover, state, solid));
    this.#seat(character, count, false);
    this.#characters.push(character);
    character.state.assign(state);
    character.input.bytes.fill(0);
    character.wholeReport.bytes.fill(0);
    character.input.yaw = yaw;
    return character;
  }

  /** Advances every character by `dt` seconds: `ride` and then `walk`, with one report. Move platforms first. */
  step(dt: number): void {
    this.#run(api().sf_step, dt);
  }

  /** The half of a step in which characters move by themselves, against surfaces where they stand. */
  walk(dt: number): void {
    this.#run(api().sf_walk, dt);
  }

  /** The half in which they are carried and shoved by surfaces that have moved since they last looked. */
  ride(dt: number): void {
    this.#run(api().sf_ride, dt);
  }

  /** As `step`, for a game that owns its velocity: `move` does all the moving. It takes no solid characters. */
  drive(dt: number, move: (motor: Motor, character: Character) => void): void {
    scoped(() => {
      const user = putHandler((motor: number, index: number) => {
        Motor.lend(motor, (lent) => move(lent, this.#characters[index]));
        return 0;
      });
      this.#run((...values) => api().sf_drive(...values, api().driveCallback(), user), dt);
    });
  }

  /** A copy of all the states, for a rollback or a checksum. It is not a stored format: see `State.toBytes`. */
  saveStates(): Uint8Array {
    return this.#stateBytes().slice();
  }

  /** Takes back what `saveStates` gave for the same characters. */
  restoreStates(saved: Uint8Array): void {
    this.#requireIdle();
    const states = this.#stateBytes();
    if (!(saved instanceof Uint8Array) || saved.length !== states.length) {
      throw new SurefootError(`saved: must be the ${states.length} bytes of ${this.#characters.length} states`);
    }
    states.set(saved);
  }

  /** Removes every character, and frees their memory now rather than when it is garbage collected. */
  dispose(): void {
    this.#requireIdle();
    for (const character of this.#characters.splice(0)) this.#release(character);
    this.#arrays.handle.dispose();
    this.#stepper.handle.dispose();
  }

  /** @internal */
  remove(character: Character): void {
    const index = this.#characters.indexOf(character);
    if (index < 0) return;
    this.noteChange();
    this.#release(character);
    this.#characters.splice(index, 1);
    for (let row = index; row < this.#characters.length; ++row) this.#seat(this.#characters[row], row, true);
  }

  /** @internal Call it before changing who is in the batch. */
  noteChange(): void {
    this.#requireIdle();
    this.#batchIsWritten = false;
  }

  /** @internal */
  contactsIn(report: sf.ReportView): sf.ContactFields[] {
    return this.#stepper.contacts(report.firstContact, report.contactCount);
  }

  #requireIdle(): void {
    if (this.#isStepping) throw new SurefootError("A crowd cannot be changed or stepped from within its own step");
  }

  #stateBytes(): Uint8Array {
    return bytesAt(heap.data, this.#present().states, this.#characters.length * sf.state.size);
  }

  #present(): Arrays {
    if (this.#arrays.handle.isDisposed) throw new SurefootError("This crowd has been disposed of");
    return this.#arrays;
  }

  #addCapsule(mover: Mover, state: State, solid: NonNullable<CharacterOptions["solid"]>): Surface | undefined {
    this.#present();
    if (solid === false) return undefined;
    const own = solid === true ? {} : solid;
    requireKnown(own, ["id", "owner", "groups", "mask"], "solid");
    if (own.owner === 0n) refuse("solid.owner", "other than 0n", own.owner);
    const { radius, halfHeight } = mover.settings;
    const { id, owner = ++lastOwner, groups = mover.settings.groups, mask = mover.settings.mask } = own;
    const options = { id, owner, groups, mask, position: state.position };
    return this.world.add({ type: "capsule", radius, halfHeight }, { ...options, kind: "character" });
  }

  #release(character: Character): void {
    if (!this.world.handle.isDisposed) character.capsule?.remove();
    for (const { place } of [character.state, character.input, character.wholeReport]) abandon(place);
  }

  /** Points a character's views at a row, and if `carry` is set takes their contents along. */
  #seat(character: Character, row: number, carry: boolean): void {
    const { states, inputs, reports } = this.#present();
    const views = [character.state, character.input, character.wholeReport];
    [states, inputs, reports].forEach((array, index) => {
      const { place, struct } = views[index];
      const at = array + row * struct.size;
      if (carry) bytesAt(heap.data, at, struct.size).set(views[index].bytes);
      place.at = at;
    });
  }

  #moveTo(arrays: Arrays): void {
    const old = this.#arrays;
    this.#arrays = arrays;
    this.#characters.forEach((character, row) => this.#seat(character, row, true));
    old.handle.dispose();
  }

  #writeBatch(world: number): void {
    const { handle, states, inputs, reports, capsules, movers } = this.#present();
    const all = this.#characters;
    all.forEach(({ mover, capsule }, row) => {
      heap.data.setUint32(movers + 4 * row, mover.handle.address, true);
      heap.data.setBigUint64(capsules + 8 * row, capsule?.id ?? 0n, true);
    });
    const shared = all.length > 0 && all.every(({ mover }) => mover === all[0].mover);
    const batch = {
      ...{ stateSize: sf.state.size, inputSize: sf.input.size, reportSize: sf.report.size, count: all.length },
      ...{ world, states, inputs, reports },
      mover: shared ? all[0].mover.handle.address : 0,
      movers: shared ? 0 : movers,
      capsules: all.some(({ capsule }) => capsule) ? capsules : 0,
    };
    heap.data.setUint32(handle.address, sf.batch.size, true);
    sf.batch.write(heap.data, handle.address, batch, "");
    this.#batchIsWritten = true;
  }

  #run(call: (stepper: number, batch: number, dt: number) => number, dt: number): void {
    this.#requireIdle();
    const [world, batch] = [this.world.handle.address, this.#arrays.handle.address];
    if (!this.#batchIsWritten) this.#writeBatch(world);
    this.#isStepping = true;
    try {
      withCallbacks(() => check(call(this.#stepper.handle.address, batch, number(dt, "dt"))));
    } finally {
      this.#isStepping = false;
    }
  }
}
