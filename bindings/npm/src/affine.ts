import type { Pose, Quat, Vec3 } from "./vectors.js";
import * as v from "./vectors.js";

/** A transform that may scale, shear and mirror: where it takes the three axes and the origin. */
export interface Affine {
  readonly x: Vec3;
  readonly y: Vec3;
  readonly z: Vec3;
  readonly origin: Vec3;
}

export const identity: Affine = { x: v.unitX, y: v.unitY, z: v.unitZ, origin: v.zero };

/** From the 16 elements of a column-major matrix, whose last row is ignored. */
export function affineOf(elements: ArrayLike<number>): Affine {
  const column = (at: number): Vec3 => ({ x: elements[at], y: elements[at + 1], z: elements[at + 2] });
  return { x: column(0), y: column(4), z: column(8), origin: column(12) };
}

export function transformDirection(affine: Affine, direction: Vec3): Vec3 {
  const across = v.add(v.scaled(affine.x, direction.x), v.scaled(affine.y, direction.y));
  return v.add(across, v.scaled(affine.z, direction.z));
}

export function transformPoint(affine: Affine, point: Vec3): Vec3 {
  return v.add(transformDirection(affine, point), affine.origin);
}

/** Scales, then turns, both about `pivot`, then moves to the pose's position. */
export function compose(pose: Pose, scale: Vec3 = v.one, pivot: Vec3 = v.zero): Affine {
  const turned = {
    x: v.scaled(v.rotate(pose.rotation, v.unitX), scale.x),
    y: v.scaled(v.rotate(pose.rotation, v.unitY), scale.y),
    z: v.scaled(v.rotate(pose.rotation, v.unitZ), scale.z),
    origin: v.zero,
  };
  return { ...turned, origin: v.add(pose.position, v.subtract(pivot, transformDirection(turned, pivot))) };
}

/** The transform that applies `inner` first. */
export function combine(outer: Affine, inner: Affine): Affine {
  return {
    x: transformDirection(outer, inner.x),
    y: transformDirection(outer, inner.y),
    z: transformDirection(outer, inner.z),
    origin: transformPoint(outer, inner.origin),
  };
}

/** Negative if the transform mirrors. */
export const determinant = ({ x, y, z }: Affine): number => v.dot(x, v.cross(y, z));

export function isIdentity({ x, y, z, origin }: Affine): boolean {
  return v.equal(x, v.unitX) && v.equal(y, v.unitY) && v.equal(z, v.unitZ) && v.equal(origin, v.zero);
}

function rotationFromAxes(x: Vec3, y: Vec3, z: Vec3): Quat {
  // Each candidate is the rotation times one of its own components. The largest loses the least precision.
  const skew = { x: y.z - z.y, y: z.x - x.z, z: x.y - y.x };
  const sums = { x: y.z + z.y, y: z.x + x.z, z: x.y + y.x };
  const trace = x.x + y.y + z.z;
  if (trace > 0) return v.unitRotation({ ...skew, w: 1 + trace });
  if (x.x >= y.y && x.x >= z.z) return v.unitRotation({ x: 1 + 2 * x.x - trace, y: sums.z, z: sums.y, w: skew.x });
  if (y.y >= z.z) return v.unitRotation({ x: sums.z, y: 1 + 2 * y.y - trace, z: sums.x, w: skew.y });
  return v.unitRotation({ x: sums.y, y: sums.x, z: 1 + 2 * z.z - trace, w: skew.z });
}

/** What is left without scale and shear. A mirror counts as a negative scale on X. */
export function poseOf(affine: Affine): Pose {
  const y = v.normalized(affine.y);
  const x = v.normalized(v.cross(y, affine.z));
  const rotation = v.equal(x, v.zero) ? v.noRotation : rotationFromAxes(x, y, v.cross(x, y));
  return { position: affine.origin, rotation };
}
