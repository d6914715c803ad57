import "../style/play.css";
import { closeDialogs } from "#player/dialog.js";
import { serverConfig } from "../world/config.js";
import { Lobby } from "./lobby.js";

/**
 * The dungeon, for one person: with bots on this device, or with friends in a room.
 * @param {HTMLElement} root
 * @param {import("../main.js").App} app
 */
export async function mount(root, app) {
  root.className = "play";
  const lobby = new Lobby(root, app, await serverConfig);
  await lobby.open();
  return () => {
    closeDialogs();
    return lobby.close();
  };
}
