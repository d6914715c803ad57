// `torchpass/node`: what needs Node, kept apart so that a page never bundles it.

export { fileStore } from "./node/file-store.js";
