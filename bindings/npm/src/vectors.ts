/** A point or direction in a plane. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** A point or direction in metres. Axes are right-handed with +Y up. A `THREE.Vector3` is one. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** A rotation. A `THREE.Quaternion` is one. */
export interface Quat extends Vec3 {
  readonly w: number;
}

/** A place and a rotation, without scale. */
export interface Pose {
  readonly position: Vec3;
  readonly rotation: Quat;
}

// The arithmetic below is done in the order of the C++ library's, so that a document's poses get the same bits.

export const zero: Vec3 = Object.freeze({ x: 0, y: 0, z: 0 });
export const one: Vec3 = Object.freeze({ x: 1, y: 1, z: 1 });
export const unitX: Vec3 = Object.freeze({ x: 1, y: 0, z: 0 });
export const unitY: Vec3 = Object.freeze({ x: 0, y: 1, z: 0 });
export const unitZ: Vec3 = Object.freeze({ x: 0, y: 0, z: 1 });
export const noRotation: Quat = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });
export const origin: Pose = Object.freeze({ position: zero, rotation: noRotation });

export const add = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const subtract = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
export const scaled = (a: Vec3, factor: number): Vec3 => ({ x: a.x * factor, y: a.y * factor, z: a.z * factor });
export const timesEach = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x * b.x, y: a.y * b.y, z: a.z * b.z });
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const equal = (a: Vec3, b: Vec3): boolean => a.x === b.x && a.y === b.y && a.z === b.z;

export function cross(a: Vec3, b: Vec3): Vec3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

/** At length 1, or zero if it has no length. */
export function normalized(a: Vec3): Vec3 {
  const size = length(a);
  return size > 0 ? { x: a.x / size, y: a.y / size, z: a.z / size } : zero;
}

/** At length 1, or no rotation if it has no usable length. */
export function unitRotation(q: Quat): Quat {
  const size = Math.sqrt(dot(q, q) + q.w * q.w);
  if (!(size > 0) || !Number.isFinite(size)) return noRotation;
  return { x: q.x / size, y: q.y / size, z: q.z / size, w: q.w / size };
}

export const inverseRotation = (q: Quat): Quat => ({ x: -q.x, y: -q.y, z: -q.z, w: q.w });

/** The rotation that applies `inner` first. */
export function combineRotations(outer: Quat, inner: Quat): Quat {
  const axis = add(add(scaled(inner, outer.w), scaled(outer, inner.w)), cross(outer, inner));
  return { ...axis, w: outer.w * inner.w - dot(outer, inner) };
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const twice = scaled(cross(q, v), 2);
  return add(add(v, scaled(twice, q.w)), cross(q, twice));
}

/** How far `q` turns about +Y, in radians. Positive turns left. */
export const headingOf = (q: Quat): number => 2 * Math.atan2(q.w < 0 ? -q.y : q.y, Math.abs(q.w));

/** The pose that applies `inner` first. */
export function combinePoses(outer: Pose, inner: Pose): Pose {
  return {
    position: add(outer.position, rotate(outer.rotation, inner.position)),
    rotation: combineRotations(outer.rotation, inner.rotation),
  };
}

export function inversePose(pose: Pose): Pose {
  const rotation = inverseRotation(pose.rotation);
  return { position: scaled(rotate(rotation, pose.position), -1), rotation };
}

export function isOrigin({ position, rotation }: Pose): boolean {
  return equal(position, zero) && equal(rotation, zero) && rotation.w === 1;
}
