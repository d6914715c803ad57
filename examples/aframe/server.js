// Networked-Aframe's own server, Open-EasyRTC, and the example's files. It knows nothing of the
// game. The script that ships with Networked-Aframe would listen on every interface.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import express from "express";
import easyrtc from "open-easyrtc";
import { Server as SocketServer } from "socket.io";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const { values: options } = parseArgs({
  options: {
    port: { type: "string", default: "8090" },
    host: { type: "string", default: "127.0.0.1" },
    world: { type: "string", default: here("../../dist/worlds/emberdeep.tpworld") },
  },
});
const world = await readFile(options.world);

const app = express();
app.use(express.static(here("public")));
app.use("/aframe", express.static(here("node_modules/aframe/dist")));
app.use("/networked-aframe", express.static(here("node_modules/networked-aframe/dist")));
// In your own project, these two folders are in node_modules/torchpass.
app.use("/torchpass/host-shim", express.static(here("../../host-shim")));
app.use("/torchpass/dist", express.static(here("../../dist")));
app.get("/world.tpworld", (_request, response) => response.send(world));

const server = createServer(app);
// The next player takes over when the owner is dropped, which by default takes up to 45 s.
const sockets = new SocketServer(server, { pingInterval: 2000, pingTimeout: 10_000 });
// EasyRTC would log a stack trace for each packet on its way to a player who has just left.
easyrtc.setOption("logLevel", "none");
await promisify(easyrtc.listen)(app, sockets, {
  // The wseasyrtc adapter uses no WebRTC, so no STUN server need hear of a player.
  appIceServers: [],
  demosEnable: false,
  roomDefaultEnable: false,
});

await once(server.listen(Number(options.port), options.host), "listening");
console.log(`The A-Frame world is at http://${options.host}:${server.address().port}/`);
