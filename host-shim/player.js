// `torchpass/player`: the dungeon's renderer, HUD, controls and sound. Importing it in a page also
// defines <torchpass-game>.

import { TorchpassGame } from "./player/element.js";

export { mount } from "./player/mount.js";

/** @typedef {import("./player/mount.js").MountOptions} MountOptions */
/** @typedef {import("./player/mount.js").MountedPlayer} MountedPlayer */
/** @typedef {import("./player/mount.js").MenuEntry} MenuEntry */
/** @typedef {import("./player/mount.js").Stop} Stop */
/** @typedef {TorchpassGame} TorchpassGameElement */

// A framework that renders on the server imports this where there is no page.
if (globalThis.customElements && !customElements.get("torchpass-game")) {
  customElements.define("torchpass-game", TorchpassGame);
}
