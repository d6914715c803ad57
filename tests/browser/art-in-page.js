// Runs in the bare page of art-support.js.

import { Level } from "../host-shim/core/art/level.js";
import { readArt } from "../host-shim/art.js";
import { mount } from "../host-shim/player.js";
import { INK } from "../host-shim/page/player/draw/art/palette.js";
import { Scenery } from "../host-shim/page/player/draw/scenery.js";
import { newSurface } from "../host-shim/page/player/draw/sprites.js";

const bytesAt = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
const nextFrame = () => new Promise(requestAnimationFrame);

/** The first level's picture, whole and at its own size, as the stage's scenery draws it. */
async function pictureOf(world, { nowMs = 0, left = 0 }) {
  const level = Level.of(readArt(await bytesAt(world)).levels[0]);
  await level.ready;
  if (level.problem) throw new Error(level.problem);
  const { map, picture } = level;
  const scene = newSurface(map.width * picture.tileWidth, map.height * picture.tileHeight);
  const mapDetail = picture.tileWidth / 16;
  scene.setTransform(mapDetail, 0, 0, mapDetail, -left * mapDetail, 0);
  scene.imageSmoothingEnabled = false;
  const camera = { left, top: 0, width: map.width * 16, height: map.height * 16, mapDetail };
  const scenery = new Scenery(level, picture);
  // An earlier frame, so that animations have to be painted again.
  scenery.drawBelow({ scene, camera, nowMs: 0 });
  scenery.drawBelow({ scene, camera, nowMs });
  scenery.drawAbove({ scene, elapsedMs: 0 }, undefined);
  return scene;
}

/** The share of pixels in which a channel differs from the image's by more than `tolerance`. */
export async function differingShare(world, image, { tolerance, ...moment }) {
  const ours = await pictureOf(world, moment);
  const { width, height } = ours.canvas;
  const theirs = Object.assign(newSurface(width, height), { fillStyle: INK.night });
  theirs.fillRect(0, 0, width, height);
  theirs.drawImage(await createImageBitmap(new Blob([await bytesAt(image)])), 0, 0);
  const [a, b] = [ours, theirs].map((surface) => surface.getImageData(0, 0, width, height).data);
  let differing = 0;
  for (let at = 0; at < a.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > tolerance))
      differing++;
  }
  return differing / (width * height);
}

export async function pictureColours(world, places, moment = {}) {
  const picture = await pictureOf(world, moment);
  return places.map(([x, y]) => [...picture.getImageData(x, y, 1, 1).data.slice(0, 3)]);
}

let player;

export async function play(world, options) {
  await player?.destroy();
  player = await mount(document.querySelector("#game"), { world, hud: false, ...options });
  while (!player.session.view().me) await nextFrame();
}

export const act = (action) => player.session.act(action);
export const view = () => player.session.view();

export function stageCanvas() {
  const hosts = [document.querySelector("#game"), ...document.querySelectorAll("#game *")];
  return hosts.find((host) => host.shadowRoot).shadowRoot.querySelector("canvas");
}

function screenPixels() {
  const canvas = stageCanvas();
  const copy = newSurface(canvas.width, canvas.height);
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height);
}

/** The colour on screen at a place in the level, where a tile is `tilePixels` wide. */
export function colourAt(x, y, tilePixels = 32) {
  const [{ me }, { data, width, height }] = [view(), screenPixels()];
  const column = Math.round(width / 2 + (x - me.x) * tilePixels);
  const at = 4 * (Math.round(height / 2 + (y - me.y) * tilePixels) * width + column);
  return [...data.slice(at, at + 3)];
}

export function countColour(colour) {
  const { data } = screenPixels();
  let count = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (colour.every((channel, index) => Math.abs(data[at + index] - channel) < 6)) count++;
  }
  return count;
}

/** Taps all that reaches the speakers. Call it before the game starts. */
export function listen() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      if (globalThis.ear?.context !== this.context) {
        globalThis.ear = new AnalyserNode(this.context, { smoothingTimeConstant: 0 });
      }
      connect.call(this, globalThis.ear);
    }
    return connect.call(this, target, ...rest);
  };
}

/** Whether each of these notes is sounding. */
export function hears(...notesHz) {
  const { ear } = globalThis;
  if (!ear) return notesHz.map(() => false);
  const decibels = new Float32Array(ear.frequencyBinCount);
  ear.getFloatFrequencyData(decibels);
  return notesHz.map(
    (hz) => decibels[Math.round((hz * ear.fftSize) / ear.context.sampleRate)] > -48,
  );
}

/** Waits, frame by frame, for a moment at which all of these notes sound. */
export async function hearsTogether(...notesHz) {
  while (hears(...notesHz).includes(false)) await nextFrame();
}
