import "../style/play.css";
import { indexedDbStore } from "torchpass";
import { closeDialogs } from "#player/dialog.js";
import { serverConfig } from "../world/config.js";
import { handOnMapCampaigns } from "./campaigns/storage.js";
import { Lobby } from "./lobby.js";
import { relayRooms } from "./relay-rooms.js";
import { loadSettings } from "./settings.js";

loadSettings("torchpass.settings.1");

/** @type {import("./site.js").Rooms} */
const rooms = {
  ...relayRooms(),
  // A link at the end of a sentence takes the punctuation along.
  linked: () => new URLSearchParams(location.search).get("room")?.replace(/[\p{P}\s>]+$/u, ""),
  addressOf(room) {
    const rest = room ? `?${new URLSearchParams({ room })}` : location.hash;
    return location.origin + location.pathname + rest;
  },
  localAdvice:
    "To let others in, start the server with --host 0.0.0.0 and put this computer's network " +
    "address in the link.",
};

/**
 * The dungeon, for one person: with bots on this device, or with friends in a room.
 * @param {HTMLElement} root
 * @param {import("../main.js").App} app
 */
export async function mount(root, app) {
  const { room, watching } = await serverConfig;
  const isOwnWorld = app.dropped || watching;
  root.className = "play";
  const lobby = new Lobby(root, app, {
    rooms,
    // An edited world keeps its name, and so keeps its campaigns.
    store: (art) => indexedDbStore(art ? `torchpass:${art.name}` : "torchpass"),
    room: app.dropped ? undefined : room,
    opensOnAutopilot: !isOwnWorld,
    botsSetting: isOwnWorld ? "botsInOwnWorld" : "bots",
  });
  // If the store fails the session says so, and this is tried again on the next visit.
  await handOnMapCampaigns(app, lobby.site).catch(() => {});
  await lobby.open();
  return () => {
    closeDialogs();
    return lobby.close();
  };
}
