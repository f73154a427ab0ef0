import type { Handle } from "./call.js";
import { check, create, get, getId, put, putBytes, putHandler, room, scoped } from "./call.js";
import type { Some } from "./codecs.js";
import { bytesAt, id, number, refuse, requireKnown, tick as checkedTick, uint32 } from "./codecs.js";
import * as sf from "./generated/api.js";
import { api, heap } from "./module.js";
import type { Mover } from "./mover.js";
import { addressOfMover } from "./mover.js";
import { change, Input, putInput, putState, State } from "./state.js";
import { Stepper } from "./stepper.js";
import type { Vec3 } from "./vectors.js";
import { World } from "./world.js";

export interface PredictionOptions extends Some<sf.PredictionSettingsFields> {
  /** The tick at which the server had the first state. */
  readonly tick?: number | undefined;
  /** Surfaces with this owner are ignored. */
  readonly self?: bigint | undefined;
  /** Puts what moves where it is at a tick. It is called before each step, replayed or not. */
  readonly placeWorld?: ((tick: number) => void) | undefined;
}

/**
 * One character that runs ahead of its server, and steps again when the server's state differs. The state of tick T
 * is the one after T steps, and the input of tick T leads from it to the next.
 */
export class PredictedCharacter {
  readonly world: World;
  readonly #handle: Handle;
  readonly #stepper = new Stepper();
  readonly #self: bigint;
  readonly #placeWorld: ((tick: number) => void) | undefined;
  /** With the tick at which each was replaced, since a replay needs their modes. */
  #earlierMovers: { mover: Mover; until: number }[] = [];
  #mover: Mover;

  constructor(world: World, mover: Mover, state: State, options: PredictionOptions = {}) {
    requireKnown(options, ["tick", "self", "placeWorld", ...sf.predictionSettings.keys]);
    this.world = world instanceof World ? world : refuse("world", "a World", world);
    this.#mover = mover;
    this.#self = id(options.self ?? 0n, "self");
    this.#placeWorld = options.placeWorld;
    const make = (result: number): number => {
      const settings = put(sf.predictionSettings, options, "", api().sf_prediction_settings_init);
      const tick = checkedTick(options.tick ?? 0);
      return api().sf_prediction_create(addressOfMover(mover), ...putState(state), tick, settings, result);
    };
    this.#handle = create("character", make, api().sf_prediction_destroy);
  }

