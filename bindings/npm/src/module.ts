// Loads the WebAssembly module, and owns its memory.
import { SurefootError } from "./error.js";
import type { Functions } from "./generated/api.js";

/** @internal What wasm/host.cpp imports. `user` is a key of `handlers`. */
export type CallbackKind = "mode" | "drive" | "accept" | "place" | "rules";

/** @internal */
export type Exports = Functions &
  Record<`${CallbackKind}Callback`, () => number> & {
    memory: WebAssembly.Memory;
    __wasm_call_ctors: () => void;
    malloc: (size: number) => number;
    free: (address: number) => void;
  };

/** The compiled module or its bytes, or where to fetch them. */
export type ModuleSource = URL | string | Response | BufferSource | WebAssembly.Module;

const pageSize = 65536;
let exported: Exports | undefined;
let whyUnusable = "Call `await init()` before anything else";
let loading: Promise<void> | undefined;

/** @internal All of the module's memory. Growth replaces `data`, so never keep that across a call or an allocation. */
export const heap = { data: new DataView<ArrayBufferLike>(new ArrayBuffer(0)) };

/** @internal */
export function api(): Exports {
  if (!exported) throw new SurefootError(whyUnusable);
  return exported;
}

/** @internal */
export const isUsable = (): boolean => exported !== undefined;

function grow(wanted: number): boolean {
  const { memory } = api();
  const present = memory.buffer.byteLength;
  // Growing is slow, so it first tries for some room to spare.
  for (const size of [Math.max(wanted >>> 0, 1.25 * present), wanted >>> 0]) {
    try {
      memory.grow(Math.ceil((size - present) / pageSize));
    } catch {
      continue;
    }
    heap.data = new DataView(memory.buffer);
    return true;
  }
  return false;
}

let unprinted = "";

function print(address: number, size: number): void {
  const lines = (unprinted + new TextDecoder().decode(new Uint8Array(heap.data.buffer, address, size))).split("\n");
  unprinted = lines.pop() ?? "";
  for (const line of lines) console.error(line);
}

/** A call that is left in the middle may leave anything half changed. */
function stop(): never {
  exported = undefined;
  whyUnusable = "The WebAssembly module has stopped, most likely for want of memory, and cannot be used again";
  throw new SurefootError(whyUnusable);
}

type Handler = (...values: never[]) => number;
const handlers = new Map<number, Handler>();
let lastHandler = 0;
let thrown: { error: unknown } | undefined;

/** @internal Gives the `user` by which the C API calls `handler`. */
export function addHandler(handler: Handler): number {
  do lastHandler = (lastHandler % 0x7fffffff) + 1;
  while (handlers.has(lastHandler));
  handlers.set(lastHandler, handler);
  return lastHandler;
}

/** @internal */
export function removeHandler(user: number): void {
  handlers.delete(user);
}

/** An exception must not unwind through C++, so it is kept until `withCallbacks` can throw it. */
function callBack(user: number, ...values: never[]): number {
  try {
    return handlers.get(user)?.(...values) ?? 0;
  } catch (error) {
    if (!exported) throw error;
    thrown ??= { error };
    return 0;
  }
}

/** @internal Makes a call that may run callbacks, and then throws the first thing that any of them threw. */
export function withCallbacks<Result>(call: () => Result): Result {
  const outer = thrown;
  thrown = undefined;
  try {
    const result = call();
    const caught = thrown as { error: unknown } | undefined;
    if (caught) throw caught.error;
    return result;
  } finally {
    thrown = outer;
  }
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof URL && source.protocol === "file:") {
    // Bundlers for the browser must not go looking for it.
    const name = "node:fs/promises";
    const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as {
      readFile: (file: URL) => Promise<BufferSource>;
    };
    return compile(await files.readFile(source));
  }
  if (source instanceof URL || typeof source === "string") return compile(await fetch(source));
  if (!(source instanceof Response)) return WebAssembly.compile(source);
  if (!source.ok) throw new SurefootError(`Cannot load ${source.url}: status ${source.status}`);
  return WebAssembly.compile(await source.arrayBuffer());
}

async function load(source: ModuleSource): Promise<void> {
  const callbacks = { mode: callBack, drive: callBack, accept: callBack, place: callBack, rules: callBack };
  const instance = await WebAssembly.instantiate(await compile(source), {
    surefoot: { grow, stop, print, ...callbacks },
  });
  exported = instance.exports as unknown as Exports;
  heap.data = new DataView(exported.memory.buffer);
  exported.__wasm_call_ctors();
}

/**
 * Loads the WebAssembly module, by default from beside this file. Await it before anything else. Once it has
 * succeeded, further calls do nothing.
 */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= load(source ?? new URL("surefoot.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
