import "torchpass/aframe";
import { playerName } from "./player.js";

const name = playerName();
const game = document.querySelector("#game");
game.setAttribute("torchpass", { behaviour: "party", name, profile: name });

// Visitors arrive side by side, and not inside one another.
const place = { x: Math.random() * 3 - 1.5, y: 1.6, z: Math.random() };
document.querySelector("#rig").setAttribute("position", place);
