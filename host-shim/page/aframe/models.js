// What each look is made of. Models stand on the origin and face +x.

import { shared, THREE } from "./platform.js";

/** @typedef {import("./platform.js").Foreign} Foreign */
/** @typedef {[number, number, number]} Triple */
/** @typedef {[shape: "box" | "ball" | "cone", color: string, size: Triple, centre: Triple]} Part */

const [BONE, WOOD, STEEL, GOLD, STONE] = ["#e4dcc5", "#7a4e26", "#b9c4cf", "#f2c14e", "#7d8590"];
/** Parts in these colours shine by themselves. */
const [FLAME, EYE, MAGIC, PORTAL] = ["#ffb347", "#ff3b30", "#7fd4ff", "#6dffb0"];

/** @type {(x: number, y: number, apart: number, color: string) => Part[]} */
const eyes = (x, y, apart, color) =>
  [-apart, apart].map((z) => ["ball", color, [0.06, 0.06, 0.06], [x, y, z]]);

/** @type {(color: string, height: number, girth: number, gaze?: string) => Part[]} */
const biped = (color, height, girth, gaze = EYE) => [
  ["box", color, [girth / 3, height * 0.42, girth / 3], [0, height * 0.21, -girth / 4]],
  ["box", color, [girth / 3, height * 0.42, girth / 3], [0, height * 0.21, girth / 4]],
  ["box", color, [girth / 2, height * 0.38, girth], [0, height * 0.6, 0]],
  ["box", color, [girth / 4, height * 0.36, girth / 4], [0.05, height * 0.58, -girth * 0.68]],
  ["box", color, [girth / 4, height * 0.36, girth / 4], [0.05, height * 0.58, girth * 0.68]],
  ["ball", color, [height * 0.2, height * 0.2, height * 0.2], [0, height * 0.9, 0]],
  ...eyes(height * 0.085, height * 0.91, height * 0.04, gaze),
];

/** @type {(color: string, length: number) => Part[]} */
const rod = (color, length) => [
  ["box", WOOD, [0.05, length, 0.05], [0, length / 2, 0]],
  ["ball", color, [0.14, 0.14, 0.14], [0, length, 0]],
];

