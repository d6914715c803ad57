// A level's music. It is streamed and looped, and one piece fades into the next.

/** @import { Sound as SoundFile } from "../../core/art/types.js" */

/** @typedef {{ element: HTMLAudioElement, gain: GainNode, source: AudioNode }} Track */

const FADE_S = 1.2;

export class Music {
  /** @type {SoundFile["file"] | undefined} */
  #file;
  /** @type {Track | undefined} */
  #playing;
  /** @type {Track | undefined} */
  #fading;
  #audio;
  #output;
  #report;

  /**
   * @param {AudioContext} audio
   * @param {AudioNode} output
   * @param {(problem: string) => void} report
   */
  constructor(audio, output, report) {
    this.#audio = audio;
    this.#output = output;
    this.#report = report;
  }

  /**
   * Two levels that share a piece play it on without a break.
   * @param {SoundFile | undefined} music
   */
  change(music) {
    if (music?.file === this.#file) return;
    this.#file = music?.file;
    release(this.#fading);
    const old = (this.#fading = this.#playing);
    if (old) {
      this.#fadeTo(old, 0);
      setTimeout(() => release(old), FADE_S * 1000);
    }
    this.#playing = music && this.#start(music);
  }

  /** @param {boolean} isHeard */
  setHeard(isHeard) {
    const element = this.#playing?.element;
    if (!element || element.error || element.paused !== isHeard) return;
    // A refusal leaves it paused, and so it is tried again.
    if (isHeard) element.play().catch(() => {});
    else element.pause();
  }

  close() {
    release(this.#fading);
    release(this.#playing);
  }

  /** @param {SoundFile} music */
  #start({ file, mediaType }) {
    const element = new Audio(URL.createObjectURL(new Blob([file], { type: mediaType })));
    element.loop = true;
    element.onerror = () => this.#report("this browser cannot play the level's music");
    const gain = new GainNode(this.#audio, { gain: 0 });
    const source = this.#audio.createMediaElementSource(element);
    source.connect(gain).connect(this.#output);
    const track = { element, gain, source };
    this.#fadeTo(track, 1);
    return track;
  }

  /**
   * @param {Track} track
   * @param {number} level
   */
  #fadeTo({ gain: { gain } }, level) {
    const [now, from] = [this.#audio.currentTime, gain.value];
    gain.cancelScheduledValues(now).setValueAtTime(from, now);
    gain.linearRampToValueAtTime(level, now + FADE_S);
  }
}

/** @param {Track | undefined} track */
function release(track) {
  if (!track?.element.src) return;
  const { element, gain, source } = track;
  element.onerror = null;
  URL.revokeObjectURL(element.src);
  element.removeAttribute("src");
  element.load();
  source.disconnect();
  gain.disconnect();
}
