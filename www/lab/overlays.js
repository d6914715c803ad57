// The marks that the lab draws over a picture of the dungeon.

/**
 * @typedef {{ positions: boolean, shots: boolean }} Overlays Which are switched on.
 * @typedef {(x: number, y: number) => [number, number]} Project From tiles to CSS pixels.
 */

/** The page's own colours, which a canvas cannot take from the style sheet by name. */
export const INK = {
  dark: "#07060c",
  text: "#f3ead8",
  accent: "#ffb23e",
  good: "#7ed67a",
  bad: "#ff7a6b",
  info: "#74c7f2",
  magic: "#c49bff",
};

/** @type {Record<string, string>} Any other verdict is the reason for a refusal. */
const OUTCOME_INKS = { hit: INK.good, miss: INK.text, launched: INK.accent };

const MAX_PIXEL_RATIO = 2;

/** A canvas that is drawn on in CSS pixels, and knows whether anyone can see it. */
export class Sheet {
  canvas = document.createElement("canvas");
  width = 0;
  height = 0;
  visible = false;

  constructor() {
    new ResizeObserver(([{ contentRect }]) => {
      this.width = contentRect.width;
      this.height = contentRect.height;
    }).observe(this.canvas);
    new IntersectionObserver((entries) => {
      for (const entry of entries) this.visible = entry.isIntersecting;
    }).observe(this.canvas);
  }

  /** Returns a blank page. */
  begin() {
    const { canvas } = this;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [Math.round(this.width * ratio), Math.round(this.height * ratio)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    return pen;
  }
}

/**
 * A ring where the player predicts itself, and a square where the owner last had it.
 * @param {CanvasRenderingContext2D} pen
 * @param {Project} project
 * @param {import("torchpass").Me} me
 */
export function drawPositions(pen, project, me) {
  const [x, y] = project(me.x, me.y);
  const [trueX, trueY] = project(me.trueX, me.trueY);
  const radius = Math.max(4, 0.75 * (project(me.x + 1, me.y)[0] - x));
  pen.lineWidth = 1.5;
  pen.strokeStyle = INK.magic;
  pen.strokeRect(trueX - radius, trueY - radius, 2 * radius, 2 * radius);
  pen.strokeStyle = INK.info;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/**
 * A shot as the owner traced it. One that did not hit is dashed.
 * @param {CanvasRenderingContext2D} pen
 * @param {Project} project
 * @param {import("./truth.js").Shot & { freshness: number }} shot
 * @param {boolean} labelled
 */
export function drawShot(pen, project, shot, labelled) {
  const [fromX, fromY] = project(shot.from[0], shot.from[1]);
  const [toX, toY] = project(shot.to[0], shot.to[1]);
  const verdict = verdictOf(shot);
  const colour = OUTCOME_INKS[shot.verdict] ?? INK.bad;
  pen.save();
  pen.globalAlpha = Math.min(1, 2 * shot.freshness);
  pen.lineWidth = 1.5;
  pen.strokeStyle = colour;
  pen.setLineDash(verdict === "hit" ? [] : [4, 3]);
  pen.beginPath();
  pen.moveTo(fromX, fromY);
  pen.lineTo(toX, toY);
  pen.stroke();
  pen.setLineDash([]);
  if (labelled) drawLabel(pen, verdict, toX, toY + 18, colour);
  pen.restore();
}

/**
 * A verdict as people read it: "tooSoon" is "refused: too soon".
 * @param {import("./truth.js").Shot} shot
 */
export function verdictOf({ verdict }) {
  if (verdict in OUTCOME_INKS) return verdict;
  return `refused: ${verdict.replace(/[A-Z]/g, " $&").toLowerCase()}`;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} colour
 */
export function drawLabel(pen, text, x, y, colour) {
  pen.font = "600 11px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.lineJoin = "round";
  pen.lineWidth = 3;
  pen.strokeStyle = INK.dark;
  pen.fillStyle = colour;
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
