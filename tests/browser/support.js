// Opens the built page, served by the real server, in a real headless Chromium.

import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { serve } from "torchpass/server";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };

/** Tests wait for conditions, so a long limit costs nothing unless something is wrong. */
export const PATIENCE_MS = 90_000;

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

// Left to itself Chromium calls its vendor at every start, which a closed network makes slow.
export const BROWSER_FLAGS = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The browser that the CHROMIUM variable names, or else the first one on PATH. */
export function findChromium() {
  const chosen = process.env.CHROMIUM;
  if (chosen) {
    if (isExecutable(chosen)) return chosen;
    throw new Error(`CHROMIUM is set to ${chosen}, which is not a program.`);
  }
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = candidates.find(isExecutable);
  if (found) return found;
  throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
}

/** Starts a browser of its own. WebGL needs `--enable-unsafe-swiftshader` among `flags`. */
export function launchBrowser(flags = ["--disable-gpu"]) {
  return chromium.launch({ executablePath: findChromium(), args: [...BROWSER_FLAGS, ...flags] });
}

/** A list that grows with each console error and uncaught exception of `page`. */
export function collectErrors(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
  });
  return errors;
}

/**
 * Opens `path` in a new browser. It starts a server with `serverOptions`, unless `url` names one
 * that is already running. Other options go to Playwright's `newContext`.
 */
export async function openPage({
  path = "/",
  viewport = DESKTOP,
  url,
  serverOptions,
  ...contextOptions
} = {}) {
  const server = url ? undefined : await serve({ port: 0, ...serverOptions });
  const serverUrl = url ?? server.url;
  let browser;
  const close = async () => {
    await browser?.close();
    await server?.close();
  };
  try {
    browser = await launchBrowser();
    const context = await browser.newContext({ viewport, ...contextOptions });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const errors = collectErrors(page);
    await page.goto(new URL(path, serverUrl).href);
    return { page, errors, url: serverUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}
