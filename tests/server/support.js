// Real servers, in this process or in one of their own, and players for them.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { joinRoom, openRoom } from "torchpass/rooms";
import { serve } from "torchpass/server";
import { atEnd, COMMAND, until } from "../helpers.js";

export async function startServer(t, options) {
  const logged = [];
  const server = await serve({ port: 0, log: (text) => logged.push(text), ...options });
  atEnd(t, () => server.close());
  return { ...server, logged };
}

/** Starts a program, and resolves once its output matches `ready`. */
export async function startProcess(t, program, args, ready, env) {
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const stop = async (signal) => {
    child.kill(signal);
    return (await ended)[0];
  };
  const signal = (name) => child.kill(name);
  atEnd(t, () => stop("SIGKILL"));
  const failed = ended.then(() => Promise.reject(new Error(`${program} ended: ${output}`)));
  const started = until(() => ready.exec(output) ?? child.exitCode !== null, `${program} to start`);
  await Promise.race([started, failed]);
  return { match: ready.exec(output) ?? (await failed), output: () => output, stop, signal };
}

/** Runs `torchpass serve` as a user would. */
export async function startServeCommand(t, ...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const ready = args.includes("--dedicated") ? /is (http\S+)\?room=(\w+)\n/ : /at (http\S+)\n/;
  const command = [COMMAND, "serve", ...port, ...args];
  const started = await startProcess(t, process.execPath, command, ready);
  return { ...started, url: started.match[1], room: started.match[2] };
}

export const secretOf = (name) => `the secret that ${name} keeps`;

/** A request to the server, as a modified client would make it. */
export function post(server, path, body, more) {
  const headers = { "content-type": "application/json", ...more };
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return fetch(new URL(path, server.url), { method: "POST", headers, body: text });
}

/** Joins the room `id`, or opens one. */
export async function enter(t, server, name, { id, ...options } = {}) {
  const visitor = { server: server.url, name, secret: secretOf(name), ...options };
  const transport = await (id
    ? joinRoom({ id, ...visitor })
    : openRoom({ behaviour: "party", ...visitor }));
  atEnd(t, () => transport.close());
  return transport;
}

/** Everything that `transport` hears, as `[handler, ...arguments]`, with bytes as arrays. */
export function overhear(transport) {
  const heard = [];
  const names = ["joined", "left", "ownerChanged", "message", "closed", "reset"];
  const plain = (value) => (value instanceof Uint8Array ? [...value] : value);
  const note = (name) => [name, (...args) => heard.push([name, ...args.map(plain)])];
  transport.listen(Object.fromEntries(names.map(note)));
  return heard;
}

/** A TCP proxy in front of `server`, which stands for one player's own network. */
export async function flakyNetwork(t, server) {
  const target = new URL(server.url);
  const pairs = new Set();
  const proxy = createServer((near) => {
    const pair = { near, far: connect(target.port, target.hostname) };
    pairs.add(pair);
    near.pipe(pair.far).pipe(near);
    for (const socket of [near, pair.far]) socket.on("error", () => {});
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const eachPair = (act) => () => pairs.forEach(act);
  const cut = eachPair(({ near, far }) => [near, far].forEach((socket) => socket.destroy()));
  const silence = ({ near, far }) => [near, far].forEach((socket) => socket.unpipe());
  atEnd(t, () => {
    proxy.close();
    cut();
  });
  return {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    cut,
    /** Holds all traffic on the open connections, until `resume`. */
    stall: eachPair(silence),
    resume: eachPair(({ near, far }) => near.pipe(far).pipe(near)),
    /** The player sees the connection end, and the server does not. */
    cutUnnoticed: eachPair((pair) => {
      silence(pair);
      pair.near.destroy();
    }),
  };
}
