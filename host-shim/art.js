// `torchpass/art`: the pictures, sprites and sounds in a compiled world. It needs no WebAssembly.

export { readArt } from "./art/read.js";
export { worldArt } from "./art/simple.js";

/** @typedef {import("./art/types.js").Art} Art */
/** @typedef {import("./art/types.js").MapArt} MapArt */
/** @typedef {import("./art/types.js").Picture} Picture */
/** @typedef {import("./art/types.js").Scene} Scene */
/** @typedef {import("./art/types.js").Sound} Sound */
/** @typedef {import("./art/types.js").Sprite} Sprite */
/** @typedef {import("./art/simple.js").WorldArt} WorldArt */
