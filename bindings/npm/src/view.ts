import type { Some, Struct } from "./codecs.js";
import { bytesAt, requireKnown } from "./codecs.js";
import { SurefootError } from "./error.js";

/** Where a struct is. All views of it share this, so they follow when it moves and when the memory grows. */
export interface Place {
  memory: { readonly data: DataView };
  at: number;
}

const nowhere = {
  get data(): DataView {
    throw new SurefootError("This is a view of something that has been removed, or of a callback that has returned");
  },
};

/** Makes every view of a place refuse to be used. */
export function abandon(place: Place): void {
  place.memory = nowhere;
}

/** A place in JavaScript's own memory, which needs no freeing. */
export const ownPlace = (size: number): Place => ({ memory: { data: new DataView(new ArrayBuffer(size)) }, at: 0 });

export abstract class View<Fields> {
  /** @internal */
  readonly place: Place;
  /** @internal */
  readonly offset: number;

  /** @internal */
  constructor(place: Place, offset = 0) {
    this.place = place;
    this.offset = offset;
  }

  /** @internal */
  abstract get struct(): Struct<Fields>;

  /** @internal They last until the memory grows. */
  get bytes(): Uint8Array {
    return bytesAt(this.place.memory.data, this.place.at + this.offset, this.struct.size);
  }

  /** Takes all of another view of its kind, or the fields of a plain object: all of them, or if one is refused none. */
  assign(fields: Some<Fields>): this {
    if (fields instanceof View && fields.struct === this.struct) {
      this.bytes.set(fields.bytes);
      return this;
    }
    if (Object.getPrototypeOf(fields) === Object.prototype) requireKnown(fields, this.struct.keys);
    const changed = this.bytes.slice();
    this.struct.write(new DataView(changed.buffer), 0, fields, "");
    this.bytes.set(changed);
    return this;
  }

  /** Its present values, as a plain object that no longer changes. */
  toJSON(): Fields {
    return this.struct.read(this.place.memory.data, this.place.at + this.offset);
  }

  /** @internal For node's `console.log`. */
  [Symbol.for("nodejs.util.inspect.custom")](): Fields {
    return this.toJSON();
  }
}
