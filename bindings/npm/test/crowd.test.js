import assert from "node:assert/strict";
import { test } from "node:test";
import * as surefoot from "surefoot";
import { Mover, RayBatch, Shape } from "surefoot";
import { hillsChecksum } from "./hills.js";
import { at, box, dt, near, onFloor, refuses, sourceFile } from "./support.js";

test("the hills give the checksum of every other binding", () => {
  assert.equal(hillsChecksum(surefoot), sourceFile("tests/bits/hills.checksum").toString().trim());
});

test("every setting of the list has its default, and takes effect under its name", () => {
  const { settings } = JSON.parse(sourceFile("bindings/settings.json"));
  const defaults = new Mover().settings;
  assert.deepEqual(Object.keys(defaults).sort(), settings.map(({ camelName }) => camelName).sort());
  for (const { camelName, type, values, default: usual } of settings) {
    assert.equal(defaults[camelName], values?.[usual] ?? (usual === "Infinity" ? Infinity : usual), camelName);
    const number = usual === "Infinity" || usual === 0 ? 0.25 : usual / 2;
    const other = { number, flag: !usual, enum: "gravity" }[type] ?? 7;
    assert.deepEqual(new Mover({ [camelName]: other }).settings, { ...defaults, [camelName]: other });
  }
  assert.equal(new Mover({ preset: "platformer" }).with({ moveSpeed: 6 }).settings.airJumps, 1);
  assert.equal(new Mover({ preset: "platformer", airJumps: 3 }).settings.airJumps, 3);
});

test("bad values are refused by their JavaScript names", () => {
  refuses(() => new Mover({ halfHeight: -1 }), /^halfHeight: must be greater than 0, but is -1/);
  refuses(() => new Mover({ movespeed: 1 }), /^movespeed: is unknown/);
  refuses(() => new Mover({ moveSpeed: "5" }), /^moveSpeed: must be a number, but is "5"/);
  refuses(() => new Mover({ airJumps: 1.5 }), /^airJumps: must be a whole number/);
  refuses(() => new Mover({ upSource: "toString" }), /^upSource: must be one of world, /);
  const { crowd, hero } = onFloor();
  refuses(() => crowd.step(NaN), /^dt: /);
  refuses(() => crowd.add({}), /^mover: must be a Mover/);
  refuses(() => crowd.add(hero.mover, { position: [0, 1, 0] }), /^position.x: must be a number/);
  refuses(() => crowd.add(hero.mover, { position: at(0, NaN, 0) }), /^position/);
  refuses(() => (hero.input.jump = 1), /^jump: must be true or false/);
  refuses(() => hero.input.assign({ forward: 1, yaw: "left" }), /^yaw: /);
  assert.deepEqual([crowd.characters.length, hero.input.forward], [1, 0]);
  assert.throws(() => new Mover({ radius: 0 }), { name: "SurefootError", field: "radius" });
});

test("a step tells of stairs, walls, jumps and unusable input", () => {
  const { world, hero, run } = onFloor();
  const step = world.add(box(2, 0.1, 2), { position: at(0, 0.1, -3) });
  const wall = world.add(box(2, 2, 0.5), { position: at(0, 2, -4.5) });
  hero.input.forward = 1;
  let rise = 0;
  run(100, () => (rise += hero.report.stepRise));
  assert.ok(rise > 0.1);
  near(hero.state.position, at(0, 1.11, -3.59), 1e-3);
  near(hero.groundPoint.y, 0.2, 1e-3);
  assert.equal(hero.state.ground, step.id);
  assert.deepEqual(
    hero.contacts.map(({ surface }) => surface),
    [wall.id],
  );
  assert.deepEqual([hero.jump(), hero.jump()], [true, false]);
  near(hero.state.velocity.y, 4);
  hero.input.yaw = NaN;
  run(1);
  assert.equal(hero.report.skipped, true);
});

test("views follow their character as the memory grows and as others come and go", () => {
  const { crowd, hero: first, run } = onFloor();
  const second = crowd.add(first.mover, { position: at(5, 0.91, 0) });
  const { input, state } = second;
  const { position } = state;
  const ballast = new RayBatch(1);
  const large = new Shape({
    type: "height-field",
    rows: 500,
    columns: 500,
    heights: new Float64Array(250000),
    scale: at(9, 1, 9),
  });
  for (let index = 0; index < 3000; ++index) crowd.add(first.mover, { position: at(-9, 0.91, index / 100) });
  input.forward = 1;
  first.remove();
  run(60);
  near(position, at(5, 0.91, -3), 1e-3);
  assert.equal(crowd.characters[0], second);
  assert.equal(ballast.rays[0].direction.y, -1);
  refuses(() => first.state.position.x, /removed/);
  crowd.dispose();
  large.dispose();
  refuses(() => position.x, /removed/);
  refuses(() => crowd.step(dt), /disposed/);
  refuses(() => crowd.add(first.mover), /disposed/);
});

