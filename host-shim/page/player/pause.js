/**
 * Returns a `setPaused`, as `mount` takes it, that stops the game while this player hosts it with
 * nobody else in the room. The module goes on by itself when someone joins.
 * @param {import("../../core/session.js").Session} session
 * @param {import("../../core/types.js").Transport} transport
 */
export function pauseWhileAlone(session, transport) {
  let hasAsked = false;
  return (/** @type {boolean} */ wanted) => {
    if (!wanted) {
      if (hasAsked) session.act({ type: "pause", on: false });
      hasAsked = false;
      return false;
    }
    const { paused = false, role, ready } = session.view();
    if (!paused && role === "owner" && ready && transport.players?.length === 1) {
      hasAsked = true;
      session.act({ type: "pause", on: true });
    }
    return paused;
  };
}
