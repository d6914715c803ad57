import { Peer } from "torchpass";
import { readArt } from "torchpass/art";
import { compileWorld } from "torchpass/authoring";
import { readWorldFiles } from "./files.js";

/** @typedef {Pick<import("../main.js").App, "world" | "art">} World */

/**
 * The server's world. A plain file server may have none, and then the dungeon is generated.
 * @returns {Promise<World>}
 */
export async function servedWorld() {
  const response = await fetch("world.tpworld", { cache: "no-store" });
  if (response.status === 404) return { world: undefined, art: undefined };
  if (!response.ok) throw new Error(await response.text());
  return withArt(new Uint8Array(await response.arrayBuffer()));
}

/**
 * @param {import("./shipped.js").ShippedWorld} shipped
 * @returns {Promise<World>}
 */
export async function shippedWorld({ id, name }) {
  const response = await fetch(`worlds/${id}.tpworld`, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return withArt(new Uint8Array(await response.arrayBuffer()));
}

/**
 * @param {Uint8Array | undefined} world
 * @returns {Promise<World>}
 */
export async function withArt(world) {
  return { world, art: world && readArt(world) };
}

/**
 * Compiles a creator's files, or takes the compiled world that came alone.
 * @param {import("./files.js").Files} files
 * @param {WebAssembly.Module} module
 * @returns {Promise<World & { warnings: string[] }>}
 */
export async function worldFromFiles(files, module) {
  const contents = await readWorldFiles(files);
  const [[path, first]] = contents;
  const { bytes, report } =
    contents.size === 1 && /\.tpworld$/i.test(path)
      ? { bytes: first, report: { warnings: [] } }
      : await compileWorld(contents);
  return { ...(await triedWorld(bytes, module)), warnings: report.warnings };
}

/**
 * Makes a trial start, so that a world the module refuses leaves the running game alone.
 * @param {Uint8Array} bytes
 * @param {WebAssembly.Module} module
 */
export function triedWorld(bytes, module) {
  const players = [{ netId: 1, name: "Trial" }];
  new Peer(module).start({ behaviour: "dungeon", me: 1, owner: 1, players, world: bytes }, 0);
  return withArt(bytes);
}