  /** A copy of the predicted state, which is that of `tick`. */
  get state(): State {
    const state = State.create();
    change(state, (address, size) => api().sf_prediction_get_state(this.#handle.address, address, size));
    return state;
  }

  get tick(): number {
    return Number(getId((result) => api().sf_prediction_get_ticks(this.#handle.address, result, 0)));
  }

  /** The latest tick whose state came from the server. */
  get confirmedTick(): number {
    return Number(getId((result) => api().sf_prediction_get_ticks(this.#handle.address, 0, result)));
  }

  /** For the inputs from now on. Earlier ones are replayed with the mover that they had. */
  get mover(): Mover {
    return this.#mover;
  }

  set mover(mover: Mover) {
    check(api().sf_prediction_set_mover(this.#handle.address, addressOfMover(mover)));
    const { tick, confirmedTick } = this;
    this.#earlierMovers = this.#earlierMovers.filter(({ until }) => until > confirmedTick);
    this.#earlierMovers.push({ mover: this.#mover, until: tick });
    this.#mover = mover;
  }

  /** Takes one step with the input of the present tick. */
  advance(input: Some<sf.InputFields>): sf.ReportFields & Record<"contacts", sf.ContactFields[]> {
    const report = get(sf.report, (result) =>
      api().sf_prediction_advance(...this.#putContext(), ...putInput(input), result, sf.report.size),
    );
    return { ...report, contacts: this.#stepper.contacts(report.firstContact, report.contactCount) };
  }

  /** Takes the server's state of a tick, in whatever order states arrive. */
  reconcile(tick: number, state: State): sf.ReconciliationFields {
    return get(sf.reconciliation, (result) =>
      api().sf_prediction_reconcile(...this.#putContext(), checkedTick(tick), ...putState(state), result),
    );
  }

  /** The input of a tick from the confirmed one on, for sending again. Refuses a tick that is not held. */
  inputAt(tick: number): Input {
    const input = Input.create();
    change(input, (...result) => api().sf_prediction_get_input(this.#handle.address, checkedTick(tick), ...result));
    return input;
  }

  /** Where to draw it, with corrections faded: from the tick before at `fraction` 0 to the present one at 1. */
  visualPosition(fraction = 1): Vec3 {
    return get(sf.vec3, (result) =>
      api().sf_prediction_get_visual_position(this.#handle.address, number(fraction, "fraction"), result),
    );
  }

  /** Frees it now, rather than when it is garbage collected. */
  dispose(): void {
    this.#handle.dispose();
    this.#stepper.handle.dispose();
  }

  #putContext(): [prediction: number, stepper: number, surroundings: number] {
    const placeWorld = this.#placeWorld;
    const callback = placeWorld && {
      placeWorld: api().placeCallback(),
      user: putHandler((tick: bigint) => {
        placeWorld(Number(tick));
        return 0;
      }),
    };
    const surroundings = put(sf.surroundings, { self: this.#self, world: this.world.handle.address, ...callback });
    return [this.#handle.address, this.#stepper.handle.address, surroundings];
  }
}

/** One step of your game, the same as the server's, which changes `state`. If `replayed`, it has been taken before. */
export type Rules = (state: Uint8Array, command: Uint8Array, tick: number, replayed: boolean) => void;

/** Prediction for rules of your own, such as stamina, whose state and command are bytes of a fixed length. */
export class Predictor {
  readonly #handle: Handle;
  readonly #rules: Rules;
  readonly #stateSize: number;
  readonly #commandSize: number;

  /** `tick` is that of `state`, and a server's state can be used for `historyTicks`. */
  constructor(
    state: Uint8Array,
    commandSize: number,
    rules: Rules,
    options: { readonly tick?: number; readonly historyTicks?: number } = {},
  ) {
    requireKnown(options, ["tick", "historyTicks"]);
    const [tick, history] = [checkedTick(options.tick ?? 0), uint32(options.historyTicks ?? 128, "historyTicks")];
    this.#rules = rules;
    this.#commandSize = uint32(commandSize, "commandSize");
    const make = (result: number): number =>
      api().sf_predictor_create(...putArray(state, "state"), commandSize, tick, history, result);
    this.#handle = create("predictor", make, api().sf_predictor_destroy);
    this.#stateSize = state.length;
  }

  /** A copy of the predicted state, which is that of `tick`. */
  get state(): Uint8Array {
    return copyOut(this.#stateSize, (...result) => api().sf_predictor_get_state(this.#handle.address, ...result));
  }

  get tick(): number {
    return Number(getId((result) => api().sf_predictor_get_ticks(this.#handle.address, result, 0)));
  }

  get confirmedTick(): number {
    return Number(getId((result) => api().sf_predictor_get_ticks(this.#handle.address, 0, result)));
  }

  advance(command: Uint8Array): void {
    const predictor = this.#handle.address;
    scoped(() => check(api().sf_predictor_advance(predictor, ...putArray(command, "command"), ...this.#putRules())));
  }

  reconcile(tick: number, state: Uint8Array): sf.ReconciliationFields {
    const [predictor, when] = [this.#handle.address, checkedTick(tick)];
    return get(sf.reconciliation, (result) =>
      api().sf_predictor_reconcile(predictor, when, ...putArray(state, "state"), ...this.#putRules(), result),
    );
  }

  /** The command of a tick from the confirmed one on. Refuses a tick that is not held. */
  commandAt(tick: number): Uint8Array {
    const [predictor, when] = [this.#handle.address, checkedTick(tick)];
    return copyOut(this.#commandSize, (...result) => api().sf_predictor_get_command(predictor, when, ...result));
  }

  /** Frees it now, rather than when it is garbage collected. */
  dispose(): void {
    this.#handle.dispose();
  }

  #putRules(): [callback: number, user: number] {
    const user = putHandler((stateAt: number, commandAt: number, tick: bigint, replayed: number) => {
      // Copies, since views of the module's memory would not survive its growth.
      const state = bytesAt(heap.data, stateAt, this.#stateSize).slice();
      this.#rules(state, bytesAt(heap.data, commandAt, this.#commandSize).slice(), Number(tick), replayed !== 0);
      bytesAt(heap.data, stateAt, this.#stateSize).set(state);
      return 0;
    });
    return [api().rulesCallback(), user];
  }
}

function putArray(bytes: Uint8Array, field: string): [address: number, size: number] {
  return bytes instanceof Uint8Array ? [putBytes(bytes), bytes.length] : refuse(field, "a Uint8Array", bytes);
}

function copyOut(size: number, call: (address: number, size: number) => number): Uint8Array {
  return scoped(() => {
    const address = room(size);
    check(call(address, size));
    return bytesAt(heap.data, address, size).slice();
  });
}
