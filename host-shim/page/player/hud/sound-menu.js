/** @import { MenuEntry, ScreenOptions } from "../mount.js" */
/** @import { Sound } from "../sound.js" */

/** Each choice of a volume turns it down one step, and from silence up to the top. */
const STEPS = 5;

/**
 * The menu's entries for the sound. Only a world that has music has a volume for it.
 * @param {Sound} sound
 * @param {ScreenOptions} options
 * @returns {MenuEntry[]}
 */
export function soundEntries(sound, { onSound, onVolume }) {
  /** @type {(name: string, channel: keyof Sound["volume"]) => MenuEntry} */
  const volume = (name, channel) => ({
    label: () => `${name}: ${Math.round(sound.volume[channel] * 100)}%`,
    choose() {
      const step = Math.ceil(sound.volume[channel] * STEPS - 0.01) - 1;
      sound.volume = { ...sound.volume, [channel]: step < 0 ? 1 : step / STEPS };
      onVolume?.(sound.volume);
    },
  });
  const toggle = {
    label: () => `Sound: ${sound.on ? "on" : "off"}`,
    choose() {
      sound.on = !sound.on;
      onSound?.(sound.on);
    },
  };
  const hasMusic = sound.art?.levels.some(({ music }) => music);
  return [toggle, ...(hasMusic ? [volume("Music", "music")] : []), volume("Effects", "effects")];
}
