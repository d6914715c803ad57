// Opens the built page, served by the real server, in a real headless Chromium.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { serve } from "torchpass/server";
import { BROWSER_FLAGS, findChromium } from "../../tools/setup/programs.js";
import { PATIENCE_MS } from "../helpers.js";

const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };

/** The program and flags that start Chromium, as Playwright takes them. */
export function launchOptions(flags = ["--disable-gpu"]) {
  const executablePath = findChromium();
  assert.ok(executablePath, "Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  return { executablePath, args: [...BROWSER_FLAGS, ...flags] };
}

/** Starts a browser of its own. WebGL needs `--enable-unsafe-swiftshader` among `flags`. */
export function launchBrowser(flags) {
  return chromium.launch(launchOptions(flags));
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
