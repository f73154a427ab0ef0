import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

const page = readFileSync("node_modules/surefoot/README.md", "utf8");
const blocks = [...page.matchAll(/^```js\n([^]*?)^```/gm)].map(([, code]) => code);
const node = (...args) => spawnSync(process.execPath, args, { encoding: "utf8" });

mkdirSync("manual", { recursive: true });
const files = blocks.map((code, index) => {
  writeFileSync(`manual/${index}.js`, code);
  return `manual/${index}.js`;
});

test("the page starts with the first example, and each of its blocks runs", () => {
  assert.equal(blocks[0], readFileSync("node_modules/surefoot/examples/walk.js", "utf8"));
  for (const file of files) {
    const { status, stderr } = node(file);
    assert.equal(status, 0, stderr);
  }
});

test("the installed types accept the page's blocks, and refuse mistakes", () => {
  const mistakes = [
    "new Mover({ movespeed: 1 });",
    'new Mover({ preset: "fast" });',
    'new World().add({ type: "box", radius: 1 });',
    "new Crowd(new World()).characters[0].input.jump = 1;",
    "new World().handle;",
  ];
  const lines = mistakes.map((line) => `// @ts-expect-error\n${line}\n`);
  writeFileSync("manual/mistakes.ts", `import { Crowd, Mover, World } from "surefoot";\n${lines.join("")}`);
  const options = ["--strict", "--checkJs", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  // The first run checks our declarations themselves, which in the second would mean checking all of three.js's too.
  for (const rest of [
    ["--skipDefaultLibCheck", "manual/mistakes.ts"],
    ["--skipLibCheck", ...files],
  ]) {
    const { status, stdout } = node(process.env.SUREFOOT_TSC, ...options, ...rest);
    assert.equal(status, 0, stdout);
  }
});

test("nothing works before init, which says why it fails and can be tried again", () => {
  const { stdout } = node(
    "--input-type=module",
    "-e",
    `import { init, World } from "surefoot";
    try { new World(); } catch (error) { console.log(error.message); }
    await init(new Uint8Array(9)).catch((error) => console.log(error.name));
    await init();
    console.log(new World().surfaceCount);`,
  );
  assert.equal(stdout, "Call `await init()` before anything else\nCompileError\n0\n");
});
