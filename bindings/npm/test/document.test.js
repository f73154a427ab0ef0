import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { loadDocument } from "surefoot";
import { at, box, dt, near, refuses, sourceFile } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "surefoot-"));
after(() => rmSync(folder, { recursive: true }));

const swept = "swept-character-controller";
const turn = (axis, angle) => ({ ...at(0, 0, 0), [axis]: Math.sin(angle / 2), w: Math.cos(angle / 2) });
const documentOf = (...children) => ({ formatVersion: 1, nodes: [{ id: "root", type: "scene", children }] });

function node(id, transform, components = {}, more = {}) {
  const list = Object.entries(components).map(([type, data]) => ({ type, data }));
  return { id, type: "group", transform, components: list, ...more };
}

const solid = (id, transform, shape, collider = {}, more = {}) =>
  node(id, transform, { "rigid-body": { type: "static" }, collider: { shape, ...collider }, ...more });

const character = (id, position, payload = {}, more = {}) =>
  node(
    id,
    { position },
    { [swept]: { radius: 0.4, halfHeight: 0.5, moveSpeed: 4, ...payload }, ...more },
    { transformAuthority: "kinematic" },
  );

/** Walks each character forward with turns and jumps, here and in the program. Gives both positions of each step. */
function runBoth(document, steps) {
  const { crowd, characters } = loadDocument(JSON.stringify(document));
  const [inputs, ours] = [[], []];
  for (let step = 0; step < steps; ++step) {
    for (const [id, each] of characters) {
      const line = { step, node: id, move: [1, 0], turn: step % 40 === 39 ? 0.125 : 0, jump: step % 90 === 70 };
      inputs.push(JSON.stringify(line));
      each.input.yaw += line.turn;
      each.input.forward = 1;
      each.input.jump = line.jump;
    }
    crowd.walk(dt);
    crowd.ride(dt);
    for (const { input, report } of crowd.characters) input.yaw += report.groundTurn;
    ours.push(new Map([...characters].map(([id, { state }]) => [id, Object.values(state.position.toJSON())])));
  }
  writeFileSync(join(folder, "scene.json"), JSON.stringify(document));
  writeFileSync(join(folder, "inputs.jsonl"), inputs.join("\n"));
  const command = ["run", "scene.json", "--inputs", "inputs.jsonl", "--steps", String(steps), "--trace", "-"];
  const trace = execFileSync(process.env.SUREFOOT_PROGRAM, command, { cwd: folder, stdio: "pipe", maxBuffer: 1 << 26 });
  const states = trace.toString().trim().split("\n").slice(1).map(JSON.parse);
  return ours.flatMap((positions, step) =>
    [...positions].map(([id, position]) => ({
      id,
      step,
      ours: position.map((each) => each + 0),
      theirs: states[step].nodes[id].position,
    })),
  );
}

const floor = solid("floor", { position: at(0, -0.5, 0) }, box(200, 0.5, 200));

