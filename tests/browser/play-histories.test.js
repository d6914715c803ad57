// The promise about saves, on the real page: each friend has a browser profile of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  anotherPage,
  button,
  chooseInMenu,
  dialog,
  holds,
  inTheWorld,
  play,
  shows,
  worldFiles,
} from "./play-support.js";

const ARMOURY = `
  ######
  #ssss#
  #s@@s#
  #ssss#
  ######`;

async function takeSword(page, hand) {
  await button(page, "Take sword").click();
  await holds(page, `${hand} hand`, "Sword");
}

async function invite(page) {
  await button(page, "Invite").click();
  const link = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
  await button(page, "Back to the game").click();
  return link;
}

async function visit(page, address) {
  await page.goto(address);
  await inTheWorld(page);
}

test("two friends play, part, play on and meet again in either order, with nothing gone", async (t) => {
  const { page: ada, url, errors } = await play(t, worldFiles(ARMOURY));
  await takeSword(ada, "Right");
  const { page: bo, errors: bosErrors } = await anotherPage(ada, await invite(ada));
  await takeSword(bo, "Right");
  const part = () => Promise.all([ada, bo].map((page) => visit(page, url)));
  const meet = async (host, guest) => visit(guest, await invite(host));

  await t.test("the room goes on from the guest's later save", async () => {
    await part();
    await takeSword(bo, "Left");
    await meet(ada, bo);
    await holds(bo, "Left hand", "Sword");
    await holds(ada, "Right hand", "Sword");
    assert.equal(await ada.getByRole("alert").count(), 0);
  });

  await t.test("when both played on, the guest is told and the host may switch", async () => {
    await part();
    await takeSword(ada, "Left");
    await button(bo, "Take sword").click();
    await holds(bo, "Bag 1", "Sword");
    await meet(ada, bo);
    await shows(bo, "kept as a separate campaign");
    await holds(ada, "Left hand", "Sword");
    await button(ada, "Play that save").click();
    await holds(bo, "Bag 1", "Sword");
    await shows(ada, "kept as a separate campaign");
    await holds(ada, "Left hand", "empty");
  });

  await t.test(
    "the other history is still there to open, and to meet in the other order",
    async () => {
      await part();
      await chooseInMenu(ada, "Campaigns");
      await dialog(ada, "Campaigns")
        .getByRole("button", { name: /^Campaign / })
        .nth(1)
        .click();
      await holds(ada, "Left hand", "Sword");
      await meet(bo, ada);
      await holds(bo, "Bag 1", "Sword");
      await shows(ada, "kept as a separate campaign");
      await button(bo, "Play that save").click();
      await holds(ada, "Left hand", "Sword");
    },
  );

  assert.deepEqual([...errors, ...bosErrors], []);
});
