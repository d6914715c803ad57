import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../helpers.js";
import { hasRole, panel, press, scrollsSideways, until, visit } from "./lab-support.js";
import { PHONE } from "./support.js";

const labelOf = (page, name) => panel(page, name).locator(".party-label").textContent();
const rowsOf = async (page, name) => (await labelOf(page, name)).trim().split("\n");

/** Attacks once, and waits until the owner has answered. */
async function attack(page, name) {
  const progress = () => panel(page, name).locator(".progress").textContent();
  const before = await progress();
  await press(panel(page, name), "Attack");
  await until(progress, (after) => after !== before);
}

async function agree(page, names) {
  const labels = () => Promise.all(names.map((name) => labelOf(page, name)));
  const same = (all) =>
    new Set(all).size === 1 && all[0].trim().split("\n").length === names.length;
  return (await until(labels, same))[0];
}

test("three players attack, level up, lose their owner and play on", async (t) => {
  const page = await visit(t, "/?seed=1#party");
  const names = ["Ash", "Birch", "Cedar"];
  await agree(page, names);
  await hasRole(page, "Ash", "Owner");
  for (const name of names) {
    const level = panel(page, name).locator(".level");
    while ((await level.textContent()) === "Level 1") await attack(page, name);
  }
  const before = await agree(page, names);
  assert.equal(before.match(/Lvl 2/g).length, 3);

  await press(page, "Crash owner");
  await hasRole(page, "Ash", "Crashed");
  await hasRole(page, "Birch", "Owner");
  assert.equal(await agree(page, ["Birch", "Cedar"]), before.replace(/^#1 .*\n/, ""));
  await attack(page, "Cedar");
  const status = () => panel(page, "Cedar").locator(".status-label").textContent();
  const attacked = await status();
  await press(panel(page, "Cedar"), "Rest");
  await until(status, (text) => text !== attacked);

  await press(page, "Hand over");
  await hasRole(page, "Cedar", "Owner");
  await attack(page, "Birch");
  await press(panel(page, "Ash"), "Rejoin");
  await agree(page, names);
  await press(panel(page, "Ash"), "Make owner");
  await hasRole(page, "Ash", "Owner");
});

test("starting a recording keeps what was earned since a handover", async (t) => {
  const page = await visit(t, "/?seed=1#party");
  const names = ["Ash", "Birch", "Cedar"];
  await agree(page, names);
  for (const owner of ["Birch", "Cedar"]) {
    await attack(page, "Ash");
    await press(page, "Hand over");
    await hasRole(page, owner, "Owner");
  }
  await attack(page, "Birch");
  const earned = async () => (await agree(page, names)).match(/Lvl \d+|XP \d+/g).sort();
  const before = await earned();
  await press(page, "Record");
  await page.getByRole("button", { name: /^Stop recording/ }).waitFor();
  await eventually(async () => assert.deepEqual(await earned(), before));
});

test("names and chat stay text, and the log decodes them, on a phone", async (t) => {
  const page = await visit(t, "/#party", { viewport: PHONE, hasTouch: true });
  const name = '<img src=x onerror="alert(1)">';
  const line = "<b>привет</b> 你好 🔥";
  await page.getByLabel("New player's name").fill(name);
  await press(page, "Add player");
  await agree(page, ["Ash", "Birch", "Cedar", name]);
  assert.equal(await panel(page, name).getByRole("heading").textContent(), name);

  await page.getByLabel("Filter messages").fill("chat");
  await panel(page, name).getByLabel("Message").fill(line);
  await press(panel(page, name), "Send");
  for (const hearer of ["Ash", "Birch", name]) {
    const heard = () => panel(page, hearer).locator(".chat-lines li").allTextContents();
    assert.deepEqual(await until(heard, (lines) => lines.length > 0), [`${name} ${line}`]);
  }
  await page.locator(".log-rows summary").first().click();
  await eventually(async () =>
    assert.ok((await page.locator(".log-rows pre").textContent()).includes(line)),
  );
  assert.equal(await page.locator("main img, main .chat-lines b").count(), 0);
  assert.equal(await scrollsSideways(page), false);

  await t.test("a line that is too long stays in its box, which shows the limit", async () => {
    const ash = panel(page, "Ash");
    await ash.getByLabel("Message").fill("a".repeat(250));
    await press(ash, "Send");
    await ash.getByText("250 / 200").waitFor();
    assert.equal(await ash.getByLabel("Message").inputValue(), "a".repeat(250));
    await ash.getByLabel("Message").fill("a".repeat(200));
    await press(ash, "Send");
    await panel(page, "Birch").getByText("a".repeat(200)).waitFor();
  });

  await t.test("a player whose character the owner never saw is told of the loss", async () => {
    await attack(page, "Ash");
    await press(page, "Crash owner");
    await hasRole(page, "Birch", "Owner");
    await page.getByLabel("New player's name").fill("Newcomer");
    await press(page, "Add player");
    await agree(page, ["Birch", "Cedar", name, "Newcomer"]);
    await press(panel(page, "Newcomer"), "Make owner");
    await hasRole(page, "Newcomer", "Owner");
    await press(panel(page, "Ash"), "Rejoin");
    await panel(page, "Ash").getByText("could not restore your character").waitFor();
  });
});

test("the 65th player is told that the party is full, and gets the next free place", async (t) => {
  const page = await visit(t, "/#party");
  await press(page, "Fill to 65");
  const last = page.locator(".player").nth(64);
  await last.locator(".status-label", { hasText: "full" }).waitFor({ state: "attached" });
  await page.locator("button:disabled", { hasText: "Add player" }).waitFor();
  await until(
    () => rowsOf(page, "Ash"),
    (rows) => rows.length === 64,
  );

  await press(panel(page, "Birch"), "Remove");
  const rows = await until(
    () => rowsOf(page, "Ash"),
    (all) => all.some((row) => row.startsWith("#65 ")),
  );
  assert.equal(rows.length, 64);
  assert.equal(await panel(page, "Birch").count(), 0);
});