test("a crowd refuses a world that has been disposed of", () => {
  const { world, crowd } = onFloor();
  world.dispose();
  refuses(() => crowd.step(dt), /world has been disposed/);
});

test("saved states rewind a crowd to the same bits", () => {
  const { crowd, hero, run } = onFloor({ preset: "heavy" });
  hero.input.assign({ forward: 1, yaw: 0.3, jump: true });
  const [saved, own] = [crowd.saveStates(), hero.state.clone()];
  run(50);
  const later = crowd.saveStates();
  assert.notDeepEqual(later, saved);
  for (const rewind of [() => crowd.restoreStates(saved), () => hero.state.assign(own)]) {
    rewind();
    run(50);
    assert.deepEqual(crowd.saveStates(), later);
  }
  refuses(() => crowd.restoreStates(saved.subarray(1)), /^saved: /);
});

test("solid characters block each other, and each may have its own mover", () => {
  const { world, crowd, hero, run } = onFloor();
  const post = crowd.add(new Mover({ radius: 1 }), { position: at(9, 1.51, -4), solid: true });
  const walker = crowd.add(hero.mover, { position: at(9, 0.91, 0), solid: true });
  walker.input.forward = 1;
  run(120);
  near(walker.state.position.z, -2.59, 0.01);
  post.remove();
  walker.mover = walker.mover.with({ moveSpeed: 6 });
  run(60);
  near(walker.state.position.z, -8.59, 0.01);
  assert.equal(world.surfaceCount, 2);
});

test("a moving surface carries and turns a character, and a body with a mass is pushed", () => {
  const { world, crowd, hero, run } = onFloor();
  const platform = world.add(box(2, 0.5, 2), { kind: "moving", position: at(0, 0.5, 0) });
  hero.teleport(at(0, 1.92, 0));
  run(10);
  let turn = 0;
  for (let step = 1; step <= 60; ++step) {
    const rotation = { x: 0, y: Math.sin(step / 120), z: 0, w: Math.cos(step / 120) };
    platform.moveTo({ position: at(step / 10, 0.5, 0), rotation }, dt);
    run(1);
    turn += hero.report.groundTurn;
  }
  near([hero.state.position.x, turn], [6, 1]);
  near(platform.motion, { linearVelocity: at(6, 0, 0), angularVelocity: at(0, 1, 0) });

  const crate = world.add(box(0.5, 0.5, 0.5), { kind: "moving", position: at(-9, 0.5, -1) });
  crate.setMotion({ inverseMass: 1 / 20 }, dt);
  hero.teleport(at(-9, 0.91, 0));
  hero.input.forward = 1;
  run(20);
  assert.equal(crowd.impulses[0].surface, crate.id);
  assert.ok(crowd.impulses[0].impulse.z < 0);
});

test("materials, water and gravity zones act on a character", () => {
  const { world, floor, hero, run } = onFloor({ swimSpeed: 2, upSource: "gravity" });
  floor.setMaterials([{ name: "boue épaisse", speedScale: 0.5 }]);
  hero.input.forward = 1;
  run(60);
  near(hero.state.position.z, -1.5, 0.05);
  assert.equal(hero.groundMaterial.name, "boue épaisse");
  const pool = world.add(box(9, 9, 9), { sensor: true, volume: { kind: "water", current: at(1, 0, 0) } });
  run(5);
  assert.equal(hero.state.mode, "swimming");
  assert.deepEqual(world.findVolume("water", { radius: 1 }), { surface: pool.id, current: at(1, 0, 0) });
  pool.setVolume(undefined);
  pool.setGravityZone({ pull: "down", frame: { rotation: { x: 1, y: 0, z: 0, w: 0 } } });
  run(60);
  near(hero.up, at(0, -1, 0));
  near(world.findGravity(at(0, 0, 0)), at(0, 1, 0));
  assert.equal(world.findGravity(at(0, 20, 0)), undefined);
});
