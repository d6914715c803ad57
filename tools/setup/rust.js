import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { toolCache } from "../paths.js";
import { ask, isProgram, once, run, ToolError, usePrograms, which } from "../run.js";
import { ensure, fromApt, fromCondaForge } from "./install.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

const RUST_VERSION = "1.96.0";
const OLDEST_RUST_MINOR = 95;

const condaRust = join(toolCache, `rust-${RUST_VERSION}`);
const rustupHome = join(toolCache, "rustup");

/** Puts a Rust that can build for the browser first on PATH. */
export const ensureRust = once(async () => {
  const [, toolchain] = await Promise.all([ensureLinker(), ensureToolchain()]);
  usePrograms(toolchain);
});

/** Build scripts and macros are native programs, even in a build for WebAssembly. */
function ensureLinker() {
  return ensure({
    name: "A C compiler",
    find: () => which("cc"),
    ways: () => [fromApt(["gcc", "libc6-dev"])],
    advice: "Install build-essential (Debian, Ubuntu) or run `xcode-select --install` (macOS).",
  });
}

function ensureToolchain() {
  return ensure({
    name: `Rust with the ${WASM_TARGET} target`,
    find: () => toolchainFolders().find(buildsWasm),
    ways: () => [
      fromRustup(),
      fromCondaForge(condaRust, [
        `rust=${RUST_VERSION}`,
        `rust-std-${WASM_TARGET}=${RUST_VERSION}`,
      ]),
    ],
    advice:
      `Install rustup (https://rustup.rs) or micromamba and run this again, or put Rust ` +
      `1.${OLDEST_RUST_MINOR} or later with that target on PATH.`,
  });
}

/** Folders that may hold a toolchain: the ones that set-up installed, then the user's. */
function toolchainFolders() {
  const toolchains = join(rustupHome, "toolchains");
  const names = existsSync(toolchains) ? readdirSync(toolchains) : [];
  const usersRustc = which("rustc");
  return [
    join(condaRust, "bin"),
    ...names.map((name) => join(toolchains, name, "bin")),
    ...(usersRustc ? [join(usersRustc, "..")] : []),
  ];
}

/** @param {string} folder */
function buildsWasm(folder) {
  const rustc = join(folder, "rustc");
  const minor = Number(ask(rustc, ["--version"])?.match(/^rustc 1\.(\d+)/)?.[1]);
  if (!(minor >= OLDEST_RUST_MINOR) || !isProgram(join(folder, "cargo"))) return false;
  const library = ask(rustc, ["--print", "target-libdir", "--target", WASM_TARGET]);
  return library !== undefined && existsSync(library);
}

/**
 * Gives rustup a home in the tool cache, so that the user's own toolchains stay as they are.
 * @returns {import("./install.js").Way}
 */
function fromRustup() {
  if (!which("rustup")) return false;
  const parts = ["--profile", "minimal", "--component", "clippy,rustfmt", "--target", WASM_TARGET];
  const args = ["toolchain", "install", RUST_VERSION, "--no-self-update", ...parts];
  return {
    via: "rustup",
    install: () => run("rustup", args, { env: { RUSTUP_HOME: rustupHome }, quiet: true }),
  };
}

/** A toolchain of the user's own may have been installed without these. */
export async function ensureRustLinters() {
  await ensureRust();
  if (ask("cargo", ["fmt", "--version"]) && ask("cargo", ["clippy", "--version"])) return;
  throw new ToolError("rustfmt or clippy is missing. Run `rustup component add rustfmt clippy`.");
}
