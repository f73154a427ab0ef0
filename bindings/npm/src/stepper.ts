import type { Handle } from "./call.js";
import { check, create, room, scoped } from "./call.js";
import type { Struct } from "./codecs.js";
import { list } from "./codecs.js";
import * as sf from "./generated/api.js";
import { api, heap } from "./module.js";

/** Working memory for steps, which also holds the contacts and impulses of the last one. */
export class Stepper {
  readonly handle: Handle = create(
    "crowd or character",
    (result) => api().sf_stepper_create(0, 0, result),
    api().sf_stepper_destroy,
  );

  contacts(first = 0, count = Infinity): sf.ContactFields[] {
    return this.#read(sf.contact, api().sf_stepper_contacts, first, count);
  }

  impulses(): sf.ImpulseFields[] {
    return this.#read(sf.impulse, api().sf_stepper_impulses, 0, Infinity);
  }

  #read<Fields>(
    struct: Struct<Fields>,
    lend: (stepper: number, elements: number, count: number) => number,
    first: number,
    count: number,
  ): Fields[] {
    if (count === 0) return [];
    return scoped(() => {
      const result = room(8);
      check(lend(this.handle.address, result, result + 4));
      const [elements, length] = [heap.data.getUint32(result, true), heap.data.getUint32(result + 4, true)];
      return list(struct, Math.min(count, length - first)).read(heap.data, elements + first * struct.size);
    });
  }
}
