import type { Handle } from "./call.js";
import { check, create, get, getBytes, getId, getList, getNumber, put, putBytes, room, scoped } from "./call.js";
import type { Hit, Query, Ray, RayBatch, Sweep } from "./casts.js";
import { putQuery, putRay, putSweep } from "./casts.js";
import type { Some } from "./codecs.js";
import { id as checkedId, refuse, requireKnown, uint32 } from "./codecs.js";
import * as sf from "./generated/api.js";
import { api, heap } from "./module.js";
import type { Shape, ShapeDef } from "./shape.js";
import { putShape } from "./shape.js";
import type { SurfaceOptions, Volume } from "./surface.js";
import { putPose, Surface } from "./surface.js";
import type { Pose, Vec3 } from "./vectors.js";
import { equal, noRotation, zero } from "./vectors.js";

/** Which volumes and zones act on something. */
export interface VolumeFilter {
  readonly groups?: number | undefined;
  readonly mask?: number | undefined;
  /** Sensors with this owner are ignored. */
  readonly self?: bigint | undefined;
}

const surfaceKeys = [
  ...sf.surface.keys.filter((key) => key !== "pose"),
  ...["position", "rotation", "materials", "materialIndices", "volume", "gravityZone"],
];

function filterArguments(filter: VolumeFilter): [groups: number, mask: number, self: bigint] {
  requireKnown(filter, ["groups", "mask", "self"]);
  const { groups = 0xffffffff, mask = 0xffffffff, self = 0n } = filter;
  return [uint32(groups, "groups"), uint32(mask, "mask"), checkedId(self, "self")];
}

const ifFound = (hit: sf.HitFields): Hit | undefined => (hit.found ? hit : undefined);

/** An id for a surface that follows from a name alone. A server that hosts a scene names surfaces so, by node id. */
export function stableId(name: string): bigint {
  if (typeof name !== "string" || name.includes("\0")) refuse("name", "a string without U+0000", name);
  return getId((result) => api().sf_stable_id(putBytes(new TextEncoder().encode(name + "\0")), result));
}

/** The surfaces that characters walk on and that casts find. */
export class World {
  /** @internal */
  readonly handle: Handle = create("world", api().sf_world_create, api().sf_world_destroy);

  /** If anything is refused, nothing is added. */
  add(shape: Shape | ShapeDef, options: SurfaceOptions = {}): Surface {
    requireKnown(options, surfaceKeys);
    const { position = zero, rotation = noRotation, materials, materialIndices, volume, gravityZone } = options;
    const fields = { ...options, pose: { position, rotation } };
    const id = getId((result) => {
      const def = put(sf.surface, fields, "", api().sf_surface_init);
      return api().sf_world_add(this.handle.address, putShape(shape), def, result);
    });
    const surface = new Surface(this, id);
    try {
      if (materials ?? materialIndices) surface.setMaterials(materials ?? [], materialIndices);
      if (volume) surface.setVolume(volume);
      if (gravityZone) surface.setGravityZone(gravityZone);
    } catch (error) {
      surface.remove();
      throw error;
    }
    return surface;
  }

  /** The surface with an id, if there is one. */
  surface(id: bigint): Surface | undefined {
    const status = scoped(() =>
      api().sf_world_get_surface(this.handle.address, checkedId(id, "id"), put(sf.surface, {})),
    );
    return status === 0 ? new Surface(this, id) : undefined;
  }

  /** By rising id: all of them, or those whose bounds touch `region`. */
  surfaces(region?: sf.BoundsFields): Surface[] {
    const ids = getBytes(8, 256, (...list) =>
      api().sf_world_list_surfaces(this.handle.address, region ? put(sf.bounds, region, "region") : 0, ...list),
    );
    return Array.from(new BigUint64Array(ids.buffer), (id) => new Surface(this, id));
  }

  get surfaceCount(): number {
    return getNumber((result) => api().sf_world_measure(this.handle.address, result, 0, 0));
  }

  /** Around all surfaces. */
  get bounds(): sf.BoundsFields {
    return get(sf.bounds, (result) => api().sf_world_measure(this.handle.address, 0, result, 0));
  }

  /** The nearest hit. */
  castRay(ray: Ray, query?: Query): Hit | undefined {
    return ifFound(get(sf.hit, (hit) => api().sf_cast_ray(this.handle.address, putRay(ray), putQuery(query), hit)));
  }

  /** Where the ray first meets each surface, nearest first. */
  castRayAll(ray: Ray, query?: Query): Hit[] {
    return getList(sf.hit, (...list) =>
      api().sf_cast_ray_all(this.handle.address, putRay(ray), putQuery(query), ...list),
    );
  }

  /** Gives each of the batch's `hits` the nearest hit of its ray. */
  castRays(batch: RayBatch, query?: Query): void {
    const [rays, count, wasInUse] = [batch.handle.address, batch.rays.length, batch.isInUse];
    const hits = rays + count * sf.ray.size;
    batch.isInUse = true;
    try {
      scoped(() =>
        check(api().sf_cast_rays(this.handle.address, rays, count, putQuery(query), query ? 1 : 0, 0, hits)),
      );
    } finally {
      batch.isInUse = wasInUse;
    }
  }

  /** The first touch of a convex shape. */
  castShape(shape: Shape | ShapeDef, sweep: Sweep, query?: Query): Hit | undefined {
    const cast = (hit: number): number =>
      api().sf_cast_shape(this.handle.address, putShape(shape), putSweep(sweep), putQuery(query), hit);
    return ifFound(get(sf.hit, cast));
  }

  /** The surfaces that a convex shape touches or overlaps. Their hits have no normal. */
  overlapShape(shape: Shape | ShapeDef, pose: Some<Pose>, query?: Query): Hit[] {
    return getList(sf.hit, (...list) =>
      api().sf_overlap_shape(this.handle.address, putShape(shape), putPose(pose), putQuery(query), ...list),
    );
  }

  /** The solids that contain a point. */
  overlapPoint(point: Vec3, query?: Query): Hit[] {
    return getList(sf.hit, (...list) =>
      api().sf_overlap_point(this.handle.address, put(sf.vec3, point, "point"), putQuery(query), ...list),
    );
  }

  /** The water or the ladder within `radius` of the segment from `from` to `to`, and its current in the world. */
  findVolume(
    kind: Volume["kind"],
    probe: sf.ProbeFields,
    filter: VolumeFilter = {},
  ): { surface: bigint; current: Vec3 } | undefined {
    return scoped(() => {
      const [which, current] = [sf.volumeKind.encode(kind, "kind"), room(sf.vec3.size)];
      const where = put(sf.probe, probe, "probe");
      const surface = getId((result) =>
        api().sf_find_volume(this.handle.address, which, where, ...filterArguments(filter), result, current),
      );
      return surface === 0n ? undefined : { surface, current: sf.vec3.read(heap.data, current) };
    });
  }

  /** The direction in which the gravity zone around a point pulls, if it is in one. */
  findGravity(point: Vec3, filter: VolumeFilter = {}): Vec3 | undefined {
    const direction = get(sf.vec3, (result) =>
      api().sf_find_gravity(this.handle.address, put(sf.vec3, point, "point"), ...filterArguments(filter), result),
    );
    return equal(direction, zero) ? undefined : direction;
  }

  /** Frees it now, rather than when it is garbage collected. */
  dispose(): void {
    this.handle.dispose();
  }
}
