// A headless Firefox, driven over WebDriver BiDi, which it speaks with no driver in between.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findFirefox } from "../../tools/setup/programs.js";
import { atEnd, temporaryFolder } from "../helpers.js";
import { connect } from "../server/plain-browser.js";
import { startProcess } from "../server/support.js";
import { assertOwnNetwork } from "./network.js";

/** Like Chromium, Firefox offers loopback addresses only to a page that may use the microphone. */
const PREFERENCES = {
  "media.peerconnection.ice.loopback": true,
  "media.peerconnection.ice.obfuscate_host_addresses": false,
  "permissions.default.microphone": 1,
  "network.manage-offline-status": false,
};

/** Opens `url`. The page's `evaluate` takes a function and one argument, as Playwright's does. */
export async function openInFirefox(t, url) {
  assertOwnNetwork();
  const program = findFirefox();
  assert.ok(program, "Firefox is not on PATH. Install it, or set FIREFOX to its path.");
  const profile = temporaryFolder(t);
  const lines = Object.entries(PREFERENCES).map(([key, on]) => `user_pref("${key}", ${on});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"];
  const env = { ...process.env, HOME: profile };
  const browser = await startProcess(t, program, args, /listening on (ws:\S+)\n/, env);
  const { socket, call } = await connect(`${browser.match[1]}/session`);
  atEnd(t, () => socket.terminate());
  await call("session.new", { capabilities: {} });
  const [{ context }] = (await call("browsingContext.getTree", {})).contexts;
  await call("browsingContext.navigate", { context, url, wait: "complete" });
  return {
    async evaluate(run, argument) {
      const expression = `(async () => JSON.stringify([await (${run})(${JSON.stringify(argument)})]))()`;
      const options = { expression, target: { context }, awaitPromise: true };
      const { result, exceptionDetails } = await call("script.evaluate", options);
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return JSON.parse(result.value)[0];
    },
  };
}
