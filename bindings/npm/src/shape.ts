import { atEndOfScope, check, create, getBytes, getNumber, put, putBytes, room } from "./call.js";
import type { Handle } from "./call.js";
import { list, number, refuse, requireKnown, requireObject, uint32 } from "./codecs.js";
import { SurefootError } from "./error.js";
import * as sf from "./generated/api.js";
import { api, heap } from "./module.js";
import type { Vec3 } from "./vectors.js";

/** Points, or three numbers for each. */
export type Points = readonly Vec3[] | ArrayLike<number>;

/** A shape in its own frame, spelled as in a scene document. Every size is greater than 0. */
export type ShapeDef =
  | { readonly type: "sphere"; readonly radius: number }
  | { readonly type: "box"; readonly halfExtents: Vec3 }
  /** Along Y. A capsule is 2 * (halfHeight + radius) tall, and a cone has its tip at +halfHeight. */
  | { readonly type: "capsule" | "cylinder" | "cone"; readonly radius: number; readonly halfHeight: number }
  | { readonly type: "convex-hull"; readonly points: Points }
  /** Solid from both sides, with no inside. There are three indices for each triangle. */
  | { readonly type: "triangle-mesh"; readonly vertices: Points; readonly indices: ArrayLike<number> }
  /** Rows advance along Z, and the height in row r and column c is at r + c * rows. `scale` is the whole extent. */
  | {
      readonly type: "height-field";
      readonly rows: number;
      readonly columns: number;
      readonly heights: ArrayLike<number>;
      readonly scale: Vec3;
    };

/** @internal The keys of each type of shape. */
export const shapeKeys = {
  sphere: ["radius"],
  box: ["halfExtents"],
  capsule: ["radius", "halfHeight"],
  cylinder: ["radius", "halfHeight"],
  cone: ["radius", "halfHeight"],
  "convex-hull": ["points"],
  "triangle-mesh": ["vertices", "indices"],
  "height-field": ["rows", "columns", "heights", "scale"],
} as const;

/** @internal Copies numbers to an array of `Kind`, and refuses those that `convert` does. */
export function putNumbers(
  Kind: typeof Float64Array | typeof Uint32Array | typeof Uint8Array,
  values: ArrayLike<unknown>,
  field: string,
  convert: (value: unknown, field: string) => number,
): number {
  if (values instanceof Kind) return putBytes(values);
  if (!Array.isArray(values) && !ArrayBuffer.isView(values)) refuse(field, "an array", values);
  const converted = new Kind(values.length);
  for (let index = 0; index < converted.length; ++index) {
    const value: unknown = values[index];
    if (typeof value === "number") converted[index] = value;
    if (converted[index] !== value) convert(value, `${field}[${index}]`);
  }
  return putBytes(converted);
}

function putPoints(points: Points, field: string): [address: number, count: number] {
  requireObject(points, field);
  if (typeof points[0] !== "object") {
    if (points.length % 3 !== 0) throw new SurefootError(`${field}: must have three numbers for each point`);
    return [putNumbers(Float64Array, points, field, number), points.length / 3];
  }
  const address = room(points.length * sf.vec3.size);
  list(sf.vec3, points.length).write(heap.data, address, points as readonly Vec3[], field);
  return [address, points.length];
}

function createShape(def: ShapeDef, result: number): number {
  requireObject(def, "shape");
  if (!Object.hasOwn(shapeKeys, def.type)) refuse("type", `one of ${Object.keys(shapeKeys).join(", ")}`, def.type);
  requireKnown(def, ["type", ...shapeKeys[def.type]]);
  const functions = api();
  switch (def.type) {
    case "sphere":
      return functions.sf_shape_create_sphere(number(def.radius, "radius"), result);
    case "box": {
      const at = put(sf.vec3, def.halfExtents, "halfExtents");
      const { x, y, z } = sf.vec3.read(heap.data, at);
      return functions.sf_shape_create_box(x, y, z, result);
    }
    case "capsule":
    case "cylinder":
    case "cone": {
      const make = {
        capsule: functions.sf_shape_create_capsule,
        cylinder: functions.sf_shape_create_cylinder,
        cone: functions.sf_shape_create_cone,
      }[def.type];
      return make(number(def.radius, "radius"), number(def.halfHeight, "halfHeight"), result);
    }
    case "convex-hull":
      return functions.sf_shape_create_hull(...putPoints(def.points, "points"), result);
    case "triangle-mesh": {
      const indices = putNumbers(Uint32Array, def.indices, "indices", uint32);
      return functions.sf_shape_create_mesh(
        ...putPoints(def.vertices, "vertices"),
        indices,
        def.indices.length,
        result,
      );
    }
    case "height-field": {
      const [rows, columns] = [uint32(def.rows, "rows"), uint32(def.columns, "columns")];
      const heights = putNumbers(Float64Array, def.heights, "heights", number);
      if (def.heights.length !== rows * columns) {
        throw new SurefootError(`heights: must have ${rows * columns} numbers, but has ${def.heights.length}`);
      }
      return functions.sf_shape_create_height_field(heights, rows, columns, put(sf.vec3, def.scale, "scale"), result);
    }
  }
}

/** A shape that has been prepared once, for many surfaces or casts. Wherever one is taken, so is a `ShapeDef`. */
export class Shape {
  /** @internal */
  readonly handle: Handle;

  constructor(def: ShapeDef) {
    this.handle = create("shape", (result) => createShape(def, result), api().sf_shape_destroy);
  }

  /** Nine numbers for each triangle of its surface, for drawing. Round shapes get from 3 to 1,024 `segments`. */
  triangulate(segments = 24): Float64Array {
    const corners = getBytes(sf.vec3.size, 1024, (...list) =>
      api().sf_shape_triangulate(this.handle.address, uint32(segments, "segments"), ...list),
    );
    return new Float64Array(corners.buffer);
  }

  /** Frees it now, rather than when it is garbage collected. Surfaces that were made from it stay. */
  dispose(): void {
    this.handle.dispose();
  }
}

/** @internal */
export function putShape(shape: Shape | ShapeDef): number {
  if (shape instanceof Shape) return shape.handle.address;
  const address = getNumber((result) => createShape(shape, result));
  atEndOfScope(() => check(api().sf_shape_destroy(address)));
  return address;
}
