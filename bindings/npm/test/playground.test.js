import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchChromium } from "./chromium.js";
import { near, sourceFile } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "surefoot-"));
const troubles = [];
let server, browser, page, tools;

before(async () => {
  server = spawn("node_modules/.bin/surefoot-playground", { stdio: ["ignore", "pipe", "inherit"] });
  const url = new URL(/http\S+/.exec(await once(server.stdout, "data"))[0]);
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 800, height: 450 } });
  page.setDefaultTimeout(180000);
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => {
    if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(url.origin)) troubles.push(request.url());
  });
  tools = await page.context().newCDPSession(page);
  // The test owns the page's clock, so no result depends on how fast this machine draws.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3600000);
  await page.goto(url.href);
  await messageMatching(/built-in course: \d+ triangles/);
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(folder, { recursive: true });
});

const messageMatching = (hasText) => page.locator("#message", { hasText }).waitFor();

/** Lets quarters of a second pass with some keys held, and gives what the page then shows of the hero. */
async function play(quarters, ...codes) {
  for (const code of codes) await page.keyboard.down(code);
  for (let frame = 0; frame < quarters; ++frame) await page.clock.fastForward(250);
  for (const code of codes) await page.keyboard.up(code);
  const [place, doing] = (await page.textContent("#status")).split(": ");
  const [x, y, z] = place.split(", ").map(Number);
  return { x, y, z, doing };
}

async function screenshot(name) {
  mkdirSync(process.env.SUREFOOT_SCREENSHOTS, { recursive: true });
  return page.screenshot({ path: join(process.env.SUREFOOT_SCREENSHOTS, `${name}.png`) });
}

/** The share of a picture that has the hero's yellow. */
const yellowIn = (png) =>
  page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))]));
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const { data } = context.getImageData(0, 0, picture.width, picture.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += data[at + 1] > 0.7 * data[at] && data[at + 2] < 0.3 * data[at];
    return (4 * count) / data.length;
  }, png.toString("base64"));

/** Drags real files in from outside the browser. */
async function drop(contents) {
  const files = Object.entries(contents).map(([name, bytes]) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  });
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await tools.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
}

/** A floor 20 m wide, a wall at z = -3 and a ledge underneath, all made of one quantised square. */
function room(uri) {
  const corners = new Int16Array([-1, 0, -1, 0, -1, 0, 1, 0, 1, 0, -1, 0, 1, 0, -1, 0, -1, 0, 1, 0, 1, 0, 1, 0]);
  const gltf = {
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_mesh_quantization"],
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [
      { mesh: 0, scale: [-10, 1, 10] },
      { mesh: 0, scale: [10, 1, 2], translation: [0, 2, -3], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
      { mesh: 0, translation: [0, -5, 0] },
    ],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0.4, 0.3, 0.5, 1], metallicFactor: 0 } }],
    accessors: [{ bufferView: 0, componentType: 5122, count: 6, type: "VEC3", min: [-1, 0, -1], max: [1, 0, 1] }],
    bufferViews: [{ buffer: 0, byteLength: 48, byteStride: 8 }],
    buffers: [{ byteLength: 48, uri }],
  };
  return { text: JSON.stringify(gltf), binary: Buffer.from(corners.buffer) };
}

function glbOf({ text, binary }) {
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + json.length + binary.length);
  return Buffer.concat([header, words(json.length, 0x4e4f534a), json, words(binary.length, 0x004e4942), binary]);
}

test("Chromium gets the checksum of every other binding", async () => {
  const module = `data:text/javascript;base64,${sourceFile("bindings/npm/test/hills.js").toString("base64")}`;
  const checksum = await page.evaluate(
    async (url) => (await import(url)).hillsChecksum(await import("surefoot")),
    module,
  );
  assert.equal(checksum, sourceFile("tests/bits/hills.checksum").toString().trim());
});

test("keys walk the hero up the stairs, and make it jump, crouch, turn and restart", async () => {
  near(await play(2), { x: 0, y: 0.91, z: 2 }, 0.01);
  const yellow = await yellowIn(await screenshot("start"));
  assert.ok(yellow > 0.005 && yellow < 0.1, `the hero covers ${yellow} of the picture`);
  const top = await play(9, "KeyW");
  assert.deepEqual([top.x, top.y, top.doing], [0, 2.91, "on the ground"]);
  const jumping = await play(1, "Space");
  assert.ok(jumping.y > 3.5 && jumping.doing === "in the air");
  await screenshot("jump");
  assert.equal((await play(3, "KeyC")).doing, "crouching");
  near(await play(2, "KeyR"), { x: 0, y: 0.91, z: 2 }, 0.01);
  await play(2, "ArrowLeft");
  assert.ok((await play(2, "KeyW")).x < -1);
});

test("keys count by position, and are let go when the window loses the keyboard", async () => {
  await play(2, "ArrowRight", "KeyR");
  const azerty = (type, key, code) => tools.send("Input.dispatchKeyEvent", { type, key, code });
  await azerty("keyDown", "w", "KeyZ");
  near(await play(1), { z: 2 }, 0.01);
  await azerty("keyDown", "z", "KeyW");
  assert.ok((await play(2)).z < 1);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.deepEqual(await play(2), await play(1));
});

test("a dropped glTF becomes the level", async () => {
  await drop({ "<b>room.glb": glbOf(room()) });
  await messageMatching("<b>room.glb: 6 triangles.");
  near(await play(5, "KeyW"), { y: 0.91, z: -2.59 }, 0.01);
  await screenshot("dropped");

  const { text, binary } = room("data/pi%C3%A8ce%201.bin");
  await drop({ "pièce.gltf": text });
  await messageMatching("pièce.gltf cannot be read. Not dropped with it: pièce 1.bin");
  await drop({ "cut.glb": glbOf(room()).subarray(0, 40) });
  await messageMatching("cut.glb cannot be read");
  near(await play(1), { z: -2.59 }, 0.01);

  await drop({ "pièce.gltf": text, "pièce 1.bin": binary });
  await messageMatching("pièce.gltf: 6 triangles.");
  await page.fill("input[type=number]", "0.5");
  await page.keyboard.press("Enter");
  near(await play(3, "KeyW"), { z: -1.09 }, 0.01);
  assert.deepEqual(troubles, []);
});
