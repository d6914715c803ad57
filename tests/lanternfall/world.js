// The shipped world, compiled from its source.

import { fileURLToPath } from "node:url";
import { compilePath } from "../../host-shim/node/disk.js";

export const WORLD = await compilePath(
  fileURLToPath(new URL("../../worlds/lanternfall", import.meta.url)),
);
