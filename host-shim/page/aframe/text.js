// Text on a canvas. A-Frame's own text fetches its font from another site, and has Latin only.

import { THREE } from "./platform.js";

const LINE_HEIGHT = 1.3;

export class TextTexture {
  #context;
  #style;
  /** @type {string | undefined} */
  #text;

  /**
   * @param {{ width: number, height: number, fontPx: number, color: string, background?: string,
   *   centred?: boolean }} style Sizes are in pixels.
   */
  constructor(style) {
    const { width, height } = style;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#style = style;
    this.texture = new THREE.CanvasTexture(canvas);
    this.texture.colorSpace = THREE.SRGBColorSpace;
  }

  /** Lines that do not fit are counted on the last one. @param {string} text */
  write(text) {
    if (text === this.#text) return;
    this.#text = text;
    const context = this.#context;
    const { width, height, fontPx, color, background, centred } = this.#style;
    context.clearRect(0, 0, width, height);
    context.fillStyle = background ?? "transparent";
    context.fillRect(0, 0, width, height);
    context.font = `600 ${fontPx}px system-ui, sans-serif`;
    context.textAlign = centred ? "center" : "left";
    context.textBaseline = "middle";
    context.fillStyle = color;
    context.strokeStyle = "#000a";
    context.lineJoin = "round";
    context.lineWidth = fontPx / 6;
    const [stepPx, marginPx] = [fontPx * LINE_HEIGHT, fontPx / 2];
    const lines = fit(text.trimEnd().split("\n"), Math.max(1, Math.floor(height / stepPx) - 1));
    const top = centred ? (height - lines.length * stepPx) / 2 : marginPx;
    lines.forEach((line, index) => {
      const [x, y] = [centred ? width / 2 : marginPx, top + (index + 0.5) * stepPx];
      if (!background) context.strokeText(line, x, y, width - 2 * marginPx);
      context.fillText(line, x, y, width - 2 * marginPx);
    });
    this.texture.needsUpdate = true;
  }
}

/**
 * @param {string[]} lines
 * @param {number} room
 */
function fit(lines, room) {
  if (lines.length <= room || room === 1) return lines.slice(0, room);
  return [...lines.slice(0, room - 1), `… and ${lines.length - room + 1} more`];
}

/**
 * One line that always faces the viewer.
 * @param {string} text
 * @param {string} color
 */
export function textSprite(text, color) {
  const page = new TextTexture({ width: 384, height: 64, fontPx: 44, color, centred: true });
  page.write(text);
  const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map: page.texture, fog: false }));
  sprite.scale.set(1.5, 0.25, 1);
  return sprite;
}

/**
 * Paragraphs on a dark panel, which is as tall as they need.
 * @param {{ text: string, color: string }[]} paragraphs
 * @param {number} width In pixels.
 */
export function paragraphsTexture(paragraphs, width) {
  const fontPx = width / 30;
  const [font, stepPx] = [`600 ${fontPx}px system-ui, sans-serif`, fontPx * LINE_HEIGHT];
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.font = font;
  const fits = (/** @type {string} */ text) => context.measureText(text).width <= width - stepPx;
  const lines = paragraphs.flatMap(({ text, color }, paragraph) =>
    wrap(text, fits).map((line) => ({ line, color, paragraph })),
  );
  const height = Math.ceil((lines.length + 1) * stepPx);
  Object.assign(canvas, { width, height });
  Object.assign(context, { font, textBaseline: "middle", fillStyle: "#14100cee" });
  context.fillRect(0, 0, width, height);
  lines.forEach(({ line, color }, index) => {
    context.fillStyle = color;
    context.fillText(line, stepPx / 2, (index + 1) * stepPx);
  });
  const texture = new THREE.CanvasTexture(canvas);
  texture.colorSpace = THREE.SRGBColorSpace;
  /** @param {number} share How far down the panel, from 0 to 1. Gives a paragraph's index. */
  const rowAt = (share) => lines[Math.round((share * height) / stepPx) - 1]?.paragraph;
  return { texture, height, rowAt };
}

/**
 * Breaks between words, and inside one that is longer than a line.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function wrap(text, fits) {
  const lines = [""];
  for (const word of text.split(/(?<=\s)/)) {
    const letters = Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
    for (const piece of fits(word) ? [word] : letters) {
      if (fits((lines.at(-1) + piece).trimEnd())) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines;
}