test("characters get the program's very bits, whatever they meet", () => {
  const lanes = [];
  const lane = (obstacle, payload, more) => {
    const x = 12 * lanes.length - 100;
    lanes.push([
      obstacle((y, z) => at(x, y, z), `thing ${x}`),
      character(`hero ${x}`, at(x + 0.2, 1, 0), payload, more),
    ]);
  };
  const wedge = [at(-3, 0, 1), at(3, 0, 1), at(0, 1, -3), at(0, 0, -3)];
  for (const shape of [
    box(2, 0.4, 2),
    { type: "sphere", radius: 1.5 },
    { type: "capsule", radius: 0.7, halfHeight: 1 },
    { type: "cylinder", radius: 2, halfHeight: 0.3 },
    { type: "cone", radius: 3, halfHeight: 1 },
    { type: "convex-hull", points: wedge },
    { type: "triangle-mesh", vertices: wedge, indices: [0, 1, 2] },
    { type: "height-field", rows: 2, columns: 3, heights: [1, 0, 2, 0.1, 0.5, 0], scale: at(6, 0.7, 5) },
  ]) {
    lane((place, id) =>
      solid(id, { position: place(0, -4), rotation: turn("x", 0.1) }, shape, {
        offset: { position: at(0.1, 0, 0), rotation: turn("y", 0.3) },
      }),
    );
  }
  lane((place, id) => {
    const part = node(
      `${id} part`,
      { position: at(0.1, 0, -1), rotation: turn("z", 0.2) },
      { collider: { shape: box(2, 0.3, 1) } },
    );
    const between = node(
      `${id} between`,
      { position: at(0, 0, -0.5), scale: at(1, 1, 2), pivot: at(0, 0, 0.25) },
      {},
      { children: [part] },
    );
    const body = node(
      id,
      { rotation: turn("y", 0.2), scale: at(1.5, 1, 1) },
      { "rigid-body": { type: "static" } },
      { children: [between] },
    );
    return node(
      `${id} above`,
      { position: place(0, -1), rotation: turn("y", -0.3), scale: at(-1, 1, 1.2) },
      {},
      { children: [body] },
    );
  });
  lane((place, id) =>
    solid(
      id,
      {
        matrixAutoUpdate: false,
        localMatrix: [0.8, 0, 0.6, 0, 0, 2, 0, 0, -0.6, 0, 0.8, 0, ...Object.values(place(0, -4)), 1],
      },
      box(2, 1, 1),
    ),
  );
  lane((place, id) =>
    node(
      id,
      {},
      {
        "rigid-body": { type: "kinematic-velocity", position: place(0, -4), rotation: turn("y", 1) },
        collider: { shape: box(2, 0.2, 2) },
      },
    ),
  );
  lane((place, id) => solid(id, { position: place(0, -4) }, box(2, 2, 1), { collisionGroups: 2 }), {
    collisionMask: -3,
  });
  lane(
    (place, id) =>
      solid(id, { position: place(0, -4) }, box(4, 0.1, 3), {
        surfaceMaterials: [{ traction: 0.2, velocity: at(1, 0, 0) }],
      }),
    {
      acceleration: 20,
      braking: 10,
      airJumps: 1,
      yaw: 0.1,
      verticalVelocity: 2,
      momentum: { x: 1, z: -1 },
      maxFallSpeed: null,
    },
  );
  lane(
    (place, id) =>
      solid(
        id,
        { position: place(0, -5) },
        box(4, 3, 3),
        { sensor: true },
        { "movement-volume": { kind: "water", current: at(0.5, 0, 0) } },
      ),
    { swimSpeed: 2 },
  );
  lane(
    (place, id) =>
      solid(
        id,
        { position: place(0, -5), rotation: turn("z", 0.3) },
        box(4, 4, 3),
        { sensor: true, offset: { position: at(0, 1, 0), rotation: turn("x", 0.2) } },
        { "gravity-zone": {} },
      ),
    { upSource: "gravity" },
  );
  const capsule = {
    "rigid-body": { type: "kinematic-position" },
    collider: { shape: { type: "capsule", radius: 0.4, halfHeight: 0.5 } },
  };
  lane((place, id) => character(id, place(1, -5), { yaw: 3.1 }, capsule), {}, capsule);

  const results = runBoth(documentOf(floor, ...lanes.flat()), 200);
  assert.equal(results.length, 200 * (lanes.length + 1));
  for (const { id, step, ours, theirs } of results)
    assert.deepEqual(ours, theirs, `${id} at ${step}: ${ours} and ${theirs}`);

  // Else the comparison would prove little: every obstacle but the one that is filtered out made a difference.
  const free = runBoth(documentOf(floor, ...lanes.map(([, hero]) => hero)), 200).slice(-lanes.length);
  const unhindered = free.filter(
    ({ id, ours }) => String(results.findLast((each) => each.id === id).ours) === String(ours),
  );
  assert.deepEqual(
    unhindered.map(({ id }) => id),
    ["hero 32"],
  );
});

