// `torchpass/art`: the pictures, sprites and sounds in a compiled world. It needs no WebAssembly.

export { readArt } from "./core/art/read.js";
export { worldArt } from "./core/art/simple.js";

/** @typedef {import("./core/art/types.js").Art} Art */
/** @typedef {import("./core/art/types.js").MapArt} MapArt */
/** @typedef {import("./core/art/types.js").Picture} Picture */
/** @typedef {import("./core/art/types.js").Scene} Scene */
/** @typedef {import("./core/art/types.js").Sound} Sound */
/** @typedef {import("./core/art/types.js").Sprite} Sprite */
/** @typedef {import("./core/art/simple.js").WorldArt} WorldArt */
