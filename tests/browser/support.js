// Opens the built page, served by the real server, in a real headless Chromium.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { serve } from "torchpass/server";
import { BROWSER_FLAGS, findChromium } from "../../tools/setup/programs.js";
import { PATIENCE_MS } from "../helpers.js";

const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };

/**
 * Chromium loads its address bar's popups as pages, for each context, at over a second of processor
 * time. The flag replaces Playwright's own, so the rest are those of its list that tests rely on.
 */
const UNWANTED_FEATURES = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "ThirdPartyStoragePartitioning",
];

/** The program and flags that start Chromium, as Playwright takes them. */
export function launchOptions(flags = ["--disable-gpu"]) {
  const executablePath = findChromium();
  assert.ok(executablePath, "Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  const features = `--disable-features=${UNWANTED_FEATURES.join(",")}`;
  return { executablePath, args: [...BROWSER_FLAGS, features, ...flags] };
}

/** Runs in a page. Drawing in software is most of a test's cost, so frames come 20 to a second. */
function drawLessOften() {
  const FRAME_MS = 50;
  const { requestAnimationFrame, setTimeout } = window;
  const waiting = new Map();
  let lastId = 0;
  let lastFrameMs = 0;
  let isScheduled = false;
  function frame(nowMs) {
    [lastFrameMs, isScheduled] = [nowMs, false];
    for (const [id, callback] of [...waiting]) {
      try {
        if (waiting.delete(id)) callback(nowMs);
      } catch (error) {
        reportError(error);
      }
    }
  }
  window.requestAnimationFrame = (callback) => {
    const delayMs = lastFrameMs + FRAME_MS - performance.now();
    if (!isScheduled) setTimeout(() => requestAnimationFrame(frame), delayMs);
    isScheduled = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}

/** Another person's browser profile. `options` are Playwright's, and `everyFrame`. */
export async function newContext(browser, { everyFrame = false, ...options } = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE_MS);
  if (!everyFrame) await context.addInitScript(drawLessOften);
  return context;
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
 * that is already running. Other options go to `newContext`.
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
    const context = await newContext(browser, { viewport, ...contextOptions });
    const page = await context.newPage();
    const errors = collectErrors(page);
    await page.goto(new URL(path, serverUrl).href);
    return { page, errors, url: serverUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}
