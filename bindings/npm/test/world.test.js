import assert from "node:assert/strict";
import { test } from "node:test";
import { RayBatch, Shape, stableId, World } from "surefoot";
import { at, box, down, near, refuses } from "./support.js";

const fromAbove = { origin: at(0, 10, 0), direction: down };

test("each shape has its top where it should", () => {
  const corners = [at(0, 2, 0), at(-1, 0, -1), at(1, 0, -1), at(0, 0, 1)];
  for (const shape of [
    { type: "sphere", radius: 2 },
    box(1, 2, 3),
    { type: "capsule", radius: 0.5, halfHeight: 1.5 },
    { type: "cylinder", radius: 1, halfHeight: 2 },
    { type: "cone", radius: 1, halfHeight: 2 },
    { type: "convex-hull", points: corners },
    { type: "triangle-mesh", vertices: [-1, 2, -1, 1, 2, -1, 0, 2, 1], indices: new Uint16Array([0, 2, 1]) },
    { type: "height-field", rows: 2, columns: 3, heights: [0, 0, 1, 1, 0, 0], scale: at(4, 2, 4) },
  ]) {
    const world = new World();
    world.add(shape);
    near(world.castRay(fromAbove).point.y, 2, 1e-4);
  }
  assert.equal(new Shape(box(1, 1, 1)).triangulate().length, 12 * 9);
  assert.ok(new Shape({ type: "sphere", radius: 1 }).triangulate(64).length > 3 * 1024);
});

test("a refused surface leaves the world as it was", () => {
  const world = new World();
  const mesh = (indices) => ({ type: "triangle-mesh", vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices });
  refuses(() => world.add(mesh([0, 1, 3])), /^indices/);
  refuses(() => world.add(mesh([0, 1.5, 2])), /^indices\[1\]: must be a whole number/);
  refuses(() => world.add({ type: "ball" }), /^type: must be one of sphere, /);
  refuses(() => world.add({ type: "height-field", rows: 9, columns: 9, heights: [0], scale: at(1, 1, 1) }), /^heights/);
  refuses(() => world.add(box(1, 1, 1), { id: 7 }), /^id: must be a bigint/);
  refuses(() => world.add(box(1, 1, 1), { quaternion: {} }), /^quaternion: is unknown/);
  refuses(() => world.add(box(1, 1, 1), { materials: [{ traction: -1 }] }), /traction/);
  refuses(() => world.add(box(1, 1, 1), { materials: [{ name: "é".repeat(32) }] }), /^materials\[0\].name: .*63 bytes/);
  refuses(() => world.add(box(1, 1, 1), { volume: { kind: "water" } }), /sensor/);
  assert.equal(world.surfaceCount, 0);
});

test("casts and overlaps obey their queries", () => {
  const world = new World();
  const slab = new Shape(box(1, 0.01, 1));
  const slabs = Array.from({ length: 300 }, (_, index) =>
    world.add(slab, { position: at(0, -index, 0), owner: BigInt(index) }),
  );
  slab.dispose();
  const top = world.add(box(1, 1, 1), { id: stableId("top"), position: at(0, 5, 0), groups: 2 });
  const found = (query) => world.castRay(fromAbove, query)?.surface;
  assert.ok(top.id > 2n ** 53n);
  assert.equal(found(), top.id);
  assert.equal(found({ mask: 1 }), slabs[0].id);
  assert.equal(found({ ignoreSurfaces: [top.id, slabs[0].id], ignoreOwners: [1n] }), slabs[2].id);
  assert.equal(found({ accept: ({ owner }) => owner > 6n }), slabs[7].id);
  assert.equal(world.castRay({ ...fromAbove, maxDistance: 3 }), undefined);
  assert.equal(world.castRayAll(fromAbove).length, 301);
  assert.equal(world.surfaces().length, 301);
  near(world.castShape({ type: "sphere", radius: 1 }, fromAbove).distance, 3);
  assert.equal(world.overlapShape(box(1, 1.5, 1), { position: at(0, -5, 0) }).length, 3);
  top.move({ position: at(9, 5, 0) });
  assert.deepEqual(
    world.overlapPoint(at(9, 5, 0)).map(({ surface }) => surface),
    [top.id],
  );
  assert.deepEqual([top.remove(), top.remove(), world.surface(top.id)], [true, false, undefined]);
  refuses(() => world.castRay({ ...fromAbove, direction: at(0, 0, 0) }), /direction/);
  refuses(() => found({ accept: () => world.dispose() }), /^world: /);
  assert.equal(found(), slabs[0].id);
});

test("a batch of rays gives what single casts do", () => {
  const world = new World();
  world.add({ type: "sphere", radius: 3 });
  const batch = new RayBatch(8);
  batch.rays.forEach((ray, index) => (ray.origin = at(index / 1.9, 9, 0)));
  world.castRays(batch);
  assert.deepEqual(
    batch.hits.map(({ found }) => found),
    [true, true, true, true, true, true, false, false],
  );
  assert.deepEqual(batch.hits[4].toJSON(), world.castRay(batch.rays[4]));
  batch.dispose();
  refuses(() => world.castRays(batch), /disposed/);
});
