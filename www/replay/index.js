import "./replay.css";
import { openRecording } from "torchpass";
import { el, messageOf } from "#player/dom.js";
import { button, formatBytes, problemLine } from "../lab/bench/widgets.js";
import { withArt } from "../world/load.js";
import { keepRecording, latest, takeOffers } from "./latest.js";
import { Viewer } from "./viewer.js";

/** The most that a recorder writes. A larger file is refused before it is read into memory. */
const MAX_FILE_BYTES = 256 * 1024 * 1024;

/**
 * Plays back the latest recording, or one that the user opens or drops.
 * @param {HTMLElement} root
 */
export async function mount(root) {
  const problem = problemLine();
  const body = el("div", { class: "replay-body" });
  const input = el("input", { type: "file", hidden: true, "aria-label": "Recording file" });
  const pick = () => input.click();
  /** @type {Viewer | undefined} */
  let viewer;
  /** Counts what was asked for, so that a slow file cannot replace a later one. */
  let asked = 0;

  /**
   * What is playing stays until the new file has proved good.
   * @param {string} name
   * @param {() => Uint8Array | Promise<Uint8Array>} read
   */
  async function open(name, read) {
    const turn = ++asked;
    root.ariaBusy = "true";
    try {
      const bytes = await read();
      const replay = await openRecording(bytes);
      // A world from another version may still play, in the built-in tiles.
      const { art } = await withArt(replay.world).catch(() => ({ art: undefined }));
      if (turn !== asked) return;
      viewer?.close();
      viewer = new Viewer(replay, keepRecording(bytes, name), { art, pick, failed: problem.show });
      problem.element.hidden = true;
      body.replaceChildren(viewer.element);
    } catch (error) {
      problem.show(`${name} cannot be played: ${messageOf(error)}`);
    } finally {
      root.ariaBusy = null;
    }
  }

  /** @param {File | undefined} file */
  const openFile = (file) => file && open(file.name, () => readFile(file));
  input.addEventListener("change", () => {
    void openFile(input.files?.[0]);
    input.value = "";
  });

  root.className = "bench replay";
  root.append(el("h1", { class: "visually-hidden" }, "Replay"), problem.element, body, input);
  body.append(invitation(pick));
  const kept = latest;
  const offered = takeOffers(openFile);
  if (kept) await open(kept.name, () => kept.bytes);
  await openFile(offered);

  return () => {
    asked++;
    takeOffers(undefined);
    viewer?.close();
  };
}

/** @param {File} file */
async function readFile(file) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(`it is ${formatBytes(file.size)}, which is more than any recording`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

/** @param {() => void} pick */
function invitation(pick) {
  return el(
    "div",
    { class: "invitation" },
    el("h2", null, "Watch a room again"),
    el("p", null, "A recording holds what every player saw. Wind it to any moment."),
    button("Open a recording", pick, { class: "primary" }),
    el(
      "p",
      { class: "hint" },
      "Or drop the file here. To make one, press Record in the ",
      el("a", { href: "#lab" }, "lab"),
      ".",
    ),
  );
}
