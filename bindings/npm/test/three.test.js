import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Mover, World } from "surefoot";
import { Level } from "surefoot/three";
import * as THREE from "three";
import { at, down, dt, near, refuses } from "./support.js";

const material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const meshOf = (geometry) => new THREE.Mesh(geometry, material);

/** Under a parent that turns, mirrors and stretches, rays must find just what three.js's own do. */
function assertSameAsRaycaster(object, triangleCount) {
  const root = new THREE.Group().add(object);
  root.scale.set(-1.5, 0.7, 1.2);
  root.rotation.set(0.2, 0.5, 0.1);
  root.position.set(100, 3, -50);
  object.rotation.z += 0.3;
  const level = new Level(new World(), object);
  assert.equal(level.triangleCount, triangleCount);
  let hits = 0;
  for (let index = 0; index < 900; ++index) {
    const origin = new THREE.Vector3(95.03 + (index % 30) / 3, 30, -54.98 + index / 90);
    const caster = new THREE.Raycaster(origin, new THREE.Vector3(0, -1, 0));
    const [ours, [theirs]] = [level.world.castRay(caster.ray), caster.intersectObject(object)];
    assert.equal(ours === undefined, theirs === undefined);
    if (!ours) continue;
    near(ours.distance, theirs.distance, 1e-3);
    const part = level.partOf(ours.surface);
    assert.deepEqual([part.mesh, part.instance], [theirs.object, theirs.instanceId ?? theirs.batchId]);
    ++hits;
  }
  assert.ok(hits > 20, `only ${hits} rays hit`);
}

test("plain meshes, with or without indices, and only what is drawn of them", () => {
  assertSameAsRaycaster(meshOf(new THREE.BoxGeometry(3, 2, 1)), 12);
  const half = new THREE.IcosahedronGeometry(2, 1);
  half.setDrawRange(30, 120);
  assertSameAsRaycaster(meshOf(half), 40);
});

test("quantised and interleaved positions", () => {
  const geometry = new THREE.BoxGeometry(1, 1, 1);
  const values = geometry.attributes.position.array;
  const packed = Int16Array.from({ length: 24 * 5 }, (_, at) =>
    at % 5 < 2 ? 77 : values[3 * Math.floor(at / 5) + (at % 5) - 2] * 60000,
  );
  geometry.setAttribute(
    "position",
    new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(packed, 5), 3, 2, true),
  );
  assertSameAsRaycaster(meshOf(geometry), 12);
});

test("instanced and batched meshes", () => {
  const instanced = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, 4);
  const batched = new THREE.BatchedMesh(9, 200, 200, material);
  const shapes = [new THREE.BoxGeometry(), new THREE.BoxGeometry(2, 1, 1, 2)].map((each) => batched.addGeometry(each));
  for (let index = 0; index < 4; ++index) {
    const matrix = new THREE.Matrix4().makeScale(index === 1 ? -1 : 1, 1 + index, 1).setPosition(0, 0, 1.5 * index - 2);
    instanced.setMatrixAt(index, matrix);
    batched.setMatrixAt(batched.addInstance(shapes[index % 2]), matrix);
  }
  instanced.count = 3;
  batched.deleteInstance(0);
  assertSameAsRaycaster(instanced, 36);
  assertSameAsRaycaster(batched, 52);
});

test("morphed and skinned meshes, as they stand", () => {
  const geometry = new THREE.BoxGeometry();
  geometry.morphAttributes.position = [new THREE.BoxGeometry(5, 1, 3).attributes.position];
  const morphed = meshOf(geometry);
  morphed.morphTargetInfluences[0] = 0.5;
  assertSameAsRaycaster(morphed, 12);

  const skin = new THREE.BoxGeometry(2, 2, 2);
  skin.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(new Array(96).fill(0), 4));
  skin.setAttribute("skinWeight", new THREE.Float32BufferAttribute(new Array(24).fill([1, 0, 0, 0]).flat(), 4));
  const [skinned, bone] = [new THREE.SkinnedMesh(skin, material), new THREE.Bone()];
  skinned.add(bone).bind(new THREE.Skeleton([bone]));
  bone.position.x = 1.5;
  assertSameAsRaycaster(skinned, 12);
});

test("what is not solid is named", () => {
  const detail = new THREE.LOD()
    .addLevel(meshOf(new THREE.BoxGeometry()), 0)
    .addLevel(meshOf(new THREE.BoxGeometry()), 9);
  const hidden = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, 2);
  hidden.setMatrixAt(1, new THREE.Matrix4().makeScale(0, 0, 0));
  const grass = meshOf(new THREE.InstancedBufferGeometry().copy(new THREE.BoxGeometry()));
  const bush = meshOf(new THREE.BoxGeometry());
  const root = new THREE.Group().add(new THREE.Line(), detail, hidden, grass, bush, new THREE.PointLight());
  const level = new Level(new World(), root, { mesh: (mesh) => mesh !== bush && {} });
  const omitted = level.omitted.map(({ object }) => object);
  assert.deepEqual(omitted, [root.children[0], detail.children[1], hidden, grass]);
  assert.equal(level.world.surfaceCount, 2);
  level.remove();
  assert.equal(level.world.surfaceCount, 0);
});

test("a bad mesh is refused by name, and nothing is added", () => {
  const [world, broken] = [new World(), Object.assign(meshOf(new THREE.BoxGeometry()), { name: "bridge" })];
  broken.geometry.attributes.position.setY(3, NaN);
  refuses(
    () => new Level(world, new THREE.Group().add(meshOf(new THREE.BoxGeometry()), broken)),
    /vertices.*\(in "bridge"\)/,
  );
  assert.equal(world.surfaceCount, 0);
});

test("faces keep their materials", () => {
  const materials = [..."abcdef"].map((name) => new THREE.MeshBasicMaterial({ name }));
  const { world } = new Level(new World(), new THREE.Mesh(new THREE.BoxGeometry(), materials), {
    material: ({ name }) => ({ name }),
  });
  const hit = world.castRay({ origin: at(0.1, 5, 0.2), direction: down });
  assert.equal(world.surface(hit.surface).material(hit.material).name, "c");
});

test("a moving mesh carries a character, even if it is mirrored", () => {
  const lift = meshOf(new THREE.BoxGeometry());
  lift.scale.set(-4, 1, 4);
  const level = new Level(new World(), lift, { mesh: () => ({ kind: "moving" }) });
  const crowd = new Crowd(level.world);
  const hero = crowd.add(new Mover(), { position: at(1.5, 1.42, 0) });
  for (let step = -10; step <= 60; ++step) {
    lift.position.y = Math.max(0, step / 30);
    lift.rotation.y = Math.max(0, (step / 60) * (Math.PI / 2));
    level.follow(dt);
    crowd.step(dt);
  }
  near(hero.state.position, at(0, 3.41, -1.5), 1e-3);
  lift.scale.x = -5;
  refuses(() => level.follow(dt), /^scale: /);
});
