import { test } from "node:test";
import { serve } from "torchpass/server";
import { atEnd } from "../helpers.js";
import { anotherPage, folderOf, worldFiles, writeFiles, YARD } from "./play-support.js";
import { openPage } from "./support.js";

/** More than the six connections that a browser opens to one server. */
const TABS = 7;

const isIn = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("pages follow a watched world", async (t) => {
  const world = await folderOf(worldFiles(YARD));
  let server = await serve({ port: 0, world, log() {} });
  atEnd(t, () => server.close());
  const { url } = server;
  const { page, close } = await openPage({ url, viewport: { width: 700, height: 500 } });
  atEnd(t, close);
  await isIn(page, "The yard");

  await t.test("in more tabs than a browser has connections", async () => {
    const others = [];
    for (let tab = 1; tab < TABS; tab++) {
      // The replay page draws nothing, and follows the world as every page does.
      others.push((await anotherPage(page, `${url}#replay`, { context: page.context() })).page);
      await others.at(-1).locator("#page > div").waitFor({ state: "attached" });
    }
    await writeFiles(world, worldFiles(YARD, { name: "The second yard" }));
    await isIn(page, "The second yard");
    await Promise.all(others.map((other) => other.close()));
  });

  await t.test("through an edit that is made while the server is down", async () => {
    await server.close();
    await writeFiles(world, worldFiles(YARD, { name: "The third yard" }));
    server = await serve({ port: Number(new URL(url).port), world, log() {} });
    await isIn(page, "The third yard");
  });
});
