// A file server as plain as any that a creator may use, and sites exported to it.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { atEnd, COMMAND } from "../helpers.js";

/** It has never heard of WebAssembly, and calls that text. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves `folder` until the test ends. `served` grows with each `{ path, bytes }` that it gives. */
export async function hostFiles(t, folder, headers = {}) {
  const served = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const path = pathname.replace(/\/$/, "/index.html");
    const bytes = await readFile(join(folder, path)).catch(() => undefined);
    if (!bytes) return void response.writeHead(404).end();
    served.push({ path: request.url, bytes });
    const type = TYPES[extname(path)] ?? "text/plain";
    response.writeHead(200, { "content-type": type, ...headers }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  return { url: `http://127.0.0.1:${server.address().port}/`, served };
}

/** Runs the command line in `folder`, and fails if that does. */
export function torchpassIn(folder, ...args) {
  return promisify(execFile)(process.execPath, [COMMAND, ...args], { cwd: folder });
}
