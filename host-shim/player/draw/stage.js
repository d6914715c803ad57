import { TILE } from "./art/palette.js";
import { Camera } from "./camera.js";
import { charactersOf, drawCharacter, ME } from "./characters.js";
import { spreadOut } from "./crowd.js";
import { drawDanger } from "./danger.js";
import { Effects } from "./effects.js";
import { Explored } from "./explored.js";
import { Ground } from "./ground.js";
import { drawLabels } from "./labels.js";
import { Lighting } from "./light.js";
import { drawMarker, placeMarkers } from "./markers.js";
import { contextOf, newSurface } from "./sprites.js";
import { drawShine, drawThing, lightOf } from "./things.js";
import { tiledLevel } from "./tileset.js";

/**
 * What every part of the drawing is given.
 * @typedef {object} Frame
 * @property {CanvasRenderingContext2D} scene The low-resolution picture, in the level's art pixels.
 * @property {number} detail Its own pixels for each art pixel.
 * @property {CanvasRenderingContext2D} screen The canvas, in CSS pixels.
 * @property {number} width
 * @property {number} height
 * @property {number} textScale Below 1 in a small pane.
 * @property {import("torchpass").View} view
 * @property {Camera} camera
 * @property {Explored} explored
 * @property {Effects} effects
 * @property {number} nowMs
 * @property {number} elapsedMs
 * @property {boolean} calm The user asked for reduced motion.
 *
 * @typedef {import("./explored.js").Entity} Entity
 */

/** A frame after a long pause, or with a stopped clock, still moves the fog by a sane amount. */
const USUAL_FRAME_MS = 16;

/**
 * Draws one player's view on a canvas that CSS has given a size. The world is painted small, lit
 * and then enlarged, which keeps a pane cheap. Only text and markers are drawn at full size.
 */
export class Stage {
  explored = new Explored();
  /** @type {import("./markers.js").Box[]} Panels over the canvas, which markers keep clear of. */
  covered = [];

  #camera = new Camera();
  #ground = new Ground();
  #lighting = new Lighting();
  #effects = new Effects();
  #scene = newSurface(1, 1, { alpha: false });
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #lastMs = 0;
  #centre = { x: 0, y: 0 };
  #canvas;
  #tilesAcross;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ art?: import("torchpass/authoring").WorldArt, tilesAcross?: number }} [options]
   */
  constructor(canvas, { art, tilesAcross } = {}) {
    this.#canvas = canvas;
    this.#tilesAcross = tilesAcross;
    this.art = art;
  }

