import { check, get, getBytes, put, putBytes, scoped } from "./call.js";
import type { Some } from "./codecs.js";
import { bytesAt, refuse } from "./codecs.js";
import * as sf from "./generated/api.js";
import { api, heap } from "./module.js";
import type { Vec3 } from "./vectors.js";
import type { Place, View } from "./view.js";
import { ownPlace } from "./view.js";

/** @internal Lets `call` change a copy of a view in the module's memory, and keeps the change unless it fails. */
export function change<Fields>(view: View<Fields>, call: (address: number, size: number) => number): void {
  scoped(() => {
    const { size } = view.struct;
    const address = putBytes(view.bytes);
    check(call(address, size));
    view.bytes.set(bytesAt(heap.data, address, size));
  });
}

function putForm(bytes: Uint8Array): [address: number, count: number] {
  if (!(bytes instanceof Uint8Array)) refuse("bytes", "a Uint8Array", bytes);
  const count = bytes.length;
  return [putBytes(bytes), count];
}

/** All that a character remembers between steps. To save it, `clone` it; to rewind, `assign` the clone. */
export class State extends sf.StateView {
  /** A state that belongs to no character: that of a new one, with any fields that are given. */
  static create(fields: Some<sf.StateFields> = {}): State {
    const state = new State(ownPlace(sf.state.size));
    change(state, (address, size) => api().sf_state_init(address, size, 0));
    return state.assign(fields);
  }

  /** Reads what `toBytes` made, here or in any other binding. The bytes may come from anyone. */
  static fromBytes(bytes: Uint8Array): State {
    const state = new State(ownPlace(sf.state.size));
    change(state, (address, size) => api().sf_state_read(...putForm(bytes), address, size, 0));
    return state;
  }

  /** Relative to the ground while it is grounded, and to the world in the air. Setting it does not take off. */
  get velocity(): Vec3 {
    return get(sf.vec3, (result) => api().sf_state_get_velocity(putBytes(this.bytes), sf.state.size, result));
  }

  set velocity(velocity: Vec3) {
    change(this, (address, size) => api().sf_state_set_velocity(address, size, put(sf.vec3, velocity, "velocity")));
  }

  clone(): State {
    return new State(ownPlace(sf.state.size)).assign(this);
  }

  /** A compact form that starts with its version, and reads back as the very same bits. */
  toBytes(): Uint8Array {
    return getBytes(1, 512, (...list) => api().sf_state_write(putBytes(this.bytes), sf.state.size, ...list));
  }

  /** Refuses, by field, a number that is not finite, a negative timer, and a normal or rotation not of length 1. */
  validate(): void {
    scoped(() => check(api().sf_state_validate(putBytes(this.bytes), sf.state.size)));
  }
}

/** What a character is asked to do. Every field lasts until it is set again, `jump` and `launch` too. */
export class Input extends sf.InputView {
  /** An input that belongs to no character: to stand still, with any fields that are given. */
  static create(fields: Some<sf.InputFields> = {}): Input {
    return new Input(ownPlace(sf.input.size)).assign(fields);
  }

  /** Reads what `toBytes` made, here or in any other binding. The bytes may come from anyone. */
  static fromBytes(bytes: Uint8Array): Input {
    const input = Input.create();
    change(input, (address, size) => api().sf_input_read(...putForm(bytes), address, size, 0));
    return input;
  }

  clone(): Input {
    return Input.create(this);
  }

  /** A compact form that starts with its version, and reads back as the very same bits. */
  toBytes(): Uint8Array {
    return getBytes(1, 128, (...list) => api().sf_input_write(putBytes(this.bytes), sf.input.size, ...list));
  }
}

/** @internal */
export function putState(state: State): [address: number, size: number] {
  if (!(state instanceof State)) refuse("state", "a State", state);
  return [putBytes(state.bytes), sf.state.size];
}

/** @internal */
export function putInput(input: Some<sf.InputFields>): [address: number, size: number] {
  return [putBytes((input instanceof Input ? input : Input.create(input)).bytes), sf.input.size];
}

/** @internal */
export const placeInHeap = (at: number): Place => ({ memory: heap, at });
