// `GET /health`, for a load balancer or a monitor.

import { matchMaker } from "@colyseus/core";

/**
 * Answers 200, or 503 while some part has a problem. It names no room, file or address.
 * @param {({ problem(): string | undefined } | undefined)[]} parts
 * @returns {import("express").RequestHandler}
 */
export function healthRoute(parts) {
  return (_request, response) => {
    const problems = parts.flatMap((part) => part?.problem() ?? []);
    const ok = problems.length === 0;
    const { roomCount: rooms, ccu: connections } = matchMaker.stats.local;
    response.status(ok ? 200 : 503).set("cache-control", "no-store");
    response.json({ ok, problems, rooms, connections });
  };
}
