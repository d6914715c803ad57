// Compiled against the installed package. Each expected error shows that a type is not `any`.

import { join, loadModule, MemoryRoom, openRecording, Peer, TrapError } from "torchpass";
import type { Action, Effect, Store, Transport, View } from "torchpass";
import { compileWorld, worldArt } from "torchpass/authoring";
import { readArt, worldArt as simpleArt } from "torchpass/art";
import { loadInspector } from "torchpass/inspect";
import { fileStore } from "torchpass/node";
import { mount } from "torchpass/player";
import type { TorchpassGameElement } from "torchpass/player";
import { joinPeerRoom } from "torchpass/peers";
import { openRoom } from "torchpass/rooms";
import { serve } from "torchpass/server";

const { url } = await serve({ port: 0 });
const remote: Transport = await openRoom({ server: url, name: "A", behaviour: "dungeon" });
const local: Transport = new MemoryRoom({ loss: 0.1 }).connect({ name: "A" });
const store: Store = fileStore("saves");
const { bytes: world } = await compileWorld(new Map());

for (const tileset of (await worldArt(world)).levels[0]?.tilesets ?? []) {
  if (tileset.image) new Blob([tileset.image]);
}

const session = await join({ transport: remote, store, world, record: true });
const action: Action = { type: "pickUp", entity: 3, hand: "left" };
session.act(action);
session.act({ type: "give", entity: 3, index: 0 });
session.act({ type: "give", entity: 3, hand: "right" });
session.on("event", (event) => {
  if (event.name === "chat") event.data.text.toUpperCase();
  // @ts-expect-error A wave has no text.
  if (event.name === "wave") event.data.text;
});
session.on("error", (error) => error instanceof TrapError && error.panicText.length);
const view: View = session.view();
view.entities?.map((entity) => entity.x + entity.y);
(await loadInspector()).state(session.inspect());
(await openRecording(await session.recording())).view(0)?.party.length;

const peer = new Peer(await loadModule());
const effects: Effect[] = peer.start({ behaviour: "party", me: 1, owner: null, players: [] }, 0);
for (const effect of effects) {
  if (effect.type === "send") local.send(effect.to, effect.bytes, effect.reliable);
}

const player = await mount(document.body, { world: "a.tpworld", transport: local, hud: false });
player.session.act(action);
await player.destroy();
document.querySelector<TorchpassGameElement>("torchpass-game")?.player?.session.view().party.length;

// @ts-expect-error A world is bytes or an address.
await mount(document.body, { world: 5 });
// @ts-expect-error There is no such action.
session.act({ type: "dance" });
// @ts-expect-error A player has only two hands.
session.act({ type: "drop", hand: "third" });
// @ts-expect-error Nothing says which item.
session.act({ type: "give", entity: 3 });
// @ts-expect-error The party game has no `me`.
view.me.x;
// @ts-expect-error The time is missing.
peer.onTick();
// @ts-expect-error There is no such behaviour.
await join({ transport: local, behaviour: "chess" });
// @ts-expect-error A store needs a folder.
fileStore(5);
(await joinPeerRoom({ name: "B", code: "K7QM-2XWD-9HTB", ice: [] })) satisfies Transport;
// @ts-expect-error Nothing says which room.
await joinPeerRoom({ name: "B" });

const music = readArt(new Uint8Array()).levels[0].music;
const tileset = (await simpleArt(new Uint8Array())).levels[0]?.tilesets[0];
if (music && tileset?.image) new Blob([music.file, tileset.image]);
