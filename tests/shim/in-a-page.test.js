// The shim's source, unbundled, in a real browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import express from "express";
import { openRecording } from "torchpass";
import { collectErrors, launchBrowser } from "../browser/support.js";
import { PATIENCE_MS, until } from "../helpers.js";
import { FOR_EVER, standIn, withModule } from "./stand-in.js";
import { EXPECTED } from "./store-contract.js";
import { virtualRoom } from "./support.js";

const PAGE = `<!doctype html><link rel="icon" href="data:,"><script type="module">
  import * as torchpass from "/host-shim/index.js";
  Object.assign(window, torchpass);
  window.enter = (room, options) =>
    join({ transport: room.connect({ name: "A", userId: "a" }), behaviour: "party", ...options });
</script>`;

const app = express();
app.get("/", (_request, response) => response.send(PAGE));
app.get("/no-workers", (_request, response) => {
  response.set("Content-Security-Policy", "worker-src 'none'").send(PAGE);
});
for (const folder of ["host-shim", "dist", "tests"]) {
  app.use(`/${folder}`, express.static(fileURLToPath(new URL(`../../${folder}`, import.meta.url))));
}
const server = app.listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await launchBrowser();
after(async () => {
  await browser.close();
  server.close();
});

async function openShim(context, path = "/") {
  const tabs = await browser.newContext();
  context.after(() => tabs.close());
  tabs.setDefaultTimeout(PATIENCE_MS);
  const page = await tabs.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
  return page;
}

/** Earns xp on a clock that never moves, so that no periodic save can hold all of it. */
function earnUnsavedXp(page) {
  return page.evaluate(async () => {
    const room = new window.MemoryRoom({ clock: new window.VirtualClock() });
    window.store = window.indexedDbStore();
    window.session = await window.enter(room, { store: window.store, persist: true });
    window.session.act({ type: "attack" });
    window.session.act({ type: "attack" });
    return window.session.view().party[0].xp;
  });
}

/** What the next visit would find. A store's own list may begin with an older or a side entry. */
function savedXp(page) {
  return page.evaluate(async () => {
    const [save] = await new window.Campaigns(
      window.indexedDbStore(),
      await window.loadModule(),
    ).list();
    const session = await window.enter(new window.MemoryRoom(), {
      save: save?.bytes,
      persist: true,
    });
    session.crash();
    return session.view().party[0].xp;
  });
}

async function recordInNode() {
  const { clock, enter } = virtualRoom();
  const session = await enter("A", { record: true });
  session.act({ type: "attack" });
  clock.advance(3000);
  return session.recording();
}

test("the IndexedDB store lists newest first and never lowers a revision", async (context) => {
  const page = await openShim(context);
  const seen = await page.evaluate(async () => {
    const { exercise } = await import("/tests/shim/store-contract.js");
    return exercise(window.indexedDbStore());
  });
  assert.deepEqual(seen, EXPECTED);
});

test("the IndexedDB store reopens a connection that died with no close event", async (context) => {
  const page = await openShim(context);
  const revisions = await page.evaluate(async () => {
    const { transaction } = IDBDatabase.prototype;
    const used = [];
    IDBDatabase.prototype.transaction = function (...args) {
      used.push(this);
      return transaction.apply(this, args);
    };
    const store = window.indexedDbStore();
    await store.put({ campaign: "a", revision: 1, bytes: new Uint8Array(1) });
    used[0].close();
    await store.put({ campaign: "a", revision: 2, bytes: new Uint8Array(1) });
    return (await store.list()).map((save) => save.revision);
  });
  assert.deepEqual(revisions, [2]);
});

test("leaving the page saves", async (context) => {
  const page = await openShim(context);
  const xp = await earnUnsavedXp(page);
  assert.ok((await savedXp(page)) < xp);
  await page.reload();
  await until(async () => (await savedXp(page)) === xp, "the last page's save");
});

test("closing the tab saves", async (context) => {
  const page = await openShim(context);
  const other = await page.context().newPage();
  await other.goto(page.url());
  const xp = await earnUnsavedXp(page);
  assert.ok((await savedXp(page)) < xp);
  await page.close();
  await until(async () => (await savedXp(other)) === xp, "the closed tab's save");
});

test("hiding the page saves at once, and play goes on", async (context) => {
  const page = await openShim(context);
  const xp = await earnUnsavedXp(page);
  const view = await page.evaluate(() => {
    // Headless Chromium never hides a page by itself.
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
    // A phone may kill the page now, so no write that starts later counts.
    window.store.put = window.store.putIf = () => new Promise(() => {});
    return window.session.view();
  });
  assert.equal(view.ready, true);
  await until(async () => (await savedXp(page)) === xp, "the hidden page's save");
});

test("a store that is really full is reported, and play goes on", async (context) => {
  const page = await openShim(context);
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const [message, ready] = await page.evaluate(async () => {
    const store = window.indexedDbStore();
    const session = await window.enter(new window.MemoryRoom(), { store, persist: true });
    session.act({ type: "attack" });
    const error = await new Promise((resolve) => session.on("error", resolve));
    return [error.message, session.view().ready];
  });
  assert.match(message, /quota/i);
  assert.equal(ready, true);
});

test("one page can build a full room again and again", async (context) => {
  const page = await openShim(context);
  const sizes = await page.evaluate(async () => {
    const kept = [];
    const sizes = [];
    for (let round = 0; round < 4; round++) {
      const clock = new window.VirtualClock();
      const room = new window.MemoryRoom({ clock });
      for (let count = 0; count < 64; count++) {
        kept.push(
          await window.join({ transport: room.connect({ name: "P" }), behaviour: "party" }),
        );
      }
      clock.advance(1000);
      sizes.push(kept.at(-1).view().party.length);
      for (const session of kept) session.crash();
    }
    return sizes;
  });
  assert.deepEqual(sizes, [64, 64, 64, 64]);
});

const tenTicks = () =>
  new Promise((resolve) => {
    let ticks = 0;
    window.workerClock().every(10, () => ++ticks === 10 && resolve(ticks));
  });

test("the default clock ticks without the page's own timers", async (context) => {
  const page = await openShim(context);
  const errors = collectErrors(page);
  await page.evaluate(() => void (window.setTimeout = window.setInterval = () => 0));
  assert.equal(await page.evaluate(tenTicks), 10);
  assert.deepEqual(errors, []);
});

test("the default clock still ticks where workers are forbidden", async (context) => {
  assert.equal(await (await openShim(context, "/no-workers")).evaluate(tenTicks), 10);
});

const verify = async ([bytes, options]) => (await window.openRecording(bytes, options)).verify();

test("a recording made in Node gives the same bytes in Chromium", async (context) => {
  const bytes = await recordInNode();
  const page = await openShim(context);
  assert.deepEqual(await page.evaluate(verify, [bytes]), (await openRecording(bytes)).verify());
});

test("another version's recording opens, unless its module loops for ever", async (context) => {
  const page = await openShim(context);
  const { checks } = await page.evaluate(async () => {
    const response = await fetch("/tests/fixtures/party-v1.tprec");
    return (await window.openRecording(new Uint8Array(await response.arrayBuffer()))).verify();
  });
  assert.ok(checks > 10);
  const looping = withModule(await recordInNode(), standIn({ on_tick: FOR_EVER }));
  const opening = page.evaluate(verify, [new Uint8Array(looping), { timeLimitMs: 2000 }]);
  await assert.rejects(opening, /time limit/);
});
