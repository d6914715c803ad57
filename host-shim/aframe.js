// `torchpass/aframe`: importing it registers the components. A-Frame and Networked-Aframe must be
// loaded first.

import { buttonComponent, labelComponent } from "./page/aframe/board.js";
import { dialogueComponent } from "./page/aframe/dialogue.js";
import { dungeonComponent } from "./page/aframe/dungeon.js";
import { gameComponent } from "./page/aframe/game.js";
import { platform } from "./page/aframe/platform.js";

const { AFRAME, NAF } = platform;
if (!AFRAME || !NAF) {
  throw new Error("Load A-Frame and Networked-Aframe before torchpass/aframe.");
}

AFRAME.registerComponent("torchpass", gameComponent);
AFRAME.registerComponent("torchpass-button", buttonComponent);
AFRAME.registerComponent("torchpass-label", labelComponent);
AFRAME.registerComponent("torchpass-dungeon", dungeonComponent);
AFRAME.registerComponent("torchpass-dialogue", dialogueComponent);
