import { INK, PALETTE, TILE } from "./art/palette.js";
import { ME } from "./characters.js";
import { TINTS } from "./light.js";
import { caption } from "./paint.js";
import {
  aura,
  blast,
  corpse,
  halo,
  hitMarker,
  hurtEdges,
  impact,
  risingSign,
  slash,
  sparks,
  trace,
} from "./shapes.js";
import { creatureOf, lookUp } from "./sprites.js";

/**
 * @typedef {import("./stage.js").Frame} Frame
 * @typedef {{ x: number, y: number }} Place
 * @typedef {(frame: Frame, progress: number) => void} Paint
 * @typedef {"scene" | "screen"} Layer
 */

const MAX_EFFECTS = 160;
const SWING_MS = 170;
const IMPACT_MS = 450;
const HURT_MS = 110;
const SHAKE_MS = 220;
/** Blows that land on one monster within this time are shown as one number. */
const TALLY_MS = 160;

/** These looks are swings. Another is taken for one if it ends within arm's reach. */
const SWUNG = ["fists", "slash", "bite"];
const ARM_TILES = 2.2;

/** The abilities that work on everyone within a radius. */
const AURAS = { heal: INK.heal, shield: INK.spirit, taunt: INK.gold };

/** Turns the module's events into short animations. Nothing here is guessed ahead of an event. */
export class Effects {
  /** @type {{ layer: Layer, atMs: number, forMs: number, paint: Paint, light?: Place }[]} */
  #playing = [];
  /** @type {Map<number, { atMs: number, angle: number }>} */
  #swings = new Map();
  /** @type {Map<number, { atMs: number }>} */
  #hurts = new Map();
  /** @type {Map<number, { atMs: number, amount: number }>} */
  #tallies = new Map();
  #shake = { atMs: -Infinity, tiles: 0 };
  #nowMs = 0;
  #count = 0;
  /** @type {import("./explored.js").Entity[]} */
  #characters = [];
  /** @type {Place} */
  #me = { x: 0, y: 0 };

