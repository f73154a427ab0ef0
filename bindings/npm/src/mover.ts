import { check, get, getNumber, Handle, put, room } from "./call.js";
import type { Some } from "./codecs.js";
import { bytesAt, refuse, requireKnown, whole } from "./codecs.js";
import * as sf from "./generated/api.js";
import { addHandler, api, heap, removeHandler } from "./module.js";
import { Motor } from "./motor.js";
import { Input, placeInHeap } from "./state.js";
import { abandon } from "./view.js";

/** A capsule and how it moves. */
export interface MoverOptions extends Some<sf.SettingsFields> {
  /** The feel to start from. Settings that are given replace its own. */
  readonly preset?: sf.Preset | undefined;
}

/** A way to move of your own. For rewinding and prediction to hold, `step` must depend only on its arguments. */
export interface MovementMode {
  /** How many bytes it keeps for each character. A mover's modes have 64 in all. */
  readonly stateSize?: number;
  /**
   * Returns true if it has moved the character for this step. Otherwise the next mode is asked, with whatever this one
   * has done to `input`, and at last the built-in ones. `state` starts as zeros.
   */
  step(motor: Motor, input: Input, state: DataView): boolean;
}

function handlerFor(mode: MovementMode, size: number): (motor: number, input: number, state: number) => number {
  return (motor, inputAt, stateAt) => {
    const input = new Input(placeInHeap(inputAt));
    // A copy, since a DataView of the module's memory would not survive its growth.
    const state = bytesAt(heap.data, stateAt, size).slice();
    try {
      const moved: unknown = Motor.lend(motor, (lent) => mode.step(lent, input, new DataView(state.buffer)));
      if (typeof moved !== "boolean") refuse("step", "a function that returns true or false", moved);
      bytesAt(heap.data, stateAt, size).set(state);
      return Number(moved);
    } finally {
      abandon(input.place);
    }
  };
}

function destroyer(users: readonly number[]): (address: number) => void {
  return (address) => {
    check(api().sf_mover_destroy(address));
    users.forEach(removeHandler);
  };
}

function putSettings({ preset = "default", ...settings }: MoverOptions): number {
  const address = put(sf.settings, {}, "", api().sf_settings_init);
  check(api().sf_settings_apply_preset(address, sf.preset.encode(preset, "preset")));
  sf.settings.write(heap.data, address, settings, "");
  return address;
}

function putModes(modes: readonly MovementMode[], users: number[]): number {
  const address = room(modes.length * sf.mode.size);
  modes.forEach((mode, index) => {
    const stateSize = whole(mode.stateSize ?? 0, `modes[${index}].stateSize`, 0, 64);
    const user = addHandler(handlerFor(mode, stateSize));
    users.push(user);
    const at = address + index * sf.mode.size;
    heap.data.setUint32(at, sf.mode.size, true);
    sf.mode.write(heap.data, at, { stateSize, step: api().modeCallback(), user }, "");
  });
  return address;
}

/** The settings of one kind of character. It never changes, so any number of characters can share one. */
export class Mover {
  /** Every setting, also those that were left at their defaults. */
  readonly settings: Readonly<sf.SettingsFields>;
  /** At most 8, which are asked in this order. In a state's `mode` they count from 32. */
  readonly modes: readonly MovementMode[];
  /** @internal Crowds keep its address, so only garbage collection frees it. */
  readonly handle: Handle;

  constructor(options: MoverOptions = {}, modes: readonly MovementMode[] = []) {
    requireKnown(options, ["preset", ...sf.settings.keys]);
    const users: number[] = [];
    try {
      const address = getNumber((result) =>
        api().sf_mover_create(putSettings(options), putModes(modes, users), modes.length, result),
      );
      this.handle = new Handle("mover", address, destroyer(users));
    } catch (error) {
      users.forEach(removeHandler);
      throw error;
    }
    this.modes = Object.freeze([...modes]);
    this.settings = Object.freeze(
      get(sf.settings, (result) => api().sf_mover_get_settings(this.handle.address, result)),
    );
  }

  /** Another mover, with the same modes and some other settings. */
  with(changes: Some<sf.SettingsFields>): Mover {
    requireKnown(changes, sf.settings.keys);
    return new Mover({ ...this.settings, ...changes }, this.modes);
  }
}

/** @internal */
export function addressOfMover(mover: Mover): number {
  return mover instanceof Mover ? mover.handle.address : refuse("mover", "a Mover", mover);
}
