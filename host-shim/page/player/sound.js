import { kindArt } from "../../core/art/sprites.js";
import { Music } from "./music.js";

/** @import { GameEvent } from "torchpass" */
/** @import { Art, Sound as SoundFile } from "../../core/art/types.js" */

/** Each from 0 to 1. @typedef {{ music: number, effects: number }} Volume */
/** @typedef {{ wave: OscillatorType, notesHz: number[], noteMs: number, gain: number }} Jingle */

/** @type {Volume} */
export const USUAL_VOLUME = { music: 0.6, effects: 1 };

/** A crowd's blows would otherwise add up to noise. */
const MAX_VOICES = 12;
const SAME_SOUND_GAP_S = 0.06;
/** A sound that was not decoded by then would no longer match what is on screen. */
const LATEST_START_S = 0.5;

/** By the keys of `[sounds]` in `world.toml`. @satisfies {Record<string, Jingle>} */
const JINGLES = {
  swing: { wave: "triangle", notesHz: [420, 300, 200], noteMs: 20, gain: 0.06 },
  hit: { wave: "square", notesHz: [330, 165], noteMs: 30, gain: 0.04 },
  kill: { wave: "square", notesHz: [330, 494, 660], noteMs: 40, gain: 0.04 },
  hurt: { wave: "sawtooth", notesHz: [150, 110, 80], noteMs: 45, gain: 0.07 },
  blast: { wave: "sawtooth", notesHz: [90, 55, 70, 40, 35], noteMs: 50, gain: 0.08 },
  pick_up: { wave: "triangle", notesHz: [784, 1175], noteMs: 70, gain: 0.1 },
  level_up: { wave: "triangle", notesHz: [523, 659, 784, 1047, 1047], noteMs: 100, gain: 0.14 },
  wave: { wave: "square", notesHz: [147, 147, 196, 196], noteMs: 140, gain: 0.04 },
  victory: { wave: "triangle", notesHz: [392, 523, 659, 784, 659, 784], noteMs: 160, gain: 0.14 },
  wipe: { wave: "triangle", notesHz: [330, 311, 262, 196, 196], noteMs: 240, gain: 0.14 },
};

/** For an ability with no sound of its own. An attack has its swing. @type {Record<string, Jingle>} */
const ABILITY_JINGLES = {
  heal: { wave: "sine", notesHz: [523, 659, 880], noteMs: 80, gain: 0.12 },
  shield: { wave: "triangle", notesHz: [262, 392, 392], noteMs: 70, gain: 0.12 },
  taunt: { wave: "sawtooth", notesHz: [196, 262, 262], noteMs: 90, gain: 0.05 },
  dash: { wave: "triangle", notesHz: [300, 450, 700, 1000], noteMs: 25, gain: 0.07 },
};

/**
 * @param {GameEvent} event
 * @param {number} me
 * @returns {keyof typeof JINGLES | false}
 */
function cueOf({ name, data }, me) {
  if (name === "strike") return data.entity === undefined && "swing";
  if (name === "hit") return data.killed ? "kill" : "hit";
  if (name === "damage") return data.entity === undefined && data.amount > 0 && "hurt";
  if (name === "levelUp") return data.netId === me && "level_up";
  if (name === "pickedUp") return "pick_up";
  if (name === "result") return data.outcome;
  return (name === "blast" || name === "wave") && name;
}

/**
 * The sound that the world gives the ability, the attack, the monster, the item or the hero of an event.
 * @param {Art | undefined} art
 * @param {GameEvent} event
 * @param {string | false} cue
 * @param {string} [heroClass]
 */
function soundOfKind(art, { name, data }, cue, heroClass) {
  if (name === "ability") return kindArt(art, "abilities", data.name)?.sound;
  if (name === "strike") return kindArt(art, "attacks", data.attack)?.sound;
  if (name === "death") return kindArt(art, "monsters", data.kind)?.sound;
  if (name === "pickedUp") return kindArt(art, "items", data.kind)?.sound;
  if (cue !== "hurt") return undefined;
  return kindArt(art, "classes", heroClass)?.sound ?? kindArt(art, "player", "player")?.sound;
}

/** One player's sound. Browsers allow it only once the user has acted. */
export class Sound {
  /** @type {Art | undefined} */
  art;
  /** @type {{ audio: AudioContext, effects: GainNode, loudness: GainNode, music: Music } | undefined} */
  #mixer;
  /** @type {WeakMap<object, number>} Until when each sound or jingle does not start again. */
  #busyUntil = new WeakMap();
  /** @type {WeakMap<Uint8Array, Promise<AudioBuffer | void>>} */
  #decoded = new WeakMap();
  #voices = 0;
  #report;

