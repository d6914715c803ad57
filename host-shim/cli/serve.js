// `torchpass serve`

import { parseArgs } from "node:util";
import { serve } from "../server/index.js";
import { UsageError } from "./errors.js";

export const usage = `torchpass serve [PATH] [--port N] [--host H] [--redis URL] [--dedicated]

Serves the game's page and its rooms. PATH is a world folder, a world.toml, a Tiled map or a
.tpworld, and the page reloads it on each save. Without PATH it plays the worlds that come with it.

  --port N               8080 by default, or the next one that is free; 0 takes any
  --host H               the interface to listen on; 0.0.0.0 lets other machines in
  --world PATH           the same as PATH
  --dedicated            run one room, with the server as its owner
  --saves DIR            where --dedicated keeps its campaign (torchpass-saves)
  --password TEXT        what players of --dedicated must give; or set TORCHPASS_PASSWORD
  --redis URL            share rooms with the other processes that use this Redis
  --public-address H:P   where players reach this process, with --redis
  --trust-proxy LIST     proxies whose X-Forwarded-For is believed: loopback, addresses, subnets`;

const FIRST_PORT = 8080;
const PORTS_TO_TRY = 20;
const USUAL_URL = `http://127.0.0.1:${FIRST_PORT}/`;
const ELSEWHERE = `A browser keeps its campaigns by address, so those from ${USUAL_URL} are not at this one.
To bring one over, choose Menu, Campaigns: Export there, and Import a file here.`;

/** @param {string[]} args */
function readOptions(args) {
  const text = /** @type {const} */ ({ type: "string" });
  const { values, positionals } = parseArgs({
    args,
    options: {
      port: text,
      host: text,
      world: text,
      redis: text,
      saves: text,
      password: text,
      "public-address": text,
      "trust-proxy": text,
      dedicated: { type: "boolean" },
    },
    allowPositionals: true,
  });
  const [world, ...more] =
    values.world === undefined ? positionals : [values.world, ...positionals];
  if (more.length > 0) throw new UsageError("Give one world or map.");
  // An empty host, as from an unset shell variable, would listen on every interface.
  const empty = Object.entries({ ...values, world }).find(([, value]) => value === "");
  if (empty) throw new UsageError(`--${empty[0]} needs a value.`);
  const { port, "public-address": publicAddress, "trust-proxy": trustProxy, ...rest } = values;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65_535)) {
    throw new UsageError(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  if (rest.saves && !rest.dedicated) throw new UsageError("--saves needs --dedicated.");
  // Other users of the machine can read a process's arguments, but not its environment.
  const password = rest.password ?? process.env.TORCHPASS_PASSWORD;
  if (password !== undefined && !rest.dedicated) {
    throw new UsageError("A password needs --dedicated.");
  }
  if (publicAddress && !rest.redis) throw new UsageError("--public-address needs --redis.");
  if (publicAddress && (publicAddress.includes("://") || !URL.canParse(`ws://${publicAddress}`))) {
    throw new UsageError(`--public-address takes HOST:PORT, not "${publicAddress}".`);
  }
  return {
    ...rest,
    world,
    password,
    publicAddress,
    trustProxy,
    port: port === undefined ? undefined : Number(port),
  };
}

/** @param {import("../server/index.js").ServeOptions} options */
async function serveOnAFreePort(options) {
  // A dedicated room's link holds the port, so it must not move by itself.
  if (options.port !== undefined || options.dedicated) return serve(options);
  for (let port = FIRST_PORT; ; port++) {
    try {
      return await serve({ ...options, port });
    } catch (error) {
      const isTaken = /** @type {NodeJS.ErrnoException} */ (error).code === "EADDRINUSE";
      if (!isTaken || port >= FIRST_PORT + PORTS_TO_TRY) throw error;
    }
  }
}

/** @param {string[]} args */
export async function run(args) {
  // On stderr, beside the faults, since scripts read the address from the first line of stdout.
  const logRooms = (/** @type {string} */ text) => console.error(new Date().toISOString(), text);
  const server = await serveOnAFreePort({ ...readOptions(args), logRooms });
  // A terminal and npm each pass on Ctrl-C, so the handlers stay until the save is written.
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  console.log(`Torchpass is serving at ${server.url}`);
  if (server.room) console.log(`Its room is ${server.url}?room=${server.room}`);
  else if (server.url !== USUAL_URL) console.log(ELSEWHERE);
  await stopped;
  await server.close();
  return 0;
}
