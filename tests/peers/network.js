// A network that has only loopback, and browsers and signalling inside it. WebRTC announces itself
// on every interface that it finds, and Trystero's defaults are public servers: from here, nothing
// can leave the machine.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { chromium } from "playwright-core";
import { serve } from "torchpass/server";
import { launchOptions, newContext } from "../browser/support.js";
import { atEnd } from "../helpers.js";

const INSIDE = "TORCHPASS_OWN_NETWORK";

/**
 * Call it before any test is declared. It runs this program again in a network namespace of its
 * own, and exits as that does. Inside, it returns false. Where no namespace can be made, it returns
 * the reason to skip the tests.
 */
export function ownNetwork() {
  if (process.env[INSIDE]) return false;
  // A user who is not root may make a network inside a user namespace.
  const flags = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];
  const unshare = (command, options) =>
    spawnSync(
      "unshare",
      [...flags, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...command],
      options,
    );
  const trial = unshare(["true"], { encoding: "utf8" });
  if (trial.status !== 0) {
    const cause = trial.error?.message ?? trial.stderr.trim();
    return `it needs a network namespace, which this user cannot make here (${cause})`;
  }
  const program = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const env = { ...process.env, [INSIDE]: "1" };
  process.exit(unshare(program, { stdio: "inherit", env }).status ?? 1);
}

/** Whatever starts a browser calls this first. */
export function assertOwnNetwork() {
  assert.ok(process.env[INSIDE], "call ownNetwork() first");
  assert.deepEqual(Object.keys(networkInterfaces()), ["lo"]);
}

/** A real server, whose `url` is what `signal` takes. */
export async function startSignalling(t, options) {
  const server = await serve({ port: 0, ...options });
  atEnd(t, () => server.close());
  return server;
}

/**
 * Starts Chromium in a process of its own. Each `newPage` is another person, with storage of its
 * own, and `kill` is SIGKILL.
 */
export async function launchChromium(t) {
  assertOwnNetwork();
  const options = launchOptions(["--disable-gpu", "--allow-loopback-in-peer-connection"]);
  const server = await chromium.launchServer({ ...options, host: "127.0.0.1" });
  atEnd(t, () => server.kill());
  const browser = await chromium.connect(server.wsEndpoint());
  return {
    kill: () => server.kill(),
    /** Stops every process of the browser as closing a laptop does. Gives what wakes it. */
    suspend() {
      const group = -server.process().pid;
      process.kill(group, "SIGSTOP");
      return () => process.kill(group, "SIGCONT");
    },
    async newPage(contextOptions) {
      // Chromium offers loopback addresses only to a page that may use the microphone.
      const context = await newContext(browser, { permissions: ["microphone"], ...contextOptions });
      return context.newPage();
    },
  };
}
