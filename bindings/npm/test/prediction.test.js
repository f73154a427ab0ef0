import assert from "node:assert/strict";
import { test } from "node:test";
import { Input, PredictedCharacter, Predictor, State } from "surefoot";
import { at, box, near, onFloor, refuses } from "./support.js";

test("byte forms read back as the same bits, and bad ones are refused", () => {
  const { hero, run } = onFloor({ preset: "platformer" });
  hero.input.assign({ forward: 0.7, yaw: 1.1, jump: true, buttons: 5 });
  run(9);
  const bytes = hero.state.toBytes();
  assert.deepEqual(State.fromBytes(bytes).toJSON(), hero.state.toJSON());
  assert.deepEqual(Input.fromBytes(hero.input.toBytes()).toJSON(), hero.input.toJSON());
  refuses(() => State.fromBytes(bytes.subarray(0, -1)), /./);
  refuses(() => State.fromBytes(Uint8Array.of(...bytes, 0)), /./);
  refuses(() => State.fromBytes(bytes.with(0, 99)), /version/);
  refuses(() => Input.fromBytes(bytes.buffer), /^bytes: must be a Uint8Array/);
});

test("a client agrees with its server among moving things, and replays after a surprise", () => {
  const [server, client] = [onFloor({ preset: "shooter" }), onFloor({ preset: "shooter" })];
  const [placeOnServer, placeWorld] = [server, client].map(({ world }) => {
    const belt = world.add(box(20, 0.1, 20), { kind: "moving" });
    return (tick) => belt.move({ position: at(tick / 30, 0, 0) });
  });
  const predicted = new PredictedCharacter(client.world, client.hero.mover, server.hero.state, { placeWorld });
  const [delay, results] = [6, []];
  for (let tick = 0; tick < 60 + delay; ++tick) {
    if (tick < 60) predicted.advance({ forward: 1, yaw: tick / 50, jump: tick === 40 });
    if (tick < delay) continue;
    const served = tick - delay;
    server.hero.input.assign(Input.fromBytes(predicted.inputAt(served).toBytes()));
    if (served === 20) server.hero.launch(at(3, 2, 0));
    server.run(1, () => placeOnServer(served));
    results.push(predicted.reconcile(served + 1, State.fromBytes(server.hero.state.toBytes())));
    if (served === 20) assert.ok(predicted.visualPosition().x < predicted.state.position.x - 0.1);
  }
  assert.deepEqual(
    results.flatMap(({ outcome }, tick) => (outcome === "agreed" ? [] : [tick, outcome])),
    [20, "corrected"],
  );
  assert.equal(results[20].replayedTicks, delay);
  assert.deepEqual(predicted.state.toBytes(), server.hero.state.toBytes());
  assert.deepEqual([predicted.tick, predicted.confirmedTick], [60, 60]);
  assert.equal(predicted.reconcile(3, server.hero.state).outcome, "stale");
  predicted.mover = predicted.mover.with({ radius: 0.3 });
  near(predicted.mover.settings.radius, 0.3);
});

test("a predictor replays rules of one's own", () => {
  const replayed = [];
  const predictor = new Predictor(Uint8Array.of(100), 1, (state, command, tick, isReplay) => {
    state[0] -= command[0];
    if (isReplay) replayed.push(tick);
  });
  for (const cost of [1, 2, 3]) predictor.advance(Uint8Array.of(cost));
  assert.equal(predictor.reconcile(1, Uint8Array.of(50)).outcome, "corrected");
  assert.deepEqual([predictor.state[0], predictor.commandAt(2)[0], replayed], [45, 3, [1, 2]]);
  refuses(() => predictor.advance(Uint8Array.of(1, 2)), /command/);
});
