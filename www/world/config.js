/** @typedef {{ dedicated?: boolean, room?: string, watching?: boolean }} ServerConfig */

/**
 * How the server was started. A plain file server has nothing to say.
 * @type {Promise<ServerConfig>}
 */
export const serverConfig = fetch("config.json")
  .then((response) => response.json())
  .catch(() => ({}));