  /**
   * @param {{ on: boolean, volume: Volume }} settings
   * @param {(problem: string) => void} report
   */
  constructor({ on, volume }, report) {
    this.on = on;
    this.volume = volume;
    this.#report = report;
    // A hidden page draws no frames, so `follow` is not called there.
    document.addEventListener("visibilitychange", this.#pauseIfHidden);
  }

  #pauseIfHidden = () => {
    if (document.hidden) this.#mixer?.music.setHeard(false);
  };

  get #isHeard() {
    return this.on && !document.hidden && Boolean(navigator.userActivation?.hasBeenActive);
  }

  /**
   * Keeps a level's music playing. Call it in each frame.
   * @param {number | undefined} level
   */
  follow(level) {
    const piece = level === undefined ? undefined : this.art?.levels[level]?.music;
    const isHeard = this.#isHeard && this.volume.music > 0;
    const mixer = piece && isHeard ? this.#openMixer() : this.#mixer;
    if (level !== undefined) mixer?.music.change(piece);
    mixer?.music.setHeard(isHeard);
  }

  /**
   * Plays the world's own sound for an event, or else a few synthesised notes.
   * @param {GameEvent} event
   * @param {number} me
   * @param {string} [heroClass] This player's.
   */
  play(event, me, heroClass) {
    if (!this.#isHeard || this.volume.effects === 0) return;
    const cue = cueOf(event, me);
    const own = soundOfKind(this.art, event, cue, heroClass) ?? (cue && this.art?.sounds.get(cue));
    if (own) void this.#playFile(own);
    else if (cue) this.#playJingle(JINGLES[cue]);
    else if (event.name === "ability" && event.data.entity === undefined) {
      const jingle = ABILITY_JINGLES[event.data.kind];
      if (jingle) this.#playJingle(jingle);
    }
  }

  close() {
    document.removeEventListener("visibilitychange", this.#pauseIfHidden);
    this.on = false;
    this.#mixer?.music.close();
    void this.#mixer?.audio.close();
    this.#mixer = undefined;
  }

  #openMixer() {
    if (!this.#mixer) {
      const audio = new AudioContext();
      const [effects, loudness] = [new GainNode(audio), new GainNode(audio)];
      for (const channel of [effects, loudness]) channel.connect(audio.destination);
      this.#mixer = { audio, effects, loudness, music: new Music(audio, loudness, this.#report) };
    }
    const { audio, effects, loudness } = this.#mixer;
    if (audio.state === "suspended") audio.resume().catch(() => {});
    effects.gain.value = this.volume.effects;
    loudness.gain.value = this.volume.music;
    return this.#mixer;
  }

  /**
   * Whether a sound may start now. If so, it may not start again for `forS`.
   * @param {object} sound
   * @param {number} now
   * @param {number} forS
   */
  #claim(sound, now, forS) {
    if (now < (this.#busyUntil.get(sound) ?? 0)) return false;
    this.#busyUntil.set(sound, now + forS);
    return true;
  }

  /** @param {SoundFile} sound */
  async #playFile({ file }) {
    const { audio, effects } = this.#openMixer();
    const askedAt = audio.currentTime;
    if (!this.#claim(file, askedAt, SAME_SOUND_GAP_S)) return;
    const decoding =
      this.#decoded.get(file) ??
      audio
        .decodeAudioData(file.slice().buffer)
        .catch(() => this.#report("this browser cannot play one of the world's sounds"));
    this.#decoded.set(file, decoding);
    const buffer = await decoding;
    const isLate = audio.currentTime > askedAt + LATEST_START_S || audio.state === "closed";
    if (!buffer || isLate || this.#voices >= MAX_VOICES) return;
    const voice = new AudioBufferSourceNode(audio, { buffer });
    this.#voices++;
    voice.onended = () => this.#voices--;
    voice.connect(effects);
    voice.start();
  }

  /** @param {Jingle} jingle */
  #playJingle(jingle) {
    const { audio, effects } = this.#openMixer();
    const { wave, notesHz, noteMs, gain } = jingle;
    const start = audio.currentTime;
    const end = start + (notesHz.length * noteMs) / 1000;
    if (!this.#claim(jingle, start, end - start)) return;

    const voice = new OscillatorNode(audio, { type: wave });
    const volume = new GainNode(audio);
    notesHz.forEach((hz, index) =>
      voice.frequency.setValueAtTime(hz, start + (index * noteMs) / 1000),
    );
    volume.gain.setValueAtTime(gain, start).linearRampToValueAtTime(0, end);
    voice.connect(volume).connect(effects);
    voice.start(start);
    voice.stop(end);
  }
}
