// Real pages of examples/aframe, on Networked-Aframe's own server.

import { fileURLToPath } from "node:url";
import { collectErrors, launchBrowser, newContext } from "../browser/support.js";
import { atEnd } from "../helpers.js";
import { startProcess } from "./support.js";

const SERVER = fileURLToPath(new URL("../../examples/aframe/server.js", import.meta.url));

/** WebGL is drawn in software here, so every pixel costs. */
const SCREEN = { viewport: { width: 320, height: 240 }, deviceScaleFactor: 0.5 };

/** Starts the example, and returns a function that opens a page of it as a new visitor. */
export async function startExample(t, ...args) {
  const command = [SERVER, "--port", "0", ...args];
  const { match } = await startProcess(t, process.execPath, command, /at (http\S+)\n/);
  const browser = await launchBrowser(["--enable-unsafe-swiftshader"]);
  atEnd(t, () => browser.close());
  return async function visit(path, name, context, { asOnPlainHttp = false } = {}) {
    context ??= await newContext(browser, SCREEN);
    const page = await context.newPage();
    if (asOnPlainHttp) await page.addInitScript(() => delete Crypto.prototype.subtle);
    const errors = collectErrors(page);
    page.on("request", (request) => {
      const url = request.url();
      if (/^https?:/.test(url) && !url.startsWith(match[1])) errors.push(`fetched ${url}`);
    });
    await page.goto(`${match[1]}${path}?name=${encodeURIComponent(name)}`);
    const view = () =>
      page.evaluate(() => document.querySelector("#game").components?.torchpass?.view);
    return { page, context, errors, view };
  };
}
