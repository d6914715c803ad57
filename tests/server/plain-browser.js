// A Chromium that treats background tabs as a user's does. Playwright makes every page that it
// drives believe it is in front, so this one is driven over the bare DevTools protocol.

import { once } from "node:events";
import { WebSocket } from "ws";
import { launchOptions } from "../browser/support.js";
import { atEnd, temporaryFolder } from "../helpers.js";
import { startProcess } from "./support.js";

/** Calls over a WebSocket, which DevTools and WebDriver BiDi frame alike. */
export async function connect(address) {
  const socket = new WebSocket(address);
  await once(socket, "open");
  socket.on("message", (text) => {
    const answer = JSON.parse(text);
    socket.emit(`answer ${answer.id}`, answer);
  });
  let lastId = 0;
  async function call(method, params, sessionId) {
    socket.send(JSON.stringify({ id: ++lastId, method, params, sessionId }));
    const [{ result, error, message }] = await once(socket, `answer ${lastId}`);
    if (error) throw new Error(`${method}: ${message ?? error.message}`);
    return result;
  }
  return { socket, call };
}

export async function openPlainTab(t, url) {
  const { executablePath, args } = launchOptions(["--headless", "--no-sandbox", "--disable-gpu"]);
  args.push("--remote-debugging-port=0", `--user-data-dir=${temporaryFolder(t)}`);
  const browser = await startProcess(t, executablePath, args, /listening on (ws:\S+)\n/);
  const { socket, call } = await connect(browser.match[1]);
  atEnd(t, () => {
    socket.terminate();
    return browser.stop("SIGTERM");
  });
  const { targetId } = await call("Target.createTarget", { url });
  const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
  const setState = (state) => call("Page.setWebLifecycleState", { state }, sessionId);
  return {
    async evaluate(expression) {
      const request = { expression, returnByValue: true, awaitPromise: true };
      return (await call("Runtime.evaluate", request, sessionId)).result.value;
    },
    async press(key, code) {
      for (const type of ["keyDown", "keyUp"]) {
        await call("Input.dispatchKeyEvent", { type, key, code }, sessionId);
      }
    },
    hide: () => call("Target.createTarget", { url: "about:blank" }),
    show: () => call("Target.activateTarget", { targetId }),
    freeze: () => setState("frozen"),
    thaw: () => setState("active"),
  };
}
