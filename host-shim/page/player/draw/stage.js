import { INK, TILE } from "./art/palette.js";
import { Camera } from "./camera.js";
import { charactersOf, depthOf, drawCharacter, isOnTallBody, ME, reachOf } from "./characters.js";
import { spreadOut } from "./crowd.js";
import { drawDanger } from "./danger.js";
import { Daylight } from "./daylight.js";
import { Effects } from "./effects.js";
import { Explored } from "./explored.js";
import { goalOf } from "./goal.js";
import { drawLabels, isHostile } from "./labels.js";
import { Lighting } from "./light.js";
import { drawMarker, placeMarkers } from "./markers.js";
import { Setting } from "./setting.js";
import { contextOf, newSurface } from "./sprites.js";
import { drawShine, drawThing, lightOf } from "./things.js";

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
 * @property {Setting} setting
 * @property {import("../../../core/art/sprites.js").Cast} cast
 * @property {Effects} effects
 * @property {Entity | undefined} goal What the current quest names.
 * @property {number} nowMs
 * @property {number} elapsedMs
 * @property {boolean} calm The user asked for reduced motion.
 *
 * @typedef {import("./explored.js").Entity} Entity
 */

/** A frame after a long pause, or with a stopped clock, still moves the fog by a sane amount. */
const USUAL_FRAME_MS = 16;
/** How far above its feet a boss is looked at. */
const BOSS_HEAD_TILES = 2;

/**
 * Draws one player's view on a canvas that CSS has given a size. The world is painted small, lit
 * and then enlarged, which keeps a pane cheap. Only text and markers are drawn at full size.
 */
export class Stage {
  explored = new Explored();
  /** @type {import("./markers.js").Box[]} Panels over the canvas, which markers keep clear of. */
  covered = [];

