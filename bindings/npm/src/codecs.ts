// Between JavaScript's values and the C API's. What would be changed by being stored is refused.
import { SurefootError } from "./error.js";

/** Any of the fields, each of which may also be `undefined`. */
export type Some<Fields> = { readonly [Key in keyof Fields]?: Fields[Key] | undefined };

export interface Codec<Value, Given = Value> {
  read(data: DataView, at: number): Value;
  write(data: DataView, at: number, value: Given, path: string): void;
}

/** A struct of the C API. Writing it leaves alone the fields that are not given. */
export interface Struct<Fields> extends Codec<Fields, Some<Fields>> {
  readonly size: number;
  readonly startsWithSize: boolean;
  readonly keys: readonly string[];
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "number" || typeof value === "boolean" || value === undefined || value === null) {
    return String(value);
  }
  return Array.isArray(value) ? "an array" : `of type ${typeof value}`;
}

export function refuse(field: string, wanted: string, value: unknown): never {
  throw new SurefootError(`${field}: must be ${wanted}, but is ${shown(value)}`);
}

export function requireObject(value: unknown, field: string): void {
  if (typeof value !== "object" || value === null) refuse(field || "options", "an object", value);
}

/** A misspelt option would otherwise have no effect, and no message. */
export function requireKnown(options: object, keys: readonly string[], path = ""): void {
  requireObject(options, path);
  for (const key of Object.keys(options)) {
    if (keys.includes(key)) continue;
    throw new SurefootError(`${path && path + "."}${key}: is unknown; there are ${keys.join(", ")}`);
  }
}

export function number(value: unknown, field: string): number {
  return typeof value === "number" ? value : refuse(field, "a number", value);
}

export function whole(value: unknown, field: string, low: number, high: number): number {
  const fits = typeof value === "number" && Number.isInteger(value) && value >= low && value <= high;
  return fits ? value : refuse(field, `a whole number from ${low} to ${high}`, value);
}

export const uint8 = (value: unknown, field: string): number => whole(value, field, 0, 0xff);
export const uint32 = (value: unknown, field: string): number => whole(value, field, 0, 0xffffffff);
export const tick = (value: unknown): bigint => BigInt(whole(value, "tick", 0, 2 ** 53));

export function flag(value: unknown, field: string): number {
  return typeof value === "boolean" ? Number(value) : refuse(field, "true or false", value);
}

export function id(value: unknown, field: string): bigint {
  const fits = typeof value === "bigint" && BigInt.asUintN(64, value) === value;
  return fits ? value : refuse(field, "a bigint from 0n to 2n ** 64n - 1n", value);
}

/** An enum by its words. If it is `open`, a value that has no word is its number. */
export function words<Word extends string | number>(
  numbers: Record<string, number>,
  open: boolean,
): { readonly all: Word[]; encode(word: unknown, field: string): number; decode(value: number): Word } {
  const byNumber = new Map(Object.entries(numbers).map(([word, value]) => [value, word]));
  return {
    all: Object.keys(numbers) as Word[],
    encode(word, field) {
      if (typeof word === "string" && Object.hasOwn(numbers, word)) return numbers[word];
      if (open && typeof word === "number") return uint8(word, field);
      return refuse(field, `one of ${Object.keys(numbers).join(", ")}`, word);
    },
    decode: (value) => (byNumber.get(value) ?? value) as Word,
  };
}

export function bytesAt(data: DataView, at: number, count: number): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset + at, count);
}

export function bytes(count: number): Codec<Uint8Array> {
  return {
    read: (data, at) => bytesAt(data, at, count).slice(),
    write(data, at, value, path) {
      if (!(value instanceof Uint8Array) || value.length !== count) refuse(path, `a Uint8Array of ${count}`, value);
      bytesAt(data, at, count).set(value);
    },
  };
}

/** UTF-8 that ends with a 0, within `capacity` bytes. */
export function text(capacity: number): Codec<string> {
  return {
    read(data, at) {
      const all = bytesAt(data, at, capacity);
      return new TextDecoder("utf-8", { ignoreBOM: true }).decode(all.subarray(0, all.indexOf(0)));
    },
    write(data, at, value, path) {
      const encoded = typeof value === "string" ? new TextEncoder().encode(value) : refuse(path, "a string", value);
      if (encoded.includes(0)) refuse(path, "without U+0000", value);
      if (encoded.length >= capacity) refuse(path, `at most ${capacity - 1} bytes of UTF-8`, value);
      bytesAt(data, at, capacity).fill(0).set(encoded);
    },
  };
}

export function list<Fields>(struct: Struct<Fields>, count: number): Codec<Fields[], readonly Some<Fields>[]> {
  return {
    read: (data, at) => Array.from({ length: count }, (_, index) => struct.read(data, at + index * struct.size)),
    write(data, at, values, path) {
      for (let index = 0; index < count; ++index) {
        struct.write(data, at + index * struct.size, values[index], `${path}[${index}]`);
      }
    },
  };
}
