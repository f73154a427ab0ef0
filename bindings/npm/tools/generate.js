// Writes what follows from the C API's header and the list of settings, so that nothing of them is typed twice.
//   node generate.js SUREFOOT_H SETTINGS_JSON SOURCE_FOLDER BUILD_FOLDER
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { camelCase, readEnums, readPrototypes, readStructs } from "./header.js";

/** @import { Member, Struct } from "./header.js" */
/** @typedef {{ name: string, unit: string, description: string, default: unknown, values?: string[] }} Setting */
/** @typedef {{ type: string, read: string, write: (value: string, field: string) => string }} Access */

const [headerPath, settingsPath, sourceFolder, buildFolder] = process.argv.slice(2);
const header = readFileSync(headerPath, "utf8");
const enums = readEnums(header);
const structs = readStructs(header);
/** @type {unknown} */
const described = JSON.parse(readFileSync(settingsPath, "utf8"));
const { settings } = /** @type {{ settings: Setting[] }} */ (described);

const vectors = ["sf_vec2", "sf_vec3", "sf_quat"];
const declaredByHand = [...vectors, "sf_pose"];
const viewed = [...declaredByHand, "sf_state", "sf_input", "sf_report", "sf_ray", "sf_hit"];
/** Every other `uint8_t` is a flag or an enum. */
const smallNumbers = ["air_jumps_used", "ground_material"];

/** @param {string} name */
const valueName = (name) => camelCase(name.slice(3));
/** @param {string} name */
const typeName = (name) => camelCase(name.slice(2));
/** @param {string} name */
const fieldsName = (name) => typeName(name) + (declaredByHand.includes(name) ? "" : "Fields");
/** @param {Struct} struct */
const shownMembers = (struct) => struct.members.filter(({ name }) => !/^(size|reserved\d*)$/.test(name));

/**
 * @param {Struct} struct
 * @param {Member} member
 */
function docOf(struct, member) {
  let text = member.comment.replace(/[^.]*\bsf_[^.]*\./gi, "");
  if (struct.name === "sf_settings") {
    const setting = settings.find(({ name }) => name === member.name);
    if (!setting) throw new Error(`${settingsPath} lacks ${member.name}`);
    const usual = setting.values?.[Number(setting.default)] ?? String(setting.default);
    text = `${setting.description} The default is ${`${usual} ${setting.unit}`.trim()}.`;
  }
  return text.trim() && `/** ${text.trim().replace(/\b[a-z]+(_[a-z]+)+\b/g, camelCase)} */\n  `;
}

/**
 * How to read and write a member at the address `at` of the DataView `data`.
 * @param {Member} member
 * @returns {Access}
 */
function accessOf({ name, type, count, offset, comment }) {
  const at = `at + ${offset}`;
  /** @type {(kind: string, shown: string, decoded: (raw: string) => string, encoder: string) => Access} */
  const scalar = (kind, shown, decoded, encoder) => {
    const order = kind === "Uint8" ? "" : ", true";
    return {
      type: shown,
      read: decoded(`data.get${kind}(${at}${order})`),
      write: (value, field) => `data.set${kind}(${at}, ${encoder}${value}, ${field})${order})`,
    };
  };
  /** @type {(shown: string, codec: string) => Access} */
  const compound = (shown, codec) => ({
    type: shown,
    read: `${codec}.read(data, ${at})`,
    write: (value, field) => `${codec}.write(data, ${at}, ${value}, ${field})`,
  });
  if (count !== undefined) {
    if (type === "char") return compound("string", `c.text(${count})`);
    if (type === "uint8_t") return compound("Uint8Array", `c.bytes(${count})`);
    return compound(`${fieldsName(type)}[]`, `c.list(${valueName(type)}, ${count})`);
  }
  if (structs.has(type)) return compound(fieldsName(type), valueName(type));
  const kind = type === "uint8_t" ? "Uint8" : "Uint32";
  const words = /^(?:An|The) (sf_\w+)/.exec(comment)?.[1];
  if (words !== undefined && enums.has(words)) {
    const codec = valueName(words);
    return scalar(kind, typeName(words), (raw) => `${codec}.decode(${raw})`, `${codec}.encode(`);
  }
  if (type === "double") return scalar("Float64", "number", String, "c.number(");
  if (type === "uint64_t") return scalar("BigUint64", "bigint", String, "c.id(");
  if (type === "uint32_t" || type === "pointer") return scalar(kind, "number", String, "c.uint32(");
  if (type !== "uint8_t") throw new Error(`${name}: cannot read a ${type}`);
  if (smallNumbers.includes(name)) return scalar(kind, "number", String, "c.uint8(");
  return scalar(kind, "boolean", (raw) => `${raw} !== 0`, "c.flag(");
}

