import { choice, closeDialogs, openDialog } from "#player/dialog.js";
import { el } from "#player/dom.js";
import { serverConfig } from "./config.js";
import { droppedFiles, pickedFiles } from "./files.js";
import { servedWorld, worldFromFiles } from "./load.js";
import { closeProblems, showFailure, showWarnings, showWarningsAside } from "./problems.js";
import { latestBuild, watchBuilds } from "./watch.js";

/** @typedef {import("./files.js").Files} Files */

/**
 * Puts the server's world in `app`, and replaces it whenever the user drops or picks another, or
 * the server rebuilds its own.
 * @param {import("../main.js").App} app
 * @param {() => void} changed
 */
export async function offerWorlds(app, changed) {
  /** @param {import("./load.js").World} next */
  function play({ world, art }, dropped = false) {
    Object.assign(app, { world, art, dropped });
    closeDialogs();
    changed();
  }

  /** @param {Files | Promise<Files>} files */
  async function open(files) {
    try {
      const { warnings, ...world } = await worldFromFiles(await files, app.module);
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
  document.getElementById("open-world")?.addEventListener("click", () => showPicker(open));
  // The build is asked for first, so that a save made while the world loads is not missed.
  const { watching } = await serverConfig;
  const build = watching ? await latestBuild() : undefined;
  Object.assign(app, await servedWorld().catch(showFailure));
  if (build?.problem) showFailure(build.problem);
  if (watching) void watchBuilds(build, (next, before) => follow(next, before).catch(showFailure));
}

/** A room keeps the world that it was opened with, so a new world is played outside it. */
function leaveRoomAddress() {
  history.replaceState(null, "", location.pathname + location.hash);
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

/** @param {(files: Files) => void} open */
function showPicker(open) {
  /** @param {Record<string, boolean>} props */
  const pick = (props) => () => {
    const input = el("input", { type: "file", ...props });
    input.addEventListener("change", () => input.files && open(pickedFiles(input.files)));
    input.click();
  };
  openDialog(
    "Play your own world",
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
