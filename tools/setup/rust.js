import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { toolCache } from "../paths.js";
import { ask, isProgram, run, ToolError, usePrograms, which } from "../run.js";
import { ensure, fromApt, fromCondaForge } from "./install.js";

export const WASM_TARGET = "wasm32-unknown-unknown";

const RUST_VERSION = "1.96.0";
const OLDEST_RUST_MINOR = 95;
/** The command must match the crate in Cargo.toml exactly. */
const BINDGEN_VERSION = "0.2.130";

const condaRust = join(toolCache, `rust-${RUST_VERSION}`);
const rustupHome = join(toolCache, "rustup");
const bindgenHome = join(toolCache, `wasm-bindgen-${BINDGEN_VERSION}`);

/** @type {Promise<void> | undefined} */
let ready;

/** Puts a Rust that can build for the browser, and wasm-bindgen, first on PATH. */
export function ensureRust() {
  ready ??= (async () => {
    await ensureLinker();
    usePrograms(await ensureToolchain());
    usePrograms(await ensureBindgen());
  })();
  return ready;
}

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
    install: () => run("rustup", args, { env: { RUSTUP_HOME: rustupHome } }),
  };
}

function ensureBindgen() {
  // An optimised build takes four times as long to install, and saves a second a run.
  const args = ["install", "wasm-bindgen-cli", "--version", BINDGEN_VERSION, "--debug", "--force"];
  return ensure({
    name: `wasm-bindgen ${BINDGEN_VERSION}`,
    find() {
      const users = which("wasm-bindgen");
      return [join(bindgenHome, "bin"), ...(users ? [join(users, "..")] : [])].find(hasBindgen);
    },
    ways: () => [{ via: "cargo", install: () => run("cargo", [...args, "--root", bindgenHome]) }],
    advice: `Run \`cargo install wasm-bindgen-cli --version ${BINDGEN_VERSION}\`.`,
  });
}

/** @param {string} folder */
function hasBindgen(folder) {
  const version = ask(join(folder, "wasm-bindgen"), ["--version"])?.split(" ")[1];
  return version === BINDGEN_VERSION && isProgram(join(folder, "wasm-bindgen-test-runner"));
}

/** A toolchain of the user's own may have been installed without these. */
export async function ensureRustLinters() {
  await ensureRust();
  if (ask("cargo", ["fmt", "--version"]) && ask("cargo", ["clippy", "--version"])) return;
  throw new ToolError("rustfmt or clippy is missing. Run `rustup component add rustfmt clippy`.");
}
