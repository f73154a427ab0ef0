// Reads the C API's header: its enums, its functions, and its structs as they are laid out in wasm32.

/** @typedef {{ name: string, type: string, count: number | undefined, offset: number, comment: string }} Member */
/** @typedef {{ name: string, size: number, alignment: number, members: Member[], comment: string }} Struct */
/** @typedef {{ name: string, result: string, parameters: string[] }} Prototype */

/** @type {Record<string, number | undefined>} */
const scalarSizes = { char: 1, uint8_t: 1, uint16_t: 2, int32_t: 4, uint32_t: 4, pointer: 4, uint64_t: 8, double: 8 };

/** @param {string} name */
export const camelCase = (name) => name.toLowerCase().replace(/_(.)/g, (pair) => pair[1].toUpperCase());

/** @param {string} text */
const withoutComments = (text) => text.replace(/\/\*[^]*?\*\//g, "");

/** @param {string} declared */
function plainType(declared) {
  if (declared.includes("*") || /_fn\b/.test(declared)) return "pointer";
  const [type] = declared.replace("const ", "").trim().split(" ");
  return type === "sf_surface_id" ? "uint64_t" : type;
}

/**
 * The names of each enum's values, by number, without the prefix that they share.
 * @param {string} header
 */
export function readEnums(header) {
  /** @type {Map<string, Record<string, number>>} */
  const enums = new Map();
  for (const [, name, body] of withoutComments(header).matchAll(/typedef enum (\w+) \{([^}]*)\}/g)) {
    const values = [...body.matchAll(/SF_[A-Z]+_(\w+) = (\d+)/g)];
    enums.set(name, Object.fromEntries(values.map(([, word, number]) => [camelCase(word), Number(number)])));
  }
  return enums;
}

/** @param {string} header */
export function readStructs(header) {
  /** @type {Map<string, Struct>} */
  const structs = new Map();
  for (const match of header.matchAll(/(?:\/\* ((?:(?!\*\/)[^])*)\*\/\n)?typedef struct (\w+) \{([^]*?)\n\} \2;/g)) {
    const [name, body] = match.slice(2);
    /** @type {Struct} */
    const struct = { name, size: 0, alignment: 1, members: [], comment: match.at(1) ?? "" };
    const declarations = body.replace(/^ *\/\*[^]*?\*\//gm, "").matchAll(/([^;]+);(?: *\/\*([^]*?)\*\/)?/g);
    for (const declaration of declarations) {
      const type = plainType(declaration[1]);
      const size = scalarSizes[type] ?? structs.get(type)?.size;
      if (size === undefined) throw new Error(`${name}: cannot lay out "${declaration[1].trim()}"`);
      const alignment = structs.get(type)?.alignment ?? size;
      for (const declarator of declaration[1].matchAll(/(\w+)(?:\[(\d+)\])?(?:,|$)/g)) {
        const count = declarator.at(2) === undefined ? undefined : Number(declarator[2]);
        const offset = Math.ceil(struct.size / alignment) * alignment;
        struct.members.push({ name: declarator[1], type, count, offset, comment: declaration.at(2)?.trim() ?? "" });
        struct.size = offset + size * (count ?? 1);
        struct.alignment = Math.max(struct.alignment, alignment);
      }
    }
    struct.size = Math.ceil(struct.size / struct.alignment) * struct.alignment;
    structs.set(name, struct);
  }
  return structs;
}

/**
 * @param {string} header
 * @returns {Prototype[]}
 */
export function readPrototypes(header) {
  return [...withoutComments(header).matchAll(/^SF_API (.+?) (sf_\w+)\(([^)]*)\);/gm)].map(
    ([, result, name, list]) => ({
      name,
      result: plainType(result),
      parameters: list === "void" ? [] : list.split(",").map(plainType),
    }),
  );
}
