/**
 * A clock that stands still while `isPaused` says so. A game on it sees no time pass.
 * @param {import("../../core/types.js").Clock} clock
 * @param {() => boolean} isPaused
 * @returns {import("../../core/types.js").Clock}
 */
export function pausable(clock, isPaused) {
  let readAtMs = clock.now();
  let pausedMs = 0;
  function now() {
    const nowMs = clock.now();
    if (isPaused()) pausedMs += nowMs - readAtMs;
    readAtMs = nowMs;
    return nowMs - pausedMs;
  }
  return {
    now,
    every: (intervalMs, callback) =>
      clock.every(intervalMs, () => {
        // Reading it on every beat keeps a pause from taking the time before it too.
        now();
        if (!isPaused()) callback();
      }),
  };
}

/**
 * Whether stopping this player's clock would stop nobody else.
 * @param {import("../../core/types.js").Transport} transport
 */
export function isAlone({ me, owner, players }) {
  return owner === me && players.length === 1;
}
