// Lets one tab of a browser play a campaign at a time. A page served over plain HTTP to another
// computer has no Web Locks: there both tabs play, and the store keeps both histories.

/** A page that is being reloaded lets go well within this. */
const WAIT_MS = 1000;
/** The time that a tab gets to save, once it has been asked to stop. A frozen one never does. */
const SAVE_MS = 3000;

class InAnotherTab extends Error {
  code = "anotherTab";
  message = "This campaign is being played in another tab of this browser.";
}

/**
 * Resolves to a function that lets go, which is to be called once the campaign is saved.
 *
 * It takes two locks. Losing the first tells a tab to stop, and the second says that it has.
 * @param {string} campaign
 * @param {{ takeOver?: boolean, onLost?: () => void }} [options]
 * @returns {Promise<() => void>}
 */
export async function lockCampaign(campaign, { takeOver = false, onLost } = {}) {
  if (!navigator.locks) return () => {};
  const how = takeOver ? { steal: true } : { signal: AbortSignal.timeout(WAIT_MS) };
  const turn = await hold(`torchpass:turn:${campaign}`, how, onLost).catch((error) => {
    if (error?.name === "TimeoutError") throw new InAnotherTab();
    // A browser that blocks storage refuses locks too, and then there are no saves to share.
    return undefined;
  });
  if (!turn) return () => {};
  const name = `torchpass:saves:${campaign}`;
  const saves = await hold(name, { signal: AbortSignal.timeout(SAVE_MS) }).catch(() =>
    hold(name, { steal: true }),
  );
  return () => {
    saves();
    turn();
  };
}

/**
 * @param {string} name
 * @param {LockOptions} options
 * @param {() => void} [onLost]
 * @returns {Promise<() => void>}
 */
function hold(name, options, onLost) {
  return new Promise((granted, refused) => {
    let isHeld = false;
    const keep = () =>
      new Promise((release) => {
        isHeld = true;
        granted(() => release(undefined));
      });
    navigator.locks
      .request(name, options, keep)
      .catch((error) => (isHeld ? onLost?.() : refused(error)));
  });
}