  /**
   * @param {number} nowMs
   * @param {import("./explored.js").Entity[]} characters
   * @param {Place} me
   */
  advance(nowMs, characters, me) {
    this.#nowMs = nowMs;
    this.#characters = characters;
    this.#me = me;
    this.#playing = this.#playing.filter(({ atMs, forMs }) => this.#progress(atMs, forMs) < 1);
    for (const recent of [this.#swings, this.#hurts, this.#tallies]) {
      for (const [id, { atMs }] of recent)
        if (this.#progress(atMs, SWING_MS) >= 1) recent.delete(id);
    }
  }

  /**
   * @param {number} atMs
   * @param {number} forMs
   */
  #progress(atMs, forMs) {
    // What lies in the future, after a replay is wound back, is over.
    return this.#nowMs < atMs ? 1 : Math.min(1, (this.#nowMs - atMs) / forMs);
  }

  /**
   * @param {Layer} layer
   * @param {number} forMs
   * @param {Paint} paint
   * @param {Place} [light]
   */
  #play(layer, forMs, paint, light) {
    if (this.#playing.length >= MAX_EFFECTS) this.#playing.shift();
    this.#playing.push({ layer, atMs: this.#nowMs, forMs, paint, light });
  }

  /**
   * @param {string} name
   * @param {any} data As docs/abi.md gives it for that name.
   */
  event(name, data) {
    // A hidden page draws nothing, so nothing would ever clear these.
    if (this.#swings.size > MAX_EFFECTS) this.#swings.clear();
    if (this.#hurts.size > MAX_EFFECTS) this.#hurts.clear();
    if (this.#tallies.size > MAX_EFFECTS) this.#tallies.clear();
    if (name === "strike") this.#strike(data);
    else if (name === "blast") this.#blast(data);
    else if (name === "ability") this.#ability(data);
    else if (name === "damage") this.#damage(data);
    else if (name === "death") this.#death(data);
    else if (name === "levelUp") this.#levelUp(data);
    else if (name === "hit") this.#play("screen", 260, hitMarker(Boolean(data.killed)));
    else if (name === "pickedUp") this.#play("scene", 400, sparks(this.#me, INK.gold, 8, 12));
  }

  /** @param {{ entity?: number, attack?: string, shape: string, look?: string, from: number[], to: number[], hostile?: boolean }} strike */
  #strike({ entity = ME, attack, shape, look = "", from, to, hostile }) {
    const [start, end] = [from, to].map(([x, y]) => ({ x, y }));
    const angle = Math.atan2(end.y - start.y, end.x - start.x);
    this.#swings.set(entity, { atMs: this.#nowMs, angle });
    if (shape !== "projectile") {
      this.#play("scene", IMPACT_MS, impact(end, { kind: attack, angle, forMs: IMPACT_MS }));
    }
    if (shape !== "hitscan") return;
    const colour = hostile ? INK.danger : INK.text;
    const close = Math.hypot(end.x - start.x, end.y - start.y) < ARM_TILES;
    if (SWUNG.includes(look) || (close && look !== "beam")) {
      this.#play("scene", SWING_MS, slash(start, end, colour));
    } else this.#play("scene", 280, trace(start, end, hostile ? INK.danger : INK.spirit));
  }

  /** @param {Place & { radius: number, hostile?: boolean }} area */
  #blast(area) {
    this.#play("scene", 420, blast(area, area.radius, area.hostile ? INK.danger : PALETTE.f), area);
    this.#play("scene", 520, sparks(area, INK.gold, 18, area.radius * TILE));
    if (Math.hypot(area.x - this.#me.x, area.y - this.#me.y) < area.radius + 3) this.#rattle(0.14);
  }

  /** @param {Place & { kind: string, radius: number }} use */
  #ability({ kind, radius, ...place }) {
    this.#play("screen", 900, risingSign(place, kind));
    const colour = lookUp(AURAS, kind);
    if (colour && radius > 0) this.#play("scene", 600, aura(place, radius, colour));
  }

  /** @param {Place & { entity?: number, amount: number }} damage */
  #damage({ entity = ME, amount, ...place }) {
    if (amount < 0) return this.#float(place, `+${-amount}`, INK.heal, 22);
    const victim = this.#characters.find(({ id }) => id === entity);
    const mine = entity === ME || victim?.steered;
    const ours = mine || victim?.type === "player";
    this.#hurts.set(entity, { atMs: this.#nowMs });
    if (ours) this.#float(place, `-${amount}`, INK.danger, mine ? 32 : 22);
    else this.#tally(entity, place, amount);
    const blood = ours ? PALETTE.r : PALETTE[creatureOf(victim?.look).blood];
    this.#play("scene", 320, sparks(place, blood, 6, 11));
    if (!mine) return;
    this.#play("screen", 380, hurtEdges);
    this.#rattle(Math.min(0.2, 0.05 + amount / 150));
  }

  /**
   * @param {number} entity
   * @param {Place} place
   * @param {number} amount
   */
  #tally(entity, place, amount) {
    const open = this.#tallies.get(entity);
    if (open && this.#progress(open.atMs, TALLY_MS) < 1) return void (open.amount += amount);
    const tally = { atMs: this.#nowMs, amount };
    this.#tallies.set(entity, tally);
    this.#float(place, () => String(tally.amount), INK.text, 22);
  }

  /** @param {Place & { kind: string, look?: string }} death */
  #death(death) {
    if (death.kind !== "player") this.#play("scene", 380, corpse(death));
    this.#play("scene", 600, sparks(death, PALETTE[creatureOf(death.look).blood], 16, 20));
  }

  /** @param {{ netId: number, level: number }} gain */
  #levelUp({ netId, level }) {
    const hero = this.#characters.find((other) => other.type === "player" && other.netId === netId);
    if (!hero) return;
    this.#play("scene", 900, halo(hero), hero);
    this.#float({ x: hero.x, y: hero.y - 1 }, `Level ${level}!`, INK.gold, 28, 1600);
  }

  /**
   * @param {Place} place
   * @param {string | (() => string)} text
   * @param {string} colour
   * @param {number} sizePx
   */
  #float({ x, y }, text, colour, sizePx, forMs = 750) {
    // Numbers fan out in turn, so that a flurry stays readable.
    const drift = ((this.#count++ % 3) - 1) * 0.55;
    this.#play("screen", forMs, ({ screen, camera, calm, textScale }, progress) => {
      const rise = calm ? 0.6 : 1 - (1 - progress) ** 3;
      screen.globalAlpha = Math.min(1, 3 * (1 - progress));
      const style = { colour, sizePx: sizePx * textScale };
      const words = typeof text === "string" ? text : text();
      caption(screen, words, ...camera.toCss(x + drift * rise, y - 0.6 - rise), style);
    });
  }

  /** @param {number} tiles */
  #rattle(tiles) {
    this.#shake = { atMs: this.#nowMs, tiles };
  }

  /** How far the camera is thrown, in tiles. */
  get shake() {
    const size = this.#shake.tiles * (1 - this.#progress(this.#shake.atMs, SHAKE_MS));
    return [size * Math.sin(this.#nowMs / 13), size * Math.cos(this.#nowMs / 17)];
  }

  /** @returns {import("./light.js").Light[]} */
  get lights() {
    return this.#playing.flatMap(({ light, atMs, forMs }) => {
      const power = 1 - this.#progress(atMs, forMs);
      return light ? { x: light.x, y: light.y, radius: 6, tint: TINTS.fire, power } : [];
    });
  }

  /** @param {number} id */
  swingOf(id) {
    const swing = this.#swings.get(id);
    return swing && { angle: swing.angle, progress: this.#progress(swing.atMs, SWING_MS) };
  }

  /** @param {number} id */
  isHurt(id) {
    return this.#progress(this.#hurts.get(id)?.atMs ?? -Infinity, HURT_MS) < 1;
  }

  /**
   * @param {Frame} frame
   * @param {Layer} layer
   */
  draw(frame, layer) {
    for (const effect of this.#playing) {
      if (effect.layer !== layer) continue;
      frame[layer].save();
      effect.paint(frame, this.#progress(effect.atMs, effect.forMs));
      frame[layer].restore();
    }
  }
}
