// `torchpass/player`: the dungeon's renderer, HUD, controls and sound. Importing it in a page also
// defines <torchpass-game>.

import { TorchpassGame } from "./page/player/element.js";

export { mount } from "./page/player/mount.js";

/** @typedef {import("./page/player/mount.js").MountOptions} MountOptions */
/** @typedef {import("./page/player/mount.js").MountedPlayer} MountedPlayer */
/** @typedef {import("./page/player/mount.js").MenuEntry} MenuEntry */
/** @typedef {import("./page/player/mount.js").Stop} Stop */
/** @typedef {TorchpassGame} TorchpassGameElement */

// A framework that renders on the server imports this where there is no page.
if (globalThis.customElements && !customElements.get("torchpass-game")) {
  customElements.define("torchpass-game", TorchpassGame);
}
