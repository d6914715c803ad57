// The browser's storage, as a place to keep campaigns in for years.

import { Campaigns } from "torchpass";
import { changeSettings, settings } from "../settings.js";

let hasAsked = false;

/** Without this, a browser that is short of space may clear the site's storage unasked. */
export function askToKeepStorage() {
  if (hasAsked) return;
  hasAsked = true;
  // A page served over plain HTTP to another computer cannot ask.
  navigator.storage?.persist?.().catch(() => {});
}

/**
 * In release 0.1 all bare maps shared the campaigns of the world with no name. The first map that
 * is opened since then goes on with them, as it would have.
 * @param {import("../../main.js").App} app
 * @param {import("../site.js").Site} site
 */
export async function handOnMapCampaigns({ module, art }, site) {
  if (!art?.name.endsWith(" (map)") || settings.hasMapCampaigns) return;
  const own = new Campaigns(site.store(art), module);
  const shared = await new Campaigns(site.store({ ...art, name: "" }), module).list();
  for (const { bytes, summary } of shared.reverse()) {
    if (summary?.version === 1) await own.import(bytes);
  }
  changeSettings({ hasMapCampaigns: true });
}
