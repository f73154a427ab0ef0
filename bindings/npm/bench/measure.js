// Times the package in Chromium, beside its peers and beside C++. First run `./dev package npm`, and `npm ci` here.
//   node measure.js [peers] [arrays]
import { fileURLToPath } from "node:url";
import { serve } from "../playground/server.js";
import { launchChromium } from "../test/chromium.js";
import { characterCount } from "../test/hills.js";

const folder = (path) => fileURLToPath(new URL(path, import.meta.url));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

// Jolt's SIMD build needs shared memory, and so these headers.
const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const folders = { package: folder(".."), peers: folder("node_modules"), build: folder("../../../build/npm") };
const { server, origin } = await serve(folders, 0, isolation);
const browser = await launchChromium();

/** A page, and a function that gives the microseconds of processor time that its thread spends on a call. */
async function openPage() {
  const page = await browser.newPage();
  await page.goto(`${origin}/package/bench/index.html`);
  await page.evaluate(async () => (await import("surefoot")).init());
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const clock = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime");
  const time = async (expression) => {
    const start = await clock();
    const { result, exceptionDetails } = await tools.send("Runtime.evaluate", { expression });
    if (exceptionDetails) throw new Error(result.description);
    return { microseconds: 1e6 * ((await clock()).value - start.value), result: result.value };
  };
  return { page, time };
}

/** Each in a page of its own, and all in turns, so that whatever else the machine does falls on them alike. */
async function comparePeers(spikes) {
  const [warmUp, turns, steps] = [300, 10, 60];
  const first = await openPage();
  const names = await first.page.evaluate(async () => Object.keys((await import("./crowds.js")).crowds));
  const sides = [];
  for (const name of names) {
    const side = sides.length === 0 ? first : await openPage();
    await side.page.evaluate(
      async ([name, spikes]) => {
        const [{ crowds }, hills, THREE] = await Promise.all(
          ["./crowds.js", "../test/hills.js", "three"].map((url) => import(url)),
        );
        const nodes = Array.from({ length: hills.characterCount }, () => new THREE.Object3D());
        nodes.forEach((node, index) => node.position.copy(hills.startOf(index)));
        const takeStep = await crowds[name](hills.makeHills({ spikes }), nodes);
        let step = 0;
        // Returns the mean speed of those that are still on the hills, to show that each side does the same work.
        globalThis.run = (steps) => {
          const before = nodes.map(({ position }) => position.clone());
          for (const end = step + steps; step < end; ++step) takeStep(step);
          const ways = nodes.map(({ position: { x, y, z } }, i) =>
            y > 0 ? Math.hypot(x - before[i].x, z - before[i].z) : 0,
          );
          return ways.reduce((sum, way) => sum + way) / nodes.length / (steps * hills.dt);
        };
      },
      [name, spikes],
    );
    await side.time(`run(${warmUp})`);
    sides.push({ ...side, name, turns: [] });
  }
  for (let turn = 0; turn < turns; ++turn) for (const side of sides) side.turns.push(await side.time(`run(${steps})`));

  const costOf = (side) => median(side.turns.map(({ microseconds }) => microseconds)) / steps / characterCount;
  console.log(
    `\nHills ${spikes ? "with" : "without"} spikes: µs for a character's step, times ours, mean speed in m/s`,
  );
  for (const side of sides) {
    const figures = [costOf(side), costOf(side) / costOf(sides[0]), median(side.turns.map(({ result }) => result))];
    console.log(side.name.padEnd(26) + figures.map((figure) => figure.toFixed(2).padStart(8)).join(""));
    await side.page.close();
  }
}

async function compareArrays() {
  const { page, time } = await openPage();
  const rayCount = await page.evaluate(async () => {
    const { fromCpp, fromPackage, rayCount } = await import("./arrays.js");
    Object.assign(globalThis, { ours: fromPackage(), cpp: await fromCpp() });
    return rayCount;
  });
  console.log("\nArray calls: µs for an element through the package, in C++, and the median of their ratios");
  for (const [name, call, elements] of [
    ["crowd.step", "step(100, 100)", 100 * characterCount],
    ["  and setting all inputs", "step(100, 1)", 100 * characterCount],
    ["world.castRays", "cast(40)", 40 * rayCount],
  ]) {
    const turns = [];
    for (let turn = -10; turn < 101; ++turn) {
      const timed = {};
      for (const side of turn % 2 ? ["ours", "cpp"] : ["cpp", "ours"]) timed[side] = await time(`${side}.${call}`);
      const { ours, cpp } = timed;
      if (ours.result !== cpp.result) throw new Error(`${call} gave ${ours.result}, but in C++ ${cpp.result}`);
      if (turn >= 0) turns.push([ours.microseconds / elements, cpp.microseconds / elements]);
    }
    const figures = [turns.map(([ours]) => ours), turns.map(([, cpp]) => cpp), turns.map(([ours, cpp]) => ours / cpp)];
    console.log(name.padEnd(26) + figures.map((figure) => median(figure).toFixed(3).padStart(8)).join(""));
  }
}

try {
  const wanted = process.argv.length > 2 ? process.argv.slice(2) : ["peers", "arrays"];
  const unknown = wanted.find((name) => name !== "peers" && name !== "arrays");
  if (unknown !== undefined) throw new Error(`There is no benchmark called ${unknown}: there are peers and arrays`);
  console.log(`Chromium ${browser.version()}`);
  if (wanted.includes("peers")) for (const spikes of [true, false]) await comparePeers(spikes);
  if (wanted.includes("arrays")) await compareArrays();
} finally {
  await browser.close();
  server.close();
}
