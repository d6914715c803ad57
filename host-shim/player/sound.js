/** @typedef {{ wave: OscillatorType, notesHz: number[], noteMs: number, gain: number }} Jingle */

/** @satisfies {Record<string, Jingle>} */
const JINGLES = {
  swing: { wave: "triangle", notesHz: [420, 300, 200], noteMs: 20, gain: 0.06 },
  hit: { wave: "square", notesHz: [330, 165], noteMs: 30, gain: 0.04 },
  kill: { wave: "square", notesHz: [330, 494, 660], noteMs: 40, gain: 0.04 },
  hurt: { wave: "sawtooth", notesHz: [150, 110, 80], noteMs: 45, gain: 0.07 },
  blast: { wave: "sawtooth", notesHz: [90, 55, 70, 40, 35], noteMs: 50, gain: 0.08 },
  pickedUp: { wave: "triangle", notesHz: [784, 1175], noteMs: 70, gain: 0.1 },
  levelUp: { wave: "triangle", notesHz: [523, 659, 784, 1047, 1047], noteMs: 100, gain: 0.14 },
  wave: { wave: "square", notesHz: [147, 147, 196, 196], noteMs: 140, gain: 0.04 },
  victory: { wave: "triangle", notesHz: [392, 523, 659, 784, 659, 784], noteMs: 160, gain: 0.14 },
  wipe: { wave: "triangle", notesHz: [330, 311, 262, 196, 196], noteMs: 240, gain: 0.14 },
};

/**
 * @param {import("torchpass").GameEvent} event
 * @param {number} me
 * @returns {Jingle | false}
 */
function jingleOf({ name, data }, me) {
  if (name === "strike") return data.entity === undefined && JINGLES.swing;
  if (name === "hit") return data.killed ? JINGLES.kill : JINGLES.hit;
  if (name === "damage") return data.entity === undefined && data.amount > 0 && JINGLES.hurt;
  if (name === "levelUp") return data.netId === me && JINGLES.levelUp;
  if (name === "result") return JINGLES[data.outcome];
  return (name === "blast" || name === "pickedUp" || name === "wave") && JINGLES[name];
}

/** One player's sound. */
export class Sound {
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<Jingle, number>} When each will have finished; none plays over itself. */
  #busyUntil = new Map();

  /** @param {boolean} on */
  constructor(on) {
    this.on = on;
  }

  /**
   * A few synthesised notes for an event. Browsers allow sound only once the user has acted.
   * @param {import("torchpass").GameEvent} event
   * @param {number} me
   */
  play(event, me) {
    const jingle = this.on && jingleOf(event, me);
    if (!jingle || document.hidden || !navigator.userActivation?.hasBeenActive) return;
    const audio = (this.#audio ??= new AudioContext());
    if (audio.state === "suspended") audio.resume().catch(() => {});
    const start = audio.currentTime;
    if (start < (this.#busyUntil.get(jingle) ?? 0)) return;
    const { wave, notesHz, noteMs, gain } = jingle;
    const end = start + (notesHz.length * noteMs) / 1000;
    this.#busyUntil.set(jingle, end);

    const voice = new OscillatorNode(audio, { type: wave });
    const volume = new GainNode(audio);
    notesHz.forEach((hz, index) =>
      voice.frequency.setValueAtTime(hz, start + (index * noteMs) / 1000),
    );
    volume.gain.setValueAtTime(gain, start).linearRampToValueAtTime(0, end);
    voice.connect(volume).connect(audio.destination);
    voice.start(start);
    voice.stop(end);
  }

  close() {
    void this.#audio?.close();
    this.#audio = undefined;
  }
}