  /**
   * @param {import("torchpass").View} view
   * @param {import("./explored.js").TileSource & { me?: number }} source `me` picks the outfit.
   * @param {number} nowMs
   */
  draw(view, source, nowMs) {
    this.explored.update(source, view.entities ?? []);
    if (!this.#camera.fit(this.#canvas, this.#tilesAcross)) return;
    const characters = charactersOf(view, source.me ?? 0);
    this.#centre = view.me ?? this.#centre;
    this.#effects.advance(nowMs, characters, this.#centre);
    const tiled = tiledLevel(this.art, this.explored.level);
    const frame = this.#beginFrame(view, nowMs, tiled?.detail ?? 1);
    const shown = spreadOut(
      characters.filter((character) => this.#camera.shows(character, 2)),
      ({ id, steered, boss }) => id === ME || Boolean(steered || boss),
    );
    this.#ground.draw(frame.scene, this.#camera, this.explored, tiled);
    this.#drawScene(frame, characters, shown);
    this.#drawScreen(frame, shown);
  }

  /**
   * Plays one of the module's events.
   * @param {string} name
   * @param {object} data
   */
  event(name, data) {
    this.#effects.event(name, data);
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   */
  toWorld(clientX, clientY) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return this.#camera.fromCss(clientX - left, clientY - top);
  }

  /**
   * A place in the level, in the canvas's own pixels.
   * @param {number} x
   * @param {number} y
   */
  toCanvas(x, y) {
    return this.#camera.toCanvas(x, y);
  }

  /**
   * @param {import("torchpass").View} view
   * @param {number} nowMs
   * @param {number} artDetail
   * @returns {Frame}
   */
  #beginFrame(view, nowMs, artDetail) {
    const camera = this.#camera;
    const calm = this.#reducedMotion.matches;
    // On a large picture, steps of half an art pixel keep the scrolling smooth.
    const detail = Math.min(Math.ceil(camera.scale), Math.max(artDetail, camera.scale < 3 ? 1 : 2));
    const [shakeX, shakeY] = calm ? [0, 0] : this.#effects.shake;
    camera.centre(this.#centre.x + shakeX, this.#centre.y + shakeY, detail);

    const scene = this.#scene;
    const [width, height] = [Math.ceil(camera.width * detail), Math.ceil(camera.height * detail)];
    if (scene.canvas.width !== width || scene.canvas.height !== height) {
      Object.assign(scene.canvas, { width, height });
    }
    scene.setTransform(detail, 0, 0, detail, -camera.left * detail, -camera.top * detail);
    scene.imageSmoothingEnabled = false;

    const elapsedMs = nowMs > this.#lastMs ? nowMs - this.#lastMs : USUAL_FRAME_MS;
    this.#lastMs = nowMs;
    return {
      scene,
      detail,
      screen: contextOf(this.#canvas, { alpha: false }),
      width: this.#canvas.width / camera.ratio,
      height: this.#canvas.height / camera.ratio,
      textScale: Math.max(0.65, Math.min(1, (camera.scale * TILE) / camera.ratio / 36)),
      view,
      camera,
      explored: this.explored,
      effects: this.#effects,
      nowMs,
      elapsedMs,
      calm,
    };
  }

  /**
   * @param {Frame} frame
   * @param {Entity[]} characters
   * @param {Entity[]} shownCharacters
   */
  #drawScene(frame, characters, shownCharacters) {
    const { entities = [] } = frame.view;
    const things = [
      ...this.explored.landmarks.values(),
      ...entities.filter(({ type }) => ["item", "door", "projectile"].includes(type)),
    ];
    const shownThings = things.filter((thing) => this.#camera.shows(thing, 2));
    for (const thing of shownThings) drawThing(frame, thing);
    // Characters do not block each other, so the player's own wins a close call for the front.
    const depth = (/** @type {Entity} */ { id, y }) => (id === ME ? y + 0.5 : y);
    shownCharacters.sort((a, b) => depth(a) - depth(b));
    for (const character of shownCharacters) drawCharacter(frame, character);

    const { x, y } = this.#centre;
    const lights = [...characters, ...things]
      .flatMap((entity) => lightOf(frame, entity))
      .concat(this.#effects.lights)
      .sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    this.#lighting.draw(frame, lights);
    // After the lighting, so that a warning is as plain in the dark.
    for (const { blast } of characters) if (blast) drawDanger(frame, blast);
    for (const thing of shownThings) drawShine(frame, thing);
    this.#effects.draw(frame, "scene");
  }

  /**
   * @param {Frame} frame
   * @param {Entity[]} shownCharacters
   */
  #drawScreen(frame, shownCharacters) {
    const { scene, screen, camera, view, width, height } = frame;
    const zoom = camera.scale / frame.detail;
    screen.save();
    screen.imageSmoothingEnabled = zoom < 1;
    screen.drawImage(scene.canvas, 0, 0, scene.canvas.width * zoom, scene.canvas.height * zoom);
    screen.scale(camera.ratio, camera.ratio);
    drawLabels(frame, shownCharacters);
    this.#effects.draw(frame, "screen");
    const markers = placeMarkers(view.entities ?? [], this.#centre, camera.toCss.bind(camera), {
      width,
      height,
      covered: this.covered,
    });
    for (const marker of markers) drawMarker(screen, marker, frame.textScale);
    screen.restore();
  }
}
