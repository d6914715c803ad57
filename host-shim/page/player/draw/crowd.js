/** @typedef {import("./explored.js").Entity} Entity */

/** Characters nearer than this hide each other. */
const OVERLAP_TILES = 0.9;
/** Less than any built-in weapon's hit radius, so that a shot at the picture still hits. */
const MOST_SHIFT_TILES = 0.45;
/** Any few ids in a row, turned by this much each, face well apart. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Characters do not block each other, so a pack can stand on one spot. This leans each of a crowd
 * to a side of its own, more as the crowd tightens, so that nobody jumps.
 * @param {Entity[]} characters
 * @param {(character: Entity) => boolean} isFixed
 * @returns {Entity[]}
 */
export function spreadOut(characters, isFixed) {
  return characters.map((character) => {
    if (isFixed(character)) return character;
    const { id, x, y } = character;
    let crowding = 0;
    for (const other of characters) {
      if (other === character || Math.abs(other.x - x) >= OVERLAP_TILES) continue;
      crowding += Math.max(0, 1 - Math.hypot(other.x - x, other.y - y) / OVERLAP_TILES);
      if (crowding >= 1) break;
    }
    if (crowding === 0) return character;
    const [shift, angle] = [Math.min(1, crowding) * MOST_SHIFT_TILES, id * GOLDEN_ANGLE];
    return { ...character, x: x + Math.cos(angle) * shift, y: y + Math.sin(angle) * shift };
  });
}