/** @param {Struct} struct */
function codecOf(struct) {
  const members = shownMembers(struct).map((member) => ({
    key: camelCase(member.name),
    doc: docOf(struct, member),
    ...accessOf(member),
  }));
  const fields = fieldsName(struct.name);
  const declaration = `export interface ${fields} {
${members.map(({ doc, key, type }) => `  ${doc}${key}: ${type};`).join("\n")}
}`;
  const writes = members.map(({ key, write }) => {
    const statement = `${write(`value.${key}`, `path && path + ".${key}" || "${key}"`)};`;
    return vectors.includes(struct.name) ? statement : `if (value.${key} !== undefined) ${statement}`;
  });
  return `${declaredByHand.includes(struct.name) ? "" : declaration}
/** @internal */
export const ${valueName(struct.name)}: c.Struct<${fields}> = {
  size: ${struct.size},
  startsWithSize: ${String(struct.members[0].name === "size")},
  keys: ${JSON.stringify(members.map(({ key }) => key))},
  read: (data, at) => ({
${members.map(({ key, read }) => `    ${key}: ${read},`).join("\n")}
  }),
  write(data, at, value, path) {
    c.requireObject(value, path);
    ${writes.join("\n    ")}
  },
};`;
}

/** @param {Struct} struct */
function viewOf(struct) {
  const members = shownMembers(struct).map((member) => {
    const key = camelCase(member.name);
    const { type, read, write } = accessOf(member);
    const place = "const { data } = this.place.memory, at = this.place.at + this.offset;";
    const setter = `set ${key}(value: ${type}) { ${place} ${write("value", `"${key}"`)}; }`;
    const doc = docOf(struct, member);
    if (!viewed.includes(member.type)) return `${doc}get ${key}(): ${type} { ${place} return ${read}; }\n  ${setter}`;
    const view = `${typeName(member.type)}View`;
    return `#${key}: ${view} | undefined;
  ${doc}get ${key}(): ${view} { return (this.#${key} ??= new ${view}(this.place, this.offset + ${member.offset})); }
  ${setter}`;
  });
  return `/** Reads and writes its fields where they are, so it always shows their present values. */
export class ${typeName(struct.name)}View extends View<${fieldsName(struct.name)}> {
  /** @internal */
  get struct(): c.Struct<${fieldsName(struct.name)}> { return ${valueName(struct.name)}; }
  ${members.join("\n  ")}
}`;
}

/** @param {[string, Record<string, number>]} entry */
function enumOf([name, values]) {
  // A mode of the user's own has only a number.
  const open = name === "sf_mode_id";
  const words = Object.fromEntries(Object.entries(values).filter(([word]) => word !== "firstCustom"));
  const type = [...Object.keys(words).map((word) => `"${word}"`), ...(open ? ["number"] : [])].join(" | ");
  return `export type ${typeName(name)} = ${type};
/** @internal */
export const ${valueName(name)} = c.words<${typeName(name)}>(${JSON.stringify(words)}, ${String(open)});`;
}

/** Leaves an unchanged file alone, so that nothing is built again. */
function update(/** @type {string} */ folder, /** @type {string} */ name, /** @type {string} */ text) {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, name);
  if (!readdirSync(folder).includes(name) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
}

const source = readdirSync(sourceFolder, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts") && !path.startsWith("generated"))
  .map((path) => readFileSync(join(sourceFolder, path), "utf8"))
  .join("\n");
/** @param {string} pattern */
const isUsed = (pattern) => new RegExp(`\\b${pattern}\\b`).test(source);
const functions = readPrototypes(header).filter(({ name }) => isUsed(name));
const used = [...structs.values()].filter(({ name }) => viewed.includes(name) || isUsed(`sf\\.${valueName(name)}`));

const signatures = functions.map(({ name, parameters }) => {
  const list = parameters.map((type, index) => `p${index}: ${type === "uint64_t" ? "bigint" : "number"}`);
  return `  ${name}: (${list.join(", ")}) => number;`;
});
update(
  join(sourceFolder, "generated"),
  "api.ts",
  `// Made by tools/generate.js.
import * as c from "../codecs.js";
import type { Pose, Quat, Vec2, Vec3 } from "../vectors.js";
import { View } from "../view.js";

/** @internal */
export interface Functions {
${signatures.join("\n")}
}

${[...[...enums].map(enumOf), ...used.map(codecOf), ...used.filter(({ name }) => viewed.includes(name)).map(viewOf)].join("\n\n")}
`,
);
update(buildFolder, "exports.txt", functions.map(({ name }) => `--export=${name}\n`).join(""));
const assertions = used.flatMap(({ name, size, members }) => [
  `static_assert(sizeof(${name}) == ${size});`,
  ...members.map((member) => `static_assert(offsetof(${name}, ${member.name}) == ${member.offset});`),
]);
update(buildFolder, "layout.cpp", `#include <stddef.h>\n#include <surefoot.h>\n${assertions.join("\n")}\n`);
