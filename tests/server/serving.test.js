import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { get } from "node:http";
import { test } from "node:test";
import { COMMAND, until } from "../helpers.js";
import { enter, startProcess, startServeCommand, startServer } from "./support.js";

const built = (path) => readFile(new URL(`../../dist/${path}`, import.meta.url));
const body = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

/** `fetch` would tidy the path before it was sent. */
async function statusOf(server, path) {
  const [response] = await once(get(server.url, { path }), "response");
  response.resume();
  return response.statusCode;
}

function runServe(...args) {
  return spawnSync(process.execPath, [COMMAND, "serve", ...args], { encoding: "utf8" });
}

test("torchpass serve gives the page and the shipped world, on loopback", async (t) => {
  const server = await startServeCommand(t);
  assert.equal(new URL(server.url).hostname, "127.0.0.1");
  assert.deepEqual(await body(server.url), await built("www/index.html"));
  const world = await built("worlds/emberdeep.tpworld");
  assert.deepEqual(await body(`${server.url}world.tpworld`), world);
  const other = "worlds/lanternfall.tpworld";
  assert.deepEqual(await body(server.url + other), await built(other));
  const config = JSON.parse(await body(`${server.url}config.json`));
  assert.deepEqual(config, { dedicated: false, watching: false });
});

test("no file outside the page is served", async (t) => {
  const server = await startServer(t);
  const paths = ["/package.json", "/../../package.json", "/%2e%2e/%2e%2e/package.json"];
  for (const path of [...paths, "/..%2f..%2fpackage.json", "/../torchpass.wasm", "/%00", "/%"]) {
    assert.equal(await statusOf(server, path), 404, path);
  }
});

test("Ctrl-C tells the players and exits with 0", async (t) => {
  const server = await startServeCommand(t);
  const ada = await enter(t, server, "Ada");
  assert.equal(await server.stop("SIGINT"), 0);
  await until(() => ada.status === "gone");
});

test("wrong usage exits with 2, and names the option", () => {
  const cases = [
    [["--port", "http"], /--port takes a number/],
    [["--port", "65536"], /--port takes a number/],
    [["--host", ""], /--host needs a value/],
    [["--saves", "here"], /--saves needs --dedicated/],
    [["--public-address", "node1:80"], /--public-address needs --redis/],
    [["--prot", "1"], /--prot/],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = runServe(...args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("a port that is in use exits with 1, in one line", async (t) => {
  const { port } = new URL((await startServer(t)).url);
  const { status, stderr } = runServe("--port", port);
  assert.equal(status, 1);
  assert.equal(stderr, `torchpass serve: Port ${port} is in use. Choose another with --port.\n`);
});

test("closing one of two servers in a process leaves the other serving", async (t) => {
  const [first, second] = [await startServer(t), await startServer(t)];
  const ada = await enter(t, second, "Ada");
  await first.close();
  assert.equal((await enter(t, second, "Bo", { id: ada.id })).owner, ada.me);
});

test("on another address than the usual, it says where a browser's campaigns are", async (t) => {
  const advice = /campaigns by address, so those from http:\/\/127\.0\.0\.1:8080\/ .*\n.*Export/;
  await startProcess(t, process.execPath, [COMMAND, "serve", "--port", "0"], advice);
});
