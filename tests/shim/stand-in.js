// Modules that misbehave in ways that the real one cannot be made to.

import binaryen from "binaryen";
import { crc32 } from "node:zlib";

const PARAMETERS = {
  abi_version: "",
  inbox: "i32",
  outbox: "",
  panic_text: "",
  inspect: "",
  tiles: "i32",
  view: "f64",
  on_tick: "f64",
  on_destroy: "f64",
  start: "f64 i32",
  on_player_joined: "f64 i32",
  on_player_left: "f64 i32",
  on_owner_change: "f64 i32",
  on_action: "f64 i32",
  on_message: "f64 i32 i32",
};

export const FOR_EVER = "(loop $again (br $again))";

/** A module whose outbox holds `outbox`, and whose exports return 0 unless given another body. */
export function standIn(bodies = {}, outbox = []) {
  const all = {
    abi_version: "(i32.const 1)",
    inbox: "(i32.const 4096)",
    outbox: "(global.get $outbox)",
    ...bodies,
  };
  const functions = Object.entries(PARAMETERS)
    .filter(([name]) => all[name] !== null)
    .map(([name, parameters]) => {
      const body = all[name] ?? "(i32.const 0)";
      return `(func (export "${name}") (param ${parameters}) (result i32) ${body})`;
    });
  const data = Buffer.from(outbox).toString("hex").replace(/../g, "\\$&");
  const module = binaryen.parseText(`(module
    (memory (export "memory") 1 1024)
    (global $outbox (mut i32) (i32.const 0))
    (data (i32.const 0) "${data}")
    ${functions.join("\n")})`);
  return module.emitBinary();
}

export function record(kind, payload) {
  const header = Buffer.from([0, 0, 0, 0, kind]);
  header.writeUInt32LE(1 + payload.length);
  return Buffer.concat([header, Buffer.from(payload)]);
}

/** A recording's records without the last, read as docs/recordings.md describes them. */
export function recordsOf(file) {
  const bytes = Buffer.from(file);
  const records = [];
  for (let at = 8; at < bytes.length; at += 4 + bytes.readUInt32LE(at)) {
    const payload = bytes.subarray(at + 5, at + 4 + bytes.readUInt32LE(at));
    records.push({ kind: bytes[at + 4], payload });
  }
  return records.slice(0, -1);
}

/** A recording of these records, with a right checksum. */
export function fileOf(records) {
  const parts = records.map(({ kind, payload }) => record(kind, payload));
  const body = Buffer.concat([Buffer.from("TPRC\x01\0\0\0"), ...parts]);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(body));
  return Buffer.concat([body, record(6, checksum)]);
}

export const withModule = (file, module) =>
  fileOf([{ kind: 1, payload: module }, ...recordsOf(file).slice(1)]);
