import { workerClock } from "torchpass";

/**
 * A clock that stands still while `isStopped` is set, so that a game on it sees no time pass. It
 * is for a room with bots: they count as company, and so the module refuses to pause.
 * @returns {import("torchpass").Clock & { isStopped: boolean }}
 */
export function stoppableClock() {
  const real = workerClock();
  let readAtMs = real.now();
  let stoppedMs = 0;
  function now() {
    const nowMs = real.now();
    if (clock.isStopped) stoppedMs += nowMs - readAtMs;
    readAtMs = nowMs;
    return nowMs - stoppedMs;
  }
  /** @type {ReturnType<typeof stoppableClock>} */
  const clock = {
    isStopped: false,
    now,
    every: (intervalMs, callback) =>
      real.every(intervalMs, () => {
        // Reading it on every beat keeps a stop from taking the time before it too.
        now();
        if (!clock.isStopped) callback();
      }),
  };
  return clock;
}
