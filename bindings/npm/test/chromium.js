import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { chromium } from "playwright-core";

/** Starts, headless, the browser that SUREFOOT_CHROMIUM names, or else the chromium on PATH. */
export function launchChromium() {
  const name = process.env.SUREFOOT_CHROMIUM ?? "chromium";
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
  if (!executablePath) throw new Error(`There is no ${name} on PATH`);
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  const softwareDrawing = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
  return chromium.launch({ executablePath, args: ["--no-first-run", ...quiet, ...softwareDrawing] });
}
