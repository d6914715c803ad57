/** Art pixels along one side of a tile. */
export const TILE = 16;

/**
 * One letter for each colour in the sprites. A capital is the darker of a pair, and "." is clear.
 * @type {Record<string, string>}
 */
export const PALETTE = {
  k: "#1a1425", // ink
  w: "#fff6e0", // white
  b: "#e8dfc6", // bone
  B: "#a89c88",
  s: "#cdd7e6", // steel
  S: "#8791ab",
  d: "#545a78", // iron
  D: "#363650",
  o: "#b57a45", // wood
  O: "#74452b",
  y: "#ffd24f", // gold
  Y: "#c98a2b",
  f: "#ff8a30", // flame
  r: "#e8483c", // red
  R: "#922739",
  g: "#78cc5e", // green
  G: "#38784a",
  c: "#8aecf5", // blue
  C: "#3d8fd1",
  p: "#c08ff5", // purple
  P: "#643f99",
  n: "#f7c59b", // skin
  N: "#cf8a66",
  m: "#ab9486", // fur
  M: "#726067",
  i: "#f59ca4", // pink
};

/** What differs between heroes: cloth (light, plain and dark), hair, and the two tones of skin. */
export const OUTFITS = [
  { u: "#ffa07a", t: "#e8553c", T: "#9c2f35", h: "#4a2f2a" },
  { u: "#ffe08a", t: "#f0a92e", T: "#a8642a", h: "#2f2838", n: "#b97a56", N: "#8a5440" },
  { u: "#9fd8ff", t: "#4a9be8", T: "#31579e", h: "#e8dfc6" },
  { u: "#b5ec8a", t: "#5cb855", T: "#33724a", h: "#c8562d" },
  { u: "#e0b8ff", t: "#a56ae8", T: "#643f99", h: "#2f2838", n: "#dba072", N: "#a86a4c" },
  { u: "#a8f5e4", t: "#3cc2b0", T: "#257580", h: "#ffd24f" },
  { u: "#ffc2dc", t: "#ee6fa8", T: "#a03a70", h: "#4a2f2a", n: "#9c6346", N: "#744534" },
];

/** The colours of what is drawn over the sprites. */
export const INK = {
  night: "#07060c",
  text: PALETTE.w,
  danger: "#ff5a48",
  heal: "#8df07a",
  gold: PALETTE.y,
  spirit: PALETTE.c,
};

/** The stone of each level, in turn. Every ramp runs from dark to light. */
export const THEMES = [
  {
    floor: ["#574a59", "#6b5d69", "#72636e", "#7c6d77"],
    wall: ["#2b2438", "#80728f", "#a093ae", "#d2c6d6"],
    growth: "#5d8a5a",
  },
  {
    floor: ["#40505a", "#51656c", "#566c72", "#61777b"],
    wall: ["#1e2c36", "#5f8586", "#7fa8a0", "#b5d6c4"],
    growth: "#7fbf5c",
  },
  {
    floor: ["#463440", "#5a4450", "#614955", "#6c525c"],
    wall: ["#2a1826", "#8a4a55", "#ad6666", "#e0a48e"],
    growth: "#ff8a30",
  },
];
