// What every store must do. It imports nothing, so that a page can run it too.

export const EXPECTED = {
  empty: [],
  newestFirst: ["b 1 [2]", "a 5 [1]"],
  afterLower: ["b 1 [2]", "a 5 [1]"],
  afterEqual: ["a 5 [4]", "b 1 [2]"],
  afterRace: ["a 20 [20]", "b 1 [2]"],
  refused: ["TypeError", "TypeError", "TypeError"],
};

export async function exercise(store) {
  const put = (campaign, revision, byte) =>
    store.put({ campaign, revision, bytes: Uint8Array.of(0, byte).subarray(1) });
  const list = async () =>
    (await store.list()).map(
      ({ campaign, revision, bytes }) => `${campaign} ${revision} [${bytes}]`,
    );
  const seen = { empty: await list() };
  await put("a", 5, 1);
  await put("b", 1, 2);
  seen.newestFirst = await list();
  await put("a", 4, 3);
  seen.afterLower = await list();
  await put("a", 5, 4);
  seen.afterEqual = await list();
  await Promise.all([9, 20, 10, 6, 19].map((revision) => put("a", revision, revision)));
  seen.afterRace = await list();
  const wrong = [put("../a", 1, 0), put("a", NaN, 0), store.put({ campaign: "a", revision: 30 })];
  seen.refused = (await Promise.allSettled(wrong)).map(({ reason }) => reason?.name);
  return seen;
}
