// Follows the server's builds under `torchpass serve --world`. It asks, and keeps no stream open:
// a browser has only six connections to a server, for all of its tabs.

/**
 * @typedef {object} Build
 * @property {string} world Differs whenever the compiled world does.
 * @property {string[]} warnings
 * @property {string} [problem] Why the files do not build now.
 */

const POLL_MS = 400;
/** While the server is away, and in a tab that nobody looks at. */
const SLOW_POLL_MS = 2000;

/** @returns {Promise<Build | undefined>} Nothing while the server does not answer. */
export async function latestBuild() {
  try {
    const response = await fetch("build.json", { cache: "no-store" });
    return response.ok ? await response.json() : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Build | undefined} known
 * @param {(build: Build, before: Build | undefined) => Promise<void>} changed
 */
export async function watchBuilds(known, changed) {
  for (let isAway = false; ;) {
    const waitMs = isAway || document.hidden ? SLOW_POLL_MS : POLL_MS;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    const build = await latestBuild();
    isAway = !build;
    if (!build || JSON.stringify(build) === JSON.stringify(known)) continue;
    await changed(build, known);
    known = build;
  }
}
