import { uint32 } from "../codecs.js";
import { SurefootError } from "../error.js";
import type { Quat, Vec3 } from "../vectors.js";

/** A value of a parsed document, which knows its path and refuses by it to be read as what it is not. */
export class Field {
  /** The members that have been asked for. */
  readonly #asked = new Map<string, Field>();
  #items: Field[] = [];

  constructor(
    readonly value: unknown,
    readonly path: string,
  ) {}

  refuse(reason: string): never {
    throw new SurefootError(`${this.path}: ${reason}`);
  }

  #expected(what: string): never {
    const { value } = this;
    if (value === undefined) return this.refuse("is missing");
    if (typeof value !== "object" || value === null) {
      return this.refuse(`must be ${what}, but is ${typeof value === "number" ? value : JSON.stringify(value)}`);
    }
    return this.refuse(`must be ${what}, but is ${Array.isArray(value) ? "a list" : "an object"}`);
  }

  #members(): Record<string, unknown> {
    const { value } = this;
    if (typeof value !== "object" || value === null || Array.isArray(value)) return this.#expected("an object");
    return value as Record<string, unknown>;
  }

  /** A member of an object. Reading it is refused if it is missing. */
  at(key: string): Field {
    const members = this.#members();
    const value = Object.hasOwn(members, key) ? members[key] : undefined;
    const member = this.#asked.get(key) ?? new Field(value, `${this.path}.${key}`);
    this.#asked.set(key, member);
    return member;
  }

  /** A member that may be left out. */
  find(key: string): Field | undefined {
    const member = this.at(key);
    return member.value === undefined ? undefined : member;
  }

  /** A number that may be left out, or be `null`. */
  findNumber(key: string): number | undefined {
    const member = this.find(key);
    return member?.value === null ? undefined : member?.number();
  }

  findWord32(key: string): number | undefined {
    return this.findNumber(key) === undefined ? undefined : this.at(key).word32();
  }

  /** Lets members pass that are known, but of no use here. */
  allow(keys: readonly string[]): void {
    for (const key of keys) this.at(key);
  }

  /** The paths of its own members that have not been asked for. */
  unread(): string[] {
    const keys = Object.keys(this.#members()).filter((key) => !this.#asked.has(key));
    return keys.map((key) => `${this.path}.${key}`);
  }

  /** The same, also within the members and items that have been read. */
  unknownKeys(): string[] {
    const inner = [...this.#asked.values(), ...this.#items].filter((field) => field.#asked.size + field.#items.length);
    return [...(Array.isArray(this.value) ? [] : this.unread()), ...inner.flatMap((field) => field.unknownKeys())];
  }

  word32(): number {
    return uint32(this.value, this.path);
  }

  number(): number {
    return typeof this.value === "number" && Number.isFinite(this.value)
      ? this.value + 0 // A document has no -0.
      : this.#expected("a finite number");
  }

  boolean(): boolean {
    return typeof this.value === "boolean" ? this.value : this.#expected("true or false");
  }

  string(): string {
    return typeof this.value === "string" ? this.value : this.#expected("a string");
  }

  word<Word extends string>(words: readonly Word[]): Word {
    return words.find((word) => word === this.value) ?? this.#expected(`one of ${words.join(", ")}`);
  }

  list(): Field[] {
    return (this.#items = this.#mapItems((item) => item));
  }

  /** It keeps none of the items, of which a mesh has many. */
  #mapItems<Item>(read: (item: Field) => Item): Item[] {
    if (!Array.isArray(this.value)) return this.#expected("a list");
    return this.value.map((item, index) => read(new Field(item, `${this.path}[${index}]`)));
  }

  numbers(): number[] {
    return this.#mapItems((item) => item.number());
  }

  vectors(): Vec3[] {
    return this.#mapItems((item) => item.vector());
  }

  vector(): Vec3 {
    return { x: this.at("x").number(), y: this.at("y").number(), z: this.at("z").number() };
  }

  rotation(): Quat {
    return { ...this.vector(), w: this.at("w").number() };
  }

  /** Runs `action`, and puts this path before the field of any refusal. */
  within<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof SurefootError) || error.message.startsWith("document")) throw error;
      throw new SurefootError(`${this.path}.${error.message}`, { cause: error });
    }
  }
}
