/**
 * A kind as people read it: "iron_sword" is "Iron sword".
 * @param {string} [kind]
 */
export function titleOf(kind = "") {
  return kind.replace(/[_-]+/g, " ").replace(/^./u, (first) => first.toUpperCase());
}
