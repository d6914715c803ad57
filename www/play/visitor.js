// What one tab adds to the browser's identity in one room: a second player's secret and name, and
// the room's password. It is in sessionStorage, so that it lasts through a reload and no other tab
// has it.

/** @typedef {{ secret?: string, name?: string, password?: string }} Visitor */

/** @type {Map<string, Visitor>} */
const visitors = new Map();

const keyOf = (/** @type {string} */ room) => `torchpass.visitor:${room}`;

/**
 * @param {string | undefined} room
 * @returns {Visitor}
 */
export function visitorIn(room) {
  if (room === undefined) return {};
  try {
    return visitors.get(room) ?? JSON.parse(sessionStorage.getItem(keyOf(room)) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} room
 * @param {Visitor} changes
 */
export function changeVisitor(room, changes) {
  const visitor = { ...visitorIn(room), ...changes };
  visitors.set(room, visitor);
  try {
    sessionStorage.setItem(keyOf(room), JSON.stringify(visitor));
  } catch {
    // Storage is blocked or full, so this lasts as long as the page.
  }
}
