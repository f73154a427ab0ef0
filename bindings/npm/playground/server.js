import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";

/** @import { AddressInfo } from "node:net" */

/** @type {Record<string, string | undefined>} */
const contentTypes = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * Serves pages and scripts to this computer alone.
 * @param {Record<string, string>} folders Each is served under its key, as in /three/build/three.module.js.
 * @param {number} port 0 takes any that is free.
 * @param {Record<string, string>} [headers]
 */
export async function serve(folders, port, headers = {}) {
  /** @param {string} url */
  async function read(url) {
    const [, name, ...path] = decodeURIComponent(new URL(url, "http://localhost").pathname).split("/");
    const file = join(folders[name], ...path);
    const type = contentTypes[extname(file)];
    if (!type || !file.startsWith(join(folders[name], sep))) throw new Error("It is not served");
    return { type, body: await readFile(file) };
  }
  const server = createServer((request, response) => {
    read(request.url ?? "").then(
      ({ type, body }) => response.writeHead(200, { "content-type": type, ...headers }).end(body),
      () => response.writeHead(404).end("Not found"),
    );
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", () => resolve(server)));
  return { server, origin: `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}` };
}
