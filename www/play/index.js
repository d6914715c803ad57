import "../style/play.css";
import { indexedDbStore } from "torchpass";
import { closeDialogs } from "#player/dialog.js";
import { serverConfig } from "../world/config.js";
import { shippedWorld } from "../world/load.js";
import { lastPlayed, notePlayed, shippedChoice } from "../world/shipped.js";
import { handOnMapCampaigns } from "./campaigns/storage.js";
import { Lobby } from "./lobby.js";
import { relayRooms } from "./relay-rooms.js";
import { loadSettings } from "./settings.js";

loadSettings("torchpass.settings.1");

const EMBERDEEP_KEPT =
  "Your Emberdeep campaign is still here. Choose Emberdeep at the top to go on with it.";

/**
 * This tab's shipped world, kept so that play goes on if the server has stopped since.
 * @type {Awaited<ReturnType<typeof shippedWorld>> | undefined}
 */
let fetched;

/** An edited world keeps its name, and so keeps its campaigns. @param {{ name: string }} [world] */
const storeOf = (world) => indexedDbStore(world ? `torchpass:${world.name}` : "torchpass");

/**
 * @param {string} [world] The id of a shipped one. Addresses name it, so that a reload stays in it,
 *   and so does a friend who leaves the room.
 * @returns {import("./site.js").Rooms}
 */
function roomsIn(world) {
  return {
    ...relayRooms(),
    // A link at the end of a sentence takes the punctuation along.
    linked: () => new URLSearchParams(location.search).get("room")?.replace(/[\p{P}\s>]+$/u, ""),
    addressOf(room) {
      const query = String(new URLSearchParams({ ...(world && { world }), ...(room && { room }) }));
      return (
        location.origin + location.pathname + (query && `?${query}`) + (room ? "" : location.hash)
      );
    },
    localAdvice:
      "To let others in, start the server with --host 0.0.0.0 and put this computer's network " +
      "address in the link.",
  };
}

/**
 * The dungeon, for one person: with bots on this device, or with friends in a room.
 * @param {HTMLElement} root
 * @param {import("../main.js").App} app
 */
export async function mount(root, app) {
  const { room, watching } = await serverConfig;
  const isOwnWorld = app.dropped || watching;
  const shipped = app.dropped ? undefined : await shippedChoice;
  const other = shipped?.isServed === false ? (fetched ??= await shippedWorld(shipped)) : undefined;
  root.className = "play";
  const lobby = new Lobby(
    root,
    { ...app, ...other },
    {
      rooms: roomsIn(shipped?.id),
      store: storeOf,
      room: app.dropped ? undefined : room,
      opensOnAutopilot: !isOwnWorld && !other,
      botsSetting: isOwnWorld ? "botsInOwnWorld" : "bots",
    },
  );
  // If the store fails the session says so, and this is tried again on the next visit.
  await handOnMapCampaigns(app, lobby.site).catch(() => {});
  await lobby.open();
  // Release 0.1 opened on Emberdeep, and its players might think their campaign lost.
  if (other && lastPlayed() === null) {
    const saves = await storeOf(app.art)
      .list()
      .catch(() => []);
    if (saves.length > 0) lobby.warn(EMBERDEEP_KEPT);
  }
  if (shipped) notePlayed(shipped);
  return () => {
    closeDialogs();
    return lobby.close();
  };
}
