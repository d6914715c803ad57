// The secret from which a server derives this player's userId.

/** @type {Map<string, string>} */
const unstored = new Map();

function randomSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A browser keeps one secret for each server, so that no server learns a secret that another
 * would accept. Outside a browser, each call is a new player.
 * @param {URL} server
 */
export function keptSecret(server) {
  return secretFor(server.origin);
}

/** @param {string} use A server's origin, or a name that no origin has. */
export function secretFor(use) {
  if (!globalThis.location) return randomSecret();
  const key = `torchpass.secret:${use}`;
  const secret = unstored.get(key) ?? randomSecret();
  try {
    const stored = localStorage.getItem(key);
    if (stored) return stored;
    localStorage.setItem(key, secret);
  } catch {
    // Storage is blocked or full, so the character lasts as long as the page.
    unstored.set(key, secret);
  }
  return secret;
}
