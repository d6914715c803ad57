// A bare page that imports the package's own files, and ways to read what it draws.

import { once } from "node:events";
import { fileURLToPath } from "node:url";
import express from "express";
import { atEnd } from "../helpers.js";
import { openPage } from "./support.js";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const PAGE = `<!doctype html><link rel="icon" href="data:,">
  <body style="margin: 0"><div id="game" style="width: 100vw; height: 100vh"></div>
  <script type="module">
    globalThis.ready = import("/tests/art-in-page.js").then((all) => Object.assign(globalThis, all));
  </script>`;

/** Opens the page. `share(bytes)` gives an address from which it can fetch them. */
export async function openBarePage(viewport = { width: 640, height: 480 }) {
  const shared = [];
  const app = express()
    .get("/", (_, response) => response.send(PAGE))
    .get("/shared/:index", ({ params }, response) => response.send(shared[params.index]))
    .use("/tests", express.static(inProject("tests/browser")))
    .use("/host-shim", express.static(inProject("host-shim")))
    .use("/dist", express.static(inProject("dist")));
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const opened = await openPage({ url, viewport, everyFrame: true });
  await opened.page.evaluate(() => globalThis.ready);
  return {
    ...opened,
    share: (bytes) => `/shared/${shared.push(Buffer.from(bytes)) - 1}`,
    /** Calls a function of art-in-page.js. */
    call: (name, ...args) =>
      opened.page.evaluate(([name, args]) => globalThis[name](...args), [name, args]),
    async close() {
      await opened.close();
      server.close();
    },
  };
}

export async function barePage(t, viewport) {
  const opened = await openBarePage(viewport);
  atEnd(t, opened.close);
  return opened;
}
