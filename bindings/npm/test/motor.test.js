import assert from "node:assert/strict";
import { test } from "node:test";
import { RayBatch } from "surefoot";
import { at, box, dt, near, onFloor, refuses } from "./support.js";

test("a mode of one's own keeps its state for each character, also while the memory grows", () => {
  const ballast = [];
  const dash = {
    stateSize: 4,
    step(motor, input, state) {
      if (input.buttons !== 1 || state.getUint32(0) === 6) return false;
      ballast.push(new RayBatch(20000));
      state.setUint32(0, state.getUint32(0) + 1);
      motor.move(motor.intent(input, 60));
      motor.velocity = at(0, 0, 0);
      return true;
    },
  };
  const { hero, run } = onFloor({ moveSpeed: 0 }, [dash]);
  hero.input.assign({ forward: 1, buttons: 1 });
  run(1);
  assert.equal(hero.state.mode, 32);
  run(20);
  near(hero.state.position.z, -6);
  assert.deepEqual([hero.state.mode, hero.state.modeState[3]], ["walking", 6]);
});

test("a driven character moves and probes through the motor", () => {
  const { world, floor, crowd, hero } = onFloor();
  const wall = world.add(box(5, 0.5, 2), { position: at(0, 0.5, -3), materials: [{ name: "brick" }] });
  const ladder = world.add(box(1, 1, 1), { sensor: true, volume: { kind: "ladder" } });
  let kept;
  crowd.drive(dt, (motor, character) => {
    assert.equal(character, hero);
    const hit = motor.probe(at(0, 0, -2));
    near(hit.distance, 0.59, 0.01);
    assert.equal(motor.material(hit.surface, hit.material).name, "brick");
    assert.equal(motor.isWalkable(hit.normal), false);
    assert.equal(motor.findWall(0.1), undefined);
    assert.equal(motor.findFloor(at(0, 1, 0), 2, 0.1).surface, floor.id);
    assert.equal(motor.findVolume("ladder", { radius: 0.1 }).surface, ladder.id);
    near(motor.move(at(60, 0, -60)), at(60, 0, 0), 1e-3);
    assert.equal(motor.contacts[0].surface, wall.id);
    near(motor.findLedge(at(0, 0, -1), 1, 2).height, 1, 0.02);
    assert.equal(motor.resize(0.25), true);
    motor.setState(motor.getState().assign({ eyeLag: 0 }));
    assert.equal(motor.jump(), true);
    near([motor.velocity.y, motor.info.dt, motor.settings.moveSpeed], [4, dt, 3]);
    kept = motor;
  });
  near(hero.state.position, at(1, 0.66, -0.59), 0.01);
  assert.equal(hero.report.jumped, true);
  refuses(() => kept.jump(), /only until/);
});

test("what a callback throws reaches the caller, and leaves all usable", () => {
  const failure = new Error("mine");
  let act = () => false;
  const { world, crowd, hero, run } = onFloor({}, [{ step: () => act() }]);
  hero.input.forward = 1;
  act = () => {
    throw failure;
  };
  assert.throws(
    () => run(1),
    (error) => error === failure,
  );
  for (const [misuse, pattern] of [
    [() => crowd.add(hero.mover), /within its own step/],
    [() => hero.remove(), /within its own step/],
    [() => crowd.step(dt), /within its own step/],
    [() => world.add(box(1, 1, 1)), /^world: /],
    [() => undefined, /^step: .*true or false/],
  ]) {
    act = misuse;
    refuses(() => run(1), pattern);
  }
  act = () => world.castRay({ origin: hero.eye, direction: at(0, 1, 0) }) !== undefined;
  hero.teleport(at(0, 0.91, 0));
  run(60);
  near(hero.state.position.z, -3);
});
