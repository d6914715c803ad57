import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { loadModule, Peer } from "torchpass";
import { standIn } from "./stand-in.js";
import { ownerOfParty } from "./support.js";

const url = new URL(import.meta.resolve("torchpass/torchpass.wasm"));
const bytes = readFileSync(url);

test("the module loads from the package, a URL, a string, bytes or a Response", async () => {
  const padded = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
  for (const source of [
    undefined,
    url,
    url.href,
    fileURLToPath(url),
    padded,
    new Uint8Array(bytes).buffer,
    new Response(bytes),
  ]) {
    const peer = new Peer(await loadModule(source));
    peer.start(ownerOfParty(), 0);
    assert.equal(peer.view().role, "owner");
  }
});

test("a source that holds no module is refused with its cause", async () => {
  await assert.rejects(loadModule(new URL("missing.wasm", url)), /missing\.wasm.*no such file/);
  await assert.rejects(loadModule(new Response("", { status: 404 })), /answered 404/);
  await assert.rejects(loadModule(Buffer.from("<!doctype html>")), /cannot compile/);
  await assert.rejects(loadModule("missing.wasm"), /missing\.wasm.*no such file/);
  await assert.rejects(loadModule(7), /must be an address, bytes or a Response/);
});

test("a module that does not keep the ABI is refused with what it lacks", async () => {
  const peerOf = async (bodies) => new Peer(await loadModule(standIn(bodies)));
  await assert.rejects(peerOf({ on_tick: null }), /does not export on_tick/);
  await assert.rejects(peerOf({ abi_version: "(i32.const 2)" }), /ABI version 2/);
  assert.throws(() => new Peer(loadModule()), /await loadModule.*not a Promise/);
});
