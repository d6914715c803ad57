import { choice, closeDialogs, openDialog } from "#player/dialog.js";
import { el, messageOf } from "#player/dom.js";
import { offerRecording } from "../replay/latest.js";
import { serverConfig } from "./config.js";
import { droppedFiles, pickedFiles, recordingIn } from "./files.js";
import { forgetWorld, keepWorld, keptWorld } from "./kept.js";
import { servedWorld, triedWorld, worldFromFiles } from "./load.js";
import { closeProblems, showFailure, showWarnings, showWarningsAside } from "./problems.js";
import { linkShippedWorlds, shippedChoice } from "./shipped.js";
import { latestBuild, watchBuilds } from "./watch.js";

/** @typedef {import("./files.js").Files} Files */

const button = /** @type {HTMLElement} */ (document.getElementById("open-world"));

const isOnPageWithNoWorld = () => ["#party", "#replay"].includes(location.hash);

/**
 * Puts the server's world in `app`, and replaces it whenever the user drops or picks another, or
 * the server rebuilds its own.
 * @param {import("../main.js").App} app
 * @param {() => void} changed
 */
export async function offerWorlds(app, changed) {
  const shipped = await shippedChoice;
  const offerShipped = shipped && linkShippedWorlds(shipped);

  /** @param {import("./load.js").World} next */
  function use({ world, art }, dropped = false) {
    Object.assign(app, { world, art, dropped });
    button.textContent = dropped ? `World: ${art?.name}` : "World";
    offerShipped?.(!dropped);
  }

  /** @param {import("./load.js").World} next */
  function play(next, dropped = false) {
    use(next, dropped);
    if (!dropped) forgetWorld();
    if (isOnPageWithNoWorld()) return;
    closeDialogs();
    changed();
  }

  async function goBack() {
    const served = await servedWorld();
    leaveRoomAddress();
    play(served);
  }

  /** @param {Files | Promise<Files>} files */
  async function open(files) {
    try {
      const recording = await recordingIn(await files, location.hash === "#replay");
      if (recording) return offerRecording(recording);
      const { warnings, ...world } = await worldFromFiles(await files, app.module);
      await keepWorld(/** @type {Uint8Array} */ (world.world)).catch((error) => {
        warnings.push(`A reload will lose this world, as it cannot be kept: ${messageOf(error)}`);
      });
      leaveRoomAddress();
      play(world, true);
      if (warnings.length > 0) showWarnings(warnings);
      else closeProblems();
    } catch (error) {
      showFailure(error);
    }
  }

  /**
   * @param {import("./watch.js").Build} build
   * @param {import("./watch.js").Build | undefined} before
   */
  async function follow({ world, warnings, problem }, before) {
    if (problem) return showFailure(problem);
    if (world !== before?.world) play(await servedWorld());
    if (warnings.length > 0) showWarningsAside(warnings);
    else closeProblems();
  }

  acceptDrops(open);
  button.addEventListener("click", () => {
    const back = () => goBack().catch(showFailure);
    showPicker(open, app.dropped ? { name: app.art?.name, back } : undefined);
  });
  // The build is asked for first, so that a save made while the world loads is not missed.
  const { watching } = await serverConfig;
  const build = watching ? await latestBuild() : undefined;
  const kept = await reopenKept(app.module);
  if (kept) use(kept, true);
  else await servedWorld().then(use, showFailure);
  if (build?.problem) showFailure(build.problem);
  if (watching) void watchBuilds(build, (next, before) => follow(next, before).catch(showFailure));
}

/** @param {WebAssembly.Module} module */
async function reopenKept(module) {
  try {
    const bytes = await keptWorld();
    return bytes && (await triedWorld(bytes, module));
  } catch (error) {
    forgetWorld();
    showFailure(`The world that you dropped must be dropped again: ${messageOf(error)}`);
    return undefined;
  }
}

/**
 * A room keeps the world that it was opened with, so a new world is played outside it, and on a
 * page that shows worlds.
 */
function leaveRoomAddress() {
  history.replaceState(null, "", location.pathname + (isOnPageWithNoWorld() ? "" : location.hash));
}

/** @param {(files: Promise<Files>) => void} open */
function acceptDrops(open) {
  const hint = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || hint(false));
  addEventListener("drop", (event) => {
    hint(false);
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    open(droppedFiles(event.dataTransfer));
  });
}

/**
 * @param {(files: Files) => void} open
 * @param {{ name?: string, back(): void }} [dropped] The user's world that is being played.
 */
function showPicker(open, dropped) {
  /** @param {Record<string, boolean>} props */
  const pick = (props) => () => {
    const input = el("input", { type: "file", ...props });
    input.addEventListener("change", () => input.files && open(pickedFiles(input.files)));
    input.click();
  };
  openDialog(
    "Play your own world",
    dropped && [
      el("p", null, "You are playing ", el("bdi", null, dropped.name), ", which this tab keeps."),
      choice("Back to the server's world", dropped.back),
    ],
    el("p", null, "Drop a Tiled map, a world folder or a .tpworld file anywhere on this page."),
    el("p", { class: "muted" }, "If the map has tilesets or images, bring its whole folder."),
    el(
      "div",
      { class: "row" },
      choice("Choose files", pick({ multiple: true }), { class: "primary" }),
      choice("Choose a folder", pick({ webkitdirectory: true })),
      choice("Close"),
    ),
  );
}
