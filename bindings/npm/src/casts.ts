import { allocate, Handle, put, putBytes, putHandler } from "./call.js";
import type { Some } from "./codecs.js";
import { id, number, requireKnown, requireObject, uint32 } from "./codecs.js";
import { SurefootError } from "./error.js";
import * as sf from "./generated/api.js";
import { api, heap } from "./module.js";
import type { Pose, Vec3 } from "./vectors.js";
import { noRotation } from "./vectors.js";
import type { Place } from "./view.js";
import { abandon } from "./view.js";

/** A half line, or the start of one. A `THREE.Ray` is one. */
export interface Ray {
  readonly origin: Vec3;
  /** Of any length but 0. */
  readonly direction: Vec3;
  readonly maxDistance?: number | undefined;
}

/** The straight path of a shape that does not turn on its way. */
export interface Sweep extends Ray {
  readonly rotation?: Pose["rotation"] | undefined;
}

/** Where a cast met a surface. `triangle` is 0xffffffff on a shape that is not a mesh or a height field. */
export type Hit = Omit<sf.HitFields, "found">;

/** Which surfaces a cast may find. */
export interface Query extends Some<Pick<sf.QueryFields, "groups" | "mask" | "includeSensors">> {
  readonly ignoreSurfaces?: readonly bigint[] | undefined;
  readonly ignoreOwners?: readonly bigint[] | undefined;
  /** It is called in no fixed order, and not for every surface. */
  readonly accept?: ((surface: sf.SurfaceFields) => boolean) | undefined;
}

const queryKeys = ["groups", "mask", "includeSensors", "ignoreSurfaces", "ignoreOwners", "accept"];

function putIds(ids: readonly bigint[], field: string): number {
  return putBytes(BigUint64Array.from(ids, (each, index) => id(each, `${field}[${index}]`)));
}

/** @internal */
export function putQuery(query: Query | undefined): number {
  if (!query) return 0;
  requireKnown(query, queryKeys);
  const { ignoreSurfaces = [], ignoreOwners = [], accept, ...filter } = query;
  const callback = accept && {
    accept: api().acceptCallback(),
    user: putHandler((surface: number) => Number(accept(sf.surface.read(heap.data, surface)))),
  };
  const ignored = {
    ignoreSurfaces: putIds(ignoreSurfaces, "ignoreSurfaces"),
    ignoreSurfaceCount: ignoreSurfaces.length,
    ignoreOwners: putIds(ignoreOwners, "ignoreOwners"),
    ignoreOwnerCount: ignoreOwners.length,
  };
  return put(sf.query, { ...filter, ...ignored, ...callback }, "", api().sf_query_init);
}

/** @internal */
export function putRay(ray: Ray): number {
  requireObject(ray, "ray");
  requireObject(ray.origin, "origin");
  return put(sf.ray, { origin: ray.origin, direction: ray.direction, maxDistance: ray.maxDistance ?? Infinity });
}

/** @internal */
export function putSweep(sweep: Sweep): number {
  requireObject(sweep, "sweep");
  requireObject(sweep.origin, "origin");
  const start = { position: sweep.origin, rotation: sweep.rotation ?? noRotation };
  const maxDistance = number(sweep.maxDistance ?? Infinity, "maxDistance");
  return put(sf.sweep, { start, direction: sweep.direction, maxDistance });
}

const free = (address: number): void => api().free(address);

/** Rays and their hits, kept in the module's memory so that `World.castRays` copies nothing. */
export class RayBatch {
  /** Each starts at the origin, pointing down, with no limit. */
  readonly rays: readonly sf.RayView[];
  readonly hits: readonly sf.HitView[];
  /** @internal The rays, and then the hits. */
  readonly handle: Handle;
  readonly #places: Place[] = [];

  constructor(count: number) {
    const address = allocate(uint32(count, "count") * (sf.ray.size + sf.hit.size) + 1);
    const handle = new Handle("batch of rays", address, free);
    const placeAt = (offset: number): Place => {
      // Any view keeps the memory from being collected.
      const place = { memory: heap, at: address + offset, handle };
      this.#places.push(place);
      return place;
    };
    this.handle = handle;
    this.rays = Array.from({ length: count }, (_, index) => new sf.RayView(placeAt(index * sf.ray.size)));
    this.hits = this.rays.map((_, index) => new sf.HitView(placeAt(count * sf.ray.size + index * sf.hit.size)));
    for (const ray of this.rays) [ray.direction.y, ray.maxDistance] = [-1, Infinity];
  }

  /** Frees it now, rather than when it is garbage collected. */
  dispose(): void {
    if (this.isInUse) throw new SurefootError("This batch of rays is in use by a call that has not returned");
    this.handle.dispose();
    this.#places.forEach(abandon);
  }

  /** @internal */
  isInUse = false;
}
