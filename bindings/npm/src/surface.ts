import { check, get, put, room, scoped } from "./call.js";
import type { Some } from "./codecs.js";
import { number, refuse, requireKnown, uint32, uint8, whole } from "./codecs.js";
import * as sf from "./generated/api.js";
import { api, heap } from "./module.js";
import { putNumbers } from "./shape.js";
import type { Pose, Vec3 } from "./vectors.js";
import * as v from "./vectors.js";
import type { World } from "./world.js";

/** How a face treats characters. */
export type SurfaceMaterial = Some<sf.MaterialFields>;

/** How a surface moves, and how hard that is to change. */
export type SurfaceMotion = Some<sf.MotionFields>;

/** Makes a convex sensor water or a ladder. */
export interface Volume {
  readonly kind: "water" | "ladder";
  /** A velocity in the sensor's frame. */
  readonly current?: Vec3 | undefined;
}

/** Makes a convex sensor turn gravity, for movers whose `upSource` is "gravity". */
export interface GravityZone {
  /** Towards the zone's origin, or along its -Y. */
  readonly pull: "centre" | "down";
  /** Where zones overlap, the highest wins. */
  readonly priority?: number | undefined;
  /** The zone's origin and axes, in the sensor's frame. */
  readonly frame?: Some<Pose> | undefined;
}

/** Where a shape stands, and what it is. Two things meet only if each has one of its `groups` in the other's `mask`. */
export interface SurfaceOptions extends Some<Omit<sf.SurfaceFields, "pose">>, Some<Pose> {
  /** At most 256. Without `materialIndices` the first covers it all. */
  readonly materials?: readonly SurfaceMaterial[] | undefined;
  /** One for each triangle of a mesh, or each cell of a height field. */
  readonly materialIndices?: ArrayLike<number> | undefined;
  readonly volume?: Volume | undefined;
  readonly gravityZone?: GravityZone | undefined;
}

/** @internal */
export function putPose(pose: Some<Pose>, path = ""): number {
  const address = put(sf.pose, v.origin);
  sf.pose.write(heap.data, address, pose, path);
  return address;
}

/** @internal */
export function putMaterials(materials: readonly SurfaceMaterial[]): number {
  const { size, keys } = sf.material;
  const address = room(materials.length * size);
  materials.forEach((material, index) => {
    requireKnown(material, keys, `materials[${index}]`);
    check(api().sf_material_init(address + index * size, size));
    sf.material.write(heap.data, address + index * size, material, `materials[${index}]`);
  });
  return address;
}

function spinBetween(from: Pose, to: Pose, dt: number): Vec3 {
  const turn = v.combineRotations(to.rotation, v.inverseRotation(from.rotation));
  const angle = 2 * Math.atan2(v.length(turn), Math.abs(turn.w));
  return v.scaled(v.normalized(turn), (turn.w < 0 ? -angle : angle) / dt);
}

/** A shape in a world. It is only a name for it, so it needs no disposing of. */
export class Surface {
  /** @internal */
  constructor(world: World, id: bigint) {
    this.world = world;
    this.id = id;
  }

  readonly world: World;
  /** As in hits, contacts and a character's `ground`. */
  readonly id: bigint;

  /** Its kind, pose, owner and groups as they are now. */
  get info(): sf.SurfaceFields {
    return get(sf.surface, (result) => api().sf_world_get_surface(this.#world, this.id, result));
  }

  get motion(): sf.MotionFields {
    return get(sf.motion, (result) => api().sf_world_get_motion(this.#world, this.id, result));
  }

  get #world(): number {
    return this.world.handle.address;
  }

  /** Puts it somewhere else. What `pose` leaves out stays as it is. */
  move(pose: Some<Pose>): void {
    scoped(() => check(api().sf_world_move(this.#world, this.id, putPose(this.#completed(pose, this.info.pose)))));
  }

  /** Moves a surface that is not fixed, and gives it the velocities that would take it there in `dt` seconds. */
  moveTo(pose: Some<Pose>, dt: number): void {
    if (!(number(dt, "dt") > 0 && dt < Infinity)) refuse("dt", "finite and greater than 0", dt);
    const { pose: from, kind } = this.info;
    if (kind === "fixed") refuse("kind", '"moving" for moveTo', kind);
    this.move(pose);
    const [to, motion] = [this.info.pose, this.motion];
    const centreAt = ({ position, rotation }: Pose): Vec3 => v.add(position, v.rotate(rotation, motion.centre));
    const way = v.subtract(centreAt(to), centreAt(from));
    const linearVelocity = { x: way.x / dt, y: way.y / dt, z: way.z / dt };
    this.setMotion({ ...motion, linearVelocity, angularVelocity: spinBetween(from, to, dt) }, dt);
  }

  /** Says how it came to its pose in the last `dt` seconds, and what mass it has. That never moves it. */
  setMotion(motion: SurfaceMotion, dt: number): void {
    requireKnown(motion, sf.motion.keys);
    scoped(() => {
      const address = put(sf.motion, motion, "", api().sf_motion_init);
      check(api().sf_world_set_motion(this.#world, this.id, address, number(dt, "dt")));
    });
  }

  /** As in `SurfaceOptions`. An empty list removes them. */
  setMaterials(materials: readonly SurfaceMaterial[], indices: ArrayLike<number> = []): void {
    scoped(() => {
      const [list, each] = [putMaterials(materials), putNumbers(Uint8Array, indices, "materialIndices", uint8)];
      check(api().sf_world_set_materials(this.#world, this.id, list, materials.length, each, indices.length));
    });
  }

  /** The material that a hit, a contact or a state's `groundMaterial` names, or the default one. */
  material(index = 0): sf.MaterialFields {
    const which = uint32(index, "index");
    return get(sf.material, (result) => api().sf_world_get_material(this.#world, this.id, which, result));
  }

  /** `undefined` makes it a plain sensor again. */
  setVolume(volume: Volume | undefined): void {
    requireKnown(volume ?? {}, ["kind", "current"], "volume");
    scoped(() => {
      const kind = volume ? sf.volumeKind.encode(volume.kind, "volume.kind") : 0;
      const current = put(sf.vec3, volume?.current ?? v.zero, "volume.current");
      check(api().sf_world_set_volume(this.#world, this.id, kind, current));
    });
  }

  /** `undefined` makes it a plain sensor again. */
  setGravityZone(zone: GravityZone | undefined): void {
    requireKnown(zone ?? {}, ["pull", "priority", "frame"], "gravityZone");
    scoped(() => {
      const pull = zone ? sf.gravityPull.encode(zone.pull, "gravityZone.pull") : 0;
      const priority = whole(zone?.priority ?? 0, "gravityZone.priority", -(2 ** 31), 2 ** 31 - 1);
      const frame = putPose(zone?.frame ?? {}, "gravityZone.frame");
      check(api().sf_world_set_gravity_zone(this.#world, this.id, pull, priority, frame));
    });
  }

  /** Takes it out of its world, and returns whether it was there. */
  remove(): boolean {
    if (!this.world.surface(this.id)) return false;
    check(api().sf_world_remove(this.#world, this.id));
    return true;
  }

  #completed(pose: Some<Pose>, present: Pose): Pose {
    if (Object.getPrototypeOf(pose) === Object.prototype) requireKnown(pose, sf.pose.keys);
    return { position: pose.position ?? present.position, rotation: pose.rotation ?? present.rotation };
  }
}
