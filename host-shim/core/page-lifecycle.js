/**
 * Tells a session when its page may never run again. Outside a page it does nothing.
 *
 * @param {{ hidden(): void, closing(): void }} handlers
 * @returns {() => void} Stops watching.
 */
export function watchPage({ hidden, closing }) {
  if (typeof document === "undefined") return () => {};
  // A phone may kill a hidden page with no further event.
  const onVisibility = () => document.visibilityState === "hidden" && hidden();
  /** @param {PageTransitionEvent} event A persisted page may come back from the history cache. */
  const onPageHide = (event) => (event.persisted ? hidden() : closing());
  document.addEventListener("visibilitychange", onVisibility);
  addEventListener("pagehide", onPageHide);
  return () => {
    document.removeEventListener("visibilitychange", onVisibility);
    removeEventListener("pagehide", onPageHide);
  };
}
