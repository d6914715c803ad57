import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../helpers.js";
import { startExample } from "../server/aframe-support.js";
import { snippet, textOf } from "./pages.js";

const PARTY = snippet("docs/aframe.md", "In your own scene", "html");
const DUNGEON = snippet("docs/aframe.md", "The dungeon", "html");

/** The example's page, which loads the libraries, with another scene and no script of its own. */
function pageWith(scene) {
  return textOf("examples/aframe/public/index.html")
    .replace(' src="party.js">', '>import "torchpass/aframe";')
    .replace(/<body>.*<\/body>/s, `<body>${scene}</body>`);
}

test("the manual's scene plays both games in A-Frame", async (t) => {
  const visit = await startExample(t);
  const { page, context, errors } = await visit("style.css", "Ada");
  const body = pageWith(PARTY.replace("</a-scene>", `${DUNGEON}</a-scene>`));
  await page.route("**/scene.html", (route) => route.fulfill({ contentType: "text/html", body }));
  // Chromium takes a page that the test supplies for one from the internet.
  await context.grantPermissions(["local-network-access"]);
  await page.goto(new URL("scene.html", page.url()).href);
  const views = () =>
    [...document.querySelectorAll("[torchpass]")].map((it) => it.components?.torchpass?.view);
  await until(async () => (await page.evaluate(views)).every((view) => view?.ready));

  const [party, dungeon] = await page.evaluate(views);
  assert.match(party.partyLabel, /Lvl 1 {2}HP 100\/100/);
  assert.equal(dungeon.me.hp, 100);
  assert.deepEqual(
    errors.filter((error) => !error.includes("favicon.ico")),
    [],
  );
});
