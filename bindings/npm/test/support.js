import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Crowd, init, Mover, SurefootError, World } from "surefoot";

await init();

export const dt = 1 / 60;
export const at = (x, y, z) => ({ x, y, z });
export const box = (x, y, z) => ({ type: "box", halfExtents: at(x, y, z) });
export const down = at(0, -1, 0);
export const sourceFile = (path) => readFileSync(join(process.env.SUREFOOT_SOURCE, path));

export function near(actual, expected, tolerance = 1e-6) {
  if (typeof expected === "object")
    for (const key of Object.keys(expected)) near(actual[key], expected[key], tolerance);
  else assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function refuses(action, pattern) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof SurefootError, error);
    assert.match(error.message, pattern);
    return true;
  });
}

/** A hero who stands on a floor whose top is at 0. */
export function onFloor(settings = {}, modes = []) {
  const world = new World();
  const floor = world.add(box(50, 0.5, 50), { position: at(0, -0.5, 0) });
  const crowd = new Crowd(world);
  const hero = crowd.add(new Mover({ moveSpeed: 3, ...settings }, modes), { position: at(0, 0.91, 0) });
  const run = (steps, before = () => {}) => {
    for (let step = 0; step < steps; ++step) {
      before(step);
      crowd.step(dt);
    }
  };
  run(10);
  return { world, floor, crowd, hero, run };
}