/** By look; then, for a creator's own looks, by class and by type. @type {Record<string, Part[]>} */
// prettier-ignore
const MODELS = {
  rat: [
    ["ball", "#8a7563", [0.6, 0.34, 0.34], [0, 0.19, 0]],
    ["ball", "#9c8672", [0.3, 0.2, 0.2], [0.34, 0.22, 0]],
    ["box", "#d49a94", [0.45, 0.03, 0.03], [-0.48, 0.12, 0]],
    ...eyes(0.42, 0.29, 0.06, EYE),
  ],
  skeleton: [...biped(BONE, 1.6, 0.4), ["box", STEEL, [0.7, 0.06, 0.03], [0.4, 0.7, 0.27]]],
  archer: [...biped("#6d8f4e", 1.55, 0.38), ["box", WOOD, [0.04, 1, 0.04], [0.3, 1, -0.2]]],
  bomber: [...biped("#b5562e", 1.1, 0.5), ["ball", FLAME, [0.3, 0.3, 0.3], [0.3, 0.6, 0]]],
  warden: [...biped("#5b4a7a", 2.4, 0.9), ["cone", GOLD, [0.4, 0.35, 0.4], [0, 2.5, 0]]],
  golem: biped(STONE, 2, 0.85, MAGIC),
  turret: [
    ["cone", STONE, [0.8, 1, 0.8], [0, 0.5, 0]],
    ["box", STEEL, [0.8, 0.18, 0.18], [0.2, 1, 0]],
  ],
  monster: biped("#a8443c", 1.4, 0.5),
  npc: [
    ["cone", "#3f8f6b", [0.7, 1.5, 0.7], [0, 0.75, 0]],
    ["ball", "#e8b98a", [0.36, 0.36, 0.36], [0, 1.45, 0]],
    ...eyes(0.16, 1.48, 0.07, WOOD),
  ],
  sign: [
    ["box", WOOD, [0.08, 0.9, 0.08], [0, 0.45, 0]],
    ["box", BONE, [0.1, 0.45, 0.75], [0, 1.05, 0]],
  ],
  lever: [["box", STONE, [0.45, 0.2, 0.3], [0, 0.1, 0]], ...rod("#e0405a", 0.9)],
  coin: [["ball", GOLD, [0.05, 0.24, 0.24], [0, 0.12, 0]]],
  potion: [
    ["ball", "#e0405a", [0.26, 0.26, 0.26], [0, 0.13, 0]],
    ["box", BONE, [0.07, 0.14, 0.07], [0, 0.31, 0]],
  ],
  weapon: [
    ["box", STEEL, [0.02, 0.7, 0.08], [0, 0.5, 0]],
    ["box", GOLD, [0.04, 0.04, 0.26], [0, 0.16, 0]],
    ["box", WOOD, [0.04, 0.15, 0.04], [0, 0.07, 0]],
  ],
  bow: [
    ["ball", WOOD, [0.12, 0.9, 0.05], [0.06, 0.45, 0]],
    ["box", BONE, [0.01, 0.86, 0.01], [-0.06, 0.45, 0]],
  ],
  staff: rod(FLAME, 1),
  wand: rod(MAGIC, 0.45),
  shield: [["ball", "#4f7fb8", [0.1, 0.6, 0.5], [0, 0.3, 0]]],
  armour: [
    ["box", STEEL, [0.22, 0.45, 0.36], [0, 0.23, 0]],
    ["box", STEEL, [0.24, 0.12, 0.56], [0, 0.42, 0]],
  ],
  key: [
    ["ball", GOLD, [0.04, 0.16, 0.16], [0, 0.34, 0]],
    ["box", GOLD, [0.04, 0.3, 0.04], [0, 0.15, 0]],
    ["box", GOLD, [0.04, 0.06, 0.1], [0, 0.04, 0.05]],
  ],
  item: [["cone", MAGIC, [0.24, 0.3, 0.24], [0, 0.15, 0]]],
  chest: [
    ["box", WOOD, [0.55, 0.55, 0.8], [0, 0.28, 0]],
    ["box", GOLD, [0.58, 0.06, 0.83], [0, 0.38, 0]],
  ],
  openChest: [
    ["box", WOOD, [0.55, 0.36, 0.8], [0, 0.18, 0]],
    ["box", WOOD, [0.08, 0.55, 0.8], [-0.3, 0.6, 0]],
  ],
  exit: [["cone", PORTAL, [0.9, 0.5, 0.9], [0, 0.25, 0]]],
  warp: [["box", PORTAL, [0.9, 0.03, 0.9], [0, 0.02, 0]]],
  sealedExit: [["cone", STONE, [0.9, 0.5, 0.9], [0, 0.25, 0]]],
  light: [
    ["box", WOOD, [0.06, 1.9, 0.06], [0, 0.95, 0]],
    ["cone", FLAME, [0.18, 0.34, 0.18], [0, 2.05, 0]],
  ],
  arrow: [["box", BONE, [0.6, 0.03, 0.03], [0, 1.2, 0]]],
  fire: [["ball", FLAME, [0.3, 0.3, 0.3], [0, 1.2, 0]]],
  projectile: [["ball", MAGIC, [0.3, 0.16, 0.16], [0, 1.2, 0]]],
};

/** @type {Record<string, Foreign>} */
const shapes = {};
/** @type {Record<string, Foreign>} */
const materials = {};

/** @param {Part} part */
function meshOf([shape, color, size, centre]) {
  const make = {
    box: () => new THREE.BoxGeometry(),
    ball: () => new THREE.SphereGeometry(0.5, 12, 8),
    cone: () => new THREE.ConeGeometry(0.5, 1, 8),
  };
  const shines = [FLAME, EYE, MAGIC, PORTAL].includes(color);
  const Material = shines ? THREE.MeshBasicMaterial : THREE.MeshLambertMaterial;
  shapes[shape] ??= shared(make[shape]());
  materials[color] ??= shared(new Material({ color }));
  const mesh = new THREE.Mesh(shapes[shape], materials[color]);
  mesh.scale.set(...size);
  mesh.position.set(...centre);
  return mesh;
}

/**
 * The model of the first name that has one, or else an empty group.
 * @param {(string | undefined)[]} names
 */
export function modelOf(...names) {
  const name = names.find((name) => name && Object.hasOwn(MODELS, name));
  const parts = name ? MODELS[name] : [];
  const group = new THREE.Group();
  for (const part of parts) group.add(meshOf(part));
  group.userData.height = Math.max(0, ...parts.map(([, , size, at]) => at[1] + size[1] / 2));
  return group;
}