test("a character under a transformed parent goes the program's way, in the world's frame", () => {
  for (const [axis, upSource] of [
    ["y", "world"],
    ["z", "world"],
    ["z", "parent"],
  ]) {
    const transform = { position: at(3, 0, 1), rotation: turn(axis, 0.4), scale: at(2, 2, 2) };
    const parent = node(
      "parent",
      transform,
      {},
      { children: [character("hero", at(0, 1, 0), { yaw: 0.2, upSource })] },
    );
    const [sine, cosine] = [2 * Math.sin(0.4), 2 * Math.cos(0.4)];
    for (const {
      ours,
      theirs: [x, y, z],
    } of runBoth(documentOf(floor, parent), 120)) {
      const turned =
        axis === "y"
          ? [cosine * x + sine * z, 2 * y, cosine * z - sine * x]
          : [cosine * x - sine * y, sine * x + cosine * y, 2 * z];
      near(ours, [turned[0] + 3, turned[1], turned[2] + 1], 1e-5);
    }
  }
});

test("whatever has no effect is named", () => {
  const { omitted, surfaces, characters } = loadDocument(
    documentOf(
      solid(undefined, { scale: at(2, 1, 1) }, { ...box(1, 1, 1), radius: 1 }),
      node("node-1", {}, { collider: { shape: box(1, 1, 1) }, motion: {} }),
      node(
        "crate",
        {},
        { "rigid-body": { type: "dynamic" }, collider: { shape: box(1, 1, 1) }, "movement-volume": { kind: "water" } },
      ),
      character(
        "hero",
        at(0, 5, 0),
        { moveSped: 1 },
        { "rigid-body": { type: "kinematic-position" }, collider: { shape: box(1, 1, 1) } },
      ),
      { ...character("statue", at(0, 5, 0)), transformAuthority: "manual" },
    ),
  );
  assert.deepEqual(
    omitted.map(({ node, what }) => `${node} ${what.replace(/^.*data\./, "")}`),
    [
      ...["node-2 scale", "node-2 shape.radius", "node-1 collider", "node-1 motion", "crate rigid-body"],
      ...["crate movement-volume", "hero collider", "hero moveSped", `statue ${swept}`],
    ],
  );
  assert.deepEqual([...surfaces.keys(), ...characters.keys()], ["node-2", "crate", "hero"]);
});

test("a bad document is refused by path", () => {
  const bad = (child, pattern) => refuses(() => loadDocument(documentOf(child)), pattern);
  bad(
    character("hero", at(0, 0, 0), { moveSpeed: -1 }),
    /^document.nodes\[0\].children\[0\].components\[0\].data.moveSpeed: must be at least 0, but is -1 \(in node "hero"\)$/,
  );
  bad(character("hero", { x: 0, y: 0 }), /transform.position.z: is missing/);
  bad(character("hero", at(0, 0, 0), { modes: ["constructor"] }), /modes\[0\]: is "constructor"/);
  bad(solid("disc", {}, { type: "circle", radius: 1 }), /shape.type: is a circle, which a 3d world cannot hold/);
  bad(solid("flat", {}, box(1, 0, 1)), /data.shape.halfExtents.y: /);
  bad(solid("wide", {}, box(1, 1, 1), { collisionGroups: 2 ** 32 }), /data.collisionGroups: /);
  bad(solid("root", {}, box(1, 1, 1)), /id: repeats "root"/);
  refuses(() => loadDocument('{"formatVersion": 2, "nodes": []}'), /^document.formatVersion: is 2/);
  refuses(() => loadDocument('{"formatVersion": 1,'), /^document: is not JSON/);
});

test("the busy yard loads, with a byte-order mark too", () => {
  const text = sourceFile("tests/bits/yard.json").toString();
  const { characters, omitted } = loadDocument(`\uFEFF${text}`);
  assert.equal(characters.size, text.split(`"${swept}"`).length - 1);
  assert.deepEqual(
    omitted.filter(({ reason }) => reason.includes("unknown")),
    [],
  );
});
