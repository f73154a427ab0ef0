// What every call of the C API needs: room for its arguments, and its status as an exception.
import type { Some, Struct } from "./codecs.js";
import { bytesAt, list } from "./codecs.js";
import { SurefootError } from "./error.js";
import { addHandler, api, heap, isUsable, removeHandler, withCallbacks } from "./module.js";

const bufferTooSmall = 2;
const stackSize = 65536;
let stackTop = 0;
let stackEnd = 0;
/** What the open scopes must undo when they end. */
const cleanups: (() => void)[] = [];

export function textAt(address: number): string {
  const rest = new Uint8Array(heap.data.buffer, address);
  return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
}

export function check(status: number): void {
  if (status === 0) return;
  const message = textAt(api().sf_last_error());
  const inCamelCase = (name: string): string => name.replace(/_(.)/g, (pair) => pair[1].toUpperCase());
  throw new SurefootError(message.replace(/\b(?!sf_)[a-z]+(_[a-z]+)+\b/g, inCamelCase));
}

/** Zeros, which last until they are freed. */
export function allocate(size: number): number {
  const address = size < 2 ** 31 ? api().malloc(size) : 0;
  if (address === 0) throw new SurefootError(`There is no memory for ${size} more bytes`);
  bytesAt(heap.data, address, size).fill(0);
  return address;
}

/** Runs `action`. What it gets from `room`, and from the functions that use that, lasts until it returns. */
export function scoped<Result>(action: () => Result): Result {
  if (stackEnd === 0) {
    stackTop = allocate(stackSize);
    stackEnd = stackTop + stackSize;
  }
  const [top, depth] = [stackTop, cleanups.length];
  try {
    return withCallbacks(action);
  } finally {
    stackTop = top;
    if (cleanups.length > depth) for (const cleanup of cleanups.splice(depth)) if (isUsable()) cleanup();
  }
}

export function atEndOfScope(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** Zeros, aligned to 8. */
export function room(size: number): number {
  const padded = Math.ceil(size / 8) * 8;
  if (padded > stackEnd - stackTop) {
    const address = allocate(size);
    atEndOfScope(() => api().free(address));
    return address;
  }
  const address = stackTop;
  stackTop += padded;
  for (let at = address; at < stackTop; at += 8) heap.data.setFloat64(at, 0);
  return address;
}

/** A struct with the defaults of `initialize`, or else zeros, and then the fields given. */
export function put<Fields>(
  struct: Struct<Fields>,
  fields: Some<Fields>,
  path = "",
  initialize?: (address: number, size: number) => number,
): number {
  const address = room(struct.size);
  if (initialize) check(initialize(address, struct.size));
  else if (struct.startsWithSize) heap.data.setUint32(address, struct.size, true);
  struct.write(heap.data, address, fields, path);
  return address;
}

export function putBytes(array: ArrayBufferView): number {
  // A view of the module's own memory would not survive making room.
  const given = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  const bytes = array.buffer === heap.data.buffer ? given.slice() : given;
  const address = room(bytes.length);
  bytesAt(heap.data, address, bytes.length).set(bytes);
  return address;
}

/** The `user` by which the C API calls `handler`. */
export function putHandler(handler: (...values: never[]) => number): number {
  const user = addHandler(handler);
  atEndOfScope(() => removeHandler(user));
  return user;
}

// Each of these opens a scope, gives `call` room for a result, and reads that.

export function get<Fields>(struct: Struct<Fields>, call: (result: number) => number): Fields {
  return scoped(() => {
    const address = room(struct.size);
    if (struct.startsWithSize) heap.data.setUint32(address, struct.size, true);
    check(call(address));
    return struct.read(heap.data, address);
  });
}

export function getId(call: (result: number) => number): bigint {
  return scoped(() => {
    const address = room(8);
    check(call(address));
    return heap.data.getBigUint64(address, true);
  });
}

/** For a pointer, a count or a flag. */
export const getNumber = (call: (result: number) => number): number => Number(getId(call));

/** `call` is made again, with more room, if the list does not fit. */
export function getBytes(
  elementSize: number,
  capacity: number,
  call: (elements: number, capacity: number, count: number) => number,
): Uint8Array {
  return scoped(() => {
    const [elements, countAt] = [room(elementSize * capacity), room(4)];
    const status = call(elements, capacity, countAt);
    const count = heap.data.getUint32(countAt, true);
    if (status === bufferTooSmall && count > capacity) return getBytes(elementSize, count, call);
    check(status);
    return bytesAt(heap.data, elements, count * elementSize).slice();
  });
}

export function getList<Fields>(
  struct: Struct<Fields>,
  call: (elements: number, capacity: number, count: number) => number,
): Fields[] {
  const bytes = getBytes(struct.size, 32, call);
  return list(struct, bytes.length / struct.size).read(new DataView(bytes.buffer), 0);
}

const forgotten = new FinalizationRegistry<() => void>((destroy) => {
  if (isUsable()) destroy();
});

/** Owns something in the module's memory, until it is disposed of or garbage collected. */
export class Handle {
  readonly #what: string;
  readonly #destroy: () => void;
  #address: number;

  /** `destroy` must not refer to the handle's owner, which would then never be collected. */
  constructor(what: string, address: number, destroy: (address: number) => void) {
    this.#what = what;
    this.#address = address;
    this.#destroy = destroy.bind(undefined, address);
    forgotten.register(this, this.#destroy, this);
  }

  get isDisposed(): boolean {
    return this.#address === 0;
  }

  get address(): number {
    if (this.#address === 0) throw new SurefootError(`This ${this.#what} has been disposed of`);
    return this.#address;
  }

  dispose(): void {
    if (this.#address === 0) return;
    this.#destroy();
    this.#address = 0;
    forgotten.unregister(this);
  }
}

/** A handle to what one of the C API's `create` functions makes. */
export function create(what: string, make: (result: number) => number, destroy: (address: number) => number): Handle {
  return new Handle(what, getNumber(make), checked(destroy));
}

function checked(destroy: (address: number) => number): (address: number) => void {
  return (address) => check(destroy(address));
}
