#!/usr/bin/env node
// Serves the playground, with the three.js that is installed beside this package.
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { serve } from "./server.js";

function findThree() {
  try {
    return fileURLToPath(new URL("..", import.meta.resolve("three")));
  } catch (error) {
    throw new Error("it needs three.js: npm install three", { cause: error });
  }
}

try {
  const { port = "0" } = parseArgs({ options: { port: { type: "string" } } }).values;
  const folders = { surefoot: fileURLToPath(new URL("..", import.meta.url)), three: findThree() };
  const { origin } = await serve(folders, Number(port));
  console.log(`Open ${origin}/surefoot/playground/index.html`);
} catch (error) {
  console.error(`surefoot-playground [--port N]: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