  #camera = new Camera();
  /** @type {Setting | undefined} */
  #setting;
  #daylight = new Daylight();
  #lighting = new Lighting();
  #effects = new Effects();
  #scene = newSurface(1, 1, { alpha: false });
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #lastMs = 0;
  /** @type {Frame | undefined} */
  #lastFrame;
  #centre = { x: 0, y: 0 };
  #canvas;
  #tilesAcross;
  #onProblem;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{ art?: import("../../../core/art/types.js").Art, tilesAcross?: number,
   *   onProblem?: (text: string) => void }} [options] `onProblem` hears of art that cannot be drawn.
   */
  constructor(canvas, { art, tilesAcross, onProblem = console.warn } = {}) {
    this.#onProblem = onProblem;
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
    if (view.me?.quests && view.link === "playing") this.explored.forgetMissing(view, nowMs);
    const setting = this.#settingOf(this.explored.level);
    const { scenery, spriteDetail } = setting;
    const fineness = { tilePixels: scenery?.picture.tileWidth, spriteDetail };
    if (!this.#camera.fit(this.#canvas, this.#tilesAcross, fineness)) return;
    const characters = charactersOf(view, source.me ?? 0);
    this.#centre = view.me ?? this.#centre;
    this.#effects.advance(nowMs, characters, this.#centre);
    const frame = (this.#lastFrame = this.#beginFrame(view, nowMs, setting));
    const shown = spreadOut(
      characters.filter((character) => this.#camera.shows(character, 3)),
      ({ id, steered, boss }) => id === ME || Boolean(steered || boss),
    );
    frame.scene.save();
    if (setting.ground) this.#drawScene(frame, characters, shown);
    else this.#drawNothing(frame);
    frame.scene.restore();
    this.#drawScreen(frame, shown);
  }

  /** @param {number} level */
  #settingOf(level) {
    let setting = this.#setting;
    if (!setting || setting.art !== this.art || setting.index !== level) {
      setting = this.#setting = new Setting(this.art, level, this.#onProblem);
    }
    this.explored.fillFrom(setting.isWhole && !setting.scenery ? setting.level : undefined);
    return setting;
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
   * Where a pointer aims. A tall monster is hit at its feet, so its whole picture stands for them.
   * @param {number} clientX
   * @param {number} clientY
   * @returns {[number, number]}
   */
  toTarget(clientX, clientY) {
    const [frame, place] = [this.#lastFrame, this.toWorld(clientX, clientY)];
    const monster = frame?.view.entities?.find(
      (it) => isHostile(it) && isOnTallBody(frame, it, place),
    );
    return monster ? [monster.x, monster.y] : place;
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
   * @param {Setting} setting
   * @returns {Frame}
   */
  #beginFrame(view, nowMs, setting) {
    const camera = this.#camera;
    const calm = this.#reducedMotion.matches;
    const { detail } = camera;
    const elapsedMs = nowMs > this.#lastMs ? nowMs - this.#lastMs : USUAL_FRAME_MS;
    this.#lastMs = nowMs;
    const boss = view.entities?.find((entity) => entity.boss && isHostile(entity));
    const { x, y } = this.#centre;
    camera.leanTowards(boss ? [boss.x - x, boss.y - BOSS_HEAD_TILES - y] : [0, 0], elapsedMs);
    const [shakeX, shakeY] = calm ? [0, 0] : this.#effects.shake;
    camera.centre(x + shakeX, y + shakeY);

    const screen = contextOf(this.#canvas, { alpha: false });
    // A scene that needs no enlarging is painted in place.
    const scene = camera.scale === detail ? screen : this.#scene;
    const [width, height] = [Math.ceil(camera.width * detail), Math.ceil(camera.height * detail)];
    if (scene !== screen && (scene.canvas.width !== width || scene.canvas.height !== height)) {
      Object.assign(scene.canvas, { width, height });
    }
    scene.setTransform(detail, 0, 0, detail, -camera.left * detail, -camera.top * detail);
    scene.imageSmoothingEnabled = false;

    return {
      scene,
      detail,
      screen,
      width: this.#canvas.width / camera.ratio,
      height: this.#canvas.height / camera.ratio,
      textScale: Math.max(0.65, Math.min(1, (camera.scale * TILE) / camera.ratio / 36)),
      view,
      camera,
      explored: this.explored,
      setting,
      cast: setting.cast,
      effects: this.#effects,
      goal: goalOf(view, this.explored.landmarks.values()),
      nowMs,
      elapsedMs,
      calm,
    };
  }

  /**
   * For the moment that a level's images take to decode.
   * @param {Frame} frame
   */
  #drawNothing({ scene, camera }) {
    scene.fillStyle = INK.night;
    scene.fillRect(camera.left, camera.top, camera.width + 1, camera.height + 1);
  }

  /**
   * @param {Frame} frame
   * @param {Entity[]} characters
   * @param {Entity[]} shownCharacters
   */
  #drawScene(frame, characters, shownCharacters) {
    const { entities = [] } = frame.view;
    const { scenery, ground, shroud } = frame.setting;
    scenery?.drawBelow(frame);
    ground?.draw(frame);
    scenery?.drawDoors(frame);
    const things = [
      ...this.explored.landmarks.values(),
      ...entities.filter(({ type }) => ["item", "prop", "door", "projectile"].includes(type)),
    ];
    const shownThings = things.filter((thing) => this.#camera.shows(thing, 2));
    const depths = new Map(shownCharacters.map((it) => [it, depthOf(frame, it)]));
    shownCharacters.sort((a, b) => (depths.get(a) ?? 0) - (depths.get(b) ?? 0));
    for (const thing of shownThings) drawInPlace(frame, thing, drawThing);
    for (const character of shownCharacters) drawInPlace(frame, character, drawCharacter);
    scenery?.drawAbove(frame, frame.view.me);
    shroud?.draw(frame);

    if (frame.setting.light === "day") this.#daylight.draw(frame);
    else this.#lighting.draw(frame, this.#lightsOf(frame, [...characters, ...things]));
    // After the lighting, so that a warning is as plain in the dark.
    drawDanger(frame, characters);
    for (const thing of shownThings) drawShine(frame, thing);
    this.#effects.draw(frame, "scene");
  }

  /**
   * The nearest first.
   * @param {Frame} frame
   * @param {Entity[]} entities
   */
  #lightsOf(frame, entities) {
    const { x, y } = this.#centre;
    return entities
      .flatMap((entity) => lightOf(frame, entity))
      .concat(this.#effects.lights)
      .sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
  }

  /**
   * @param {Frame} frame
   * @param {Entity[]} shownCharacters
   */
  #drawScreen(frame, shownCharacters) {
    const { scene, screen, camera, view, width, height } = frame;
    const zoom = camera.scale / frame.detail;
    screen.resetTransform();
    screen.save();
    screen.imageSmoothingEnabled = zoom < 1;
    const { canvas } = scene;
    if (scene !== screen) screen.drawImage(canvas, 0, 0, canvas.width * zoom, canvas.height * zoom);
    screen.scale(camera.ratio, camera.ratio);
    drawLabels(frame, shownCharacters);
    this.#effects.draw(frame, "screen");
    const toCss = camera.toCss.bind(camera);
    const clear = { width, height, covered: this.covered };
    const markers = placeMarkers(view.entities ?? [], this.#centre, toCss, clear, frame.goal);
    for (const marker of markers) drawMarker(screen, marker, frame.textScale);
    screen.restore();
  }
}

/**
 * Draws an entity, behind whatever in the map stands in front of it.
 * @param {Frame} frame
 * @param {Entity} entity
 * @param {(frame: Frame, entity: Entity) => void} draw
 */
function drawInPlace(frame, entity, draw) {
  const { scenery } = frame.setting;
  if (!scenery || scenery.fixtureOf(entity)) return draw(frame, entity);
  const figure = { reach: reachOf(frame, entity), isHero: entity.id === ME || !!entity.steered };
  scenery.drawAmong(frame, entity, figure, (among) => draw(among, entity));
}
