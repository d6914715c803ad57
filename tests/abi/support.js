// The built module with no shim in between.

import { readFileSync } from "node:fs";

export const readProjectFile = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

const module = new WebAssembly.Module(readProjectFile("dist/torchpass.wasm"));

export const OPTIONS = {
  behaviour: "party",
  me: 1,
  owner: 1,
  players: [{ netId: 1, name: "Ada" }],
};

export function record(kind, payload) {
  const header = Buffer.from([0, 0, 0, 0, kind]);
  header.writeUInt32LE(payload.length + 1);
  return Buffer.concat([header, payload]);
}

export function instantiate() {
  const { exports } = new WebAssembly.Instance(module);
  return {
    exports,
    /** Returns the input's length, which the next call takes. */
    write(input) {
      const address = exports.inbox(input.length);
      new Uint8Array(exports.memory.buffer).set(input, address);
      return input.length;
    },
    read: (result) =>
      Buffer.from(new Uint8Array(exports.memory.buffer, exports.outbox(), Math.abs(result))),
  };
}

export function startInput(options = OPTIONS, ...more) {
  const json = Buffer.from(JSON.stringify(options));
  return Buffer.concat([record(1, json), record(2, Buffer.from("seed")), ...more]);
}
