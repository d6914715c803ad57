/** @typedef {import("../core/types.js").Store} Store */

/**
 * The same store, which says after each write whether it worked. Each write begins with a read,
 * so a failed read counts as a failed write.
 * @param {Store} store
 * @param {(failure: unknown) => void} note
 * @returns {Store}
 */
export function watchedStore(store, note) {
  /** @param {unknown} failure */
  const fail = (failure) => {
    note(failure);
    throw failure;
  };
  return {
    ...store,
    list: () => store.list().catch(fail),
    put: (save) => store.put(save).then(() => note(undefined), fail),
  };
}
