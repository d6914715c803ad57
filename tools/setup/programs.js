// Programs that only the tests need. Each is left on PATH or in the environment for them.
import { join } from "node:path";
import { inRoot, toolCache } from "../paths.js";
import { ask, isProgram, run, ToolError, usePrograms, which } from "../run.js";
import { ensure, fromApt, fromCondaForge } from "./install.js";

const BROWSER_ADVICE = "On Debian: `sudo apt-get install chromium chromium-driver`.";

/** Left to itself Chromium calls its vendor at every start, which a closed network makes slow. */
export const BROWSER_FLAGS = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The browser that the CHROMIUM variable names, or else the first one on PATH. */
export function findChromium() {
  const chosen = process.env.CHROMIUM;
  if (!chosen)
    return which("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
  if (isProgram(chosen)) return chosen;
  throw new ToolError(`CHROMIUM is set to ${chosen}, which is not a program.`);
}

/** Sets CHROMIUM to the browser's path, unless the user has. */
export async function ensureChromium() {
  process.env.CHROMIUM = await ensure({
    name: "Chromium",
    find: findChromium,
    ways: () => [fromApt(["chromium", "chromium-driver"])],
    advice: `Install it, or set CHROMIUM to its path. ${BROWSER_ADVICE}`,
  });
  return process.env.CHROMIUM;
}

/** Sets CHROMEDRIVER to the driver's path, unless the user has. */
export async function ensureChromedriver() {
  process.env.CHROMEDRIVER = await ensure({
    name: "ChromeDriver",
    find: () => process.env.CHROMEDRIVER || which("chromedriver"),
    ways: () => [fromApt(["chromium-driver"])],
    advice: `Install it, or set CHROMEDRIVER to its path. ${BROWSER_ADVICE}`,
  });
}

/** The browser that the FIREFOX variable names, or else the first one on PATH. */
export function findFirefox() {
  const chosen = process.env.FIREFOX;
  if (!chosen) return which("firefox-esr", "firefox");
  if (isProgram(chosen)) return chosen;
  throw new ToolError(`FIREFOX is set to ${chosen}, which is not a program.`);
}

/** Puts Firefox on PATH, unless the FIREFOX variable names one. */
export async function ensureFirefox() {
  const folder = join(toolCache, "firefox");
  usePrograms(join(folder, "bin"));
  await ensure({
    name: "Firefox",
    find: findFirefox,
    ways: () => [fromApt(["firefox-esr"]), fromCondaForge(folder, ["firefox"])],
    advice:
      "Install it, or set FIREFOX to its path. On Debian: `sudo apt-get install firefox-esr`.",
  });
}

/** `ip` brings up the loopback interface of a network namespace. Only Linux has either. */
export async function ensureIp() {
  if (process.platform !== "linux") return;
  await ensure({
    name: "iproute2",
    find: () => which("ip"),
    ways: () => [fromApt(["iproute2"])],
    advice: "On Debian: `sudo apt-get install iproute2`.",
  });
}

/** Puts tmxrasterizer on PATH, which draws a map as Tiled does. */
export async function ensureTiled() {
  await ensure({
    name: "Tiled",
    find: () => which("tmxrasterizer"),
    ways: () => [fromApt(["tiled"])],
    advice:
      "Install it, and put its tmxrasterizer on PATH. On Debian: `sudo apt-get install tiled`.",
  });
}

/** Puts redis-server on PATH. conda-forge comes first, as Debian's package also starts a service. */
export async function ensureRedis() {
  const folder = join(toolCache, "redis");
  usePrograms(join(folder, "bin"));
  await ensure({
    name: "Redis",
    find: () => which("redis-server"),
    ways: () => [fromCondaForge(folder, ["redis-server"]), fromApt(["redis-server"])],
    advice: "Install redis-server (Debian, Ubuntu) or run `brew install redis` (macOS).",
  });
}

/** The path of a Python that has the Python host's packages, in an environment of its own. */
export async function ensurePython() {
  const folder = join(toolCache, "python");
  const python = join(folder, "bin", "python");
  const install = ["-m", "pip", "install", "-r", inRoot("examples/python/requirements.txt")];
  // With no index to ask, pip succeeds only if the pinned versions are there already.
  const isComplete = () => isProgram(python) && ask(python, [...install, "--no-index"]);
  return ensure({
    name: "wasmtime for Python",
    find: () => (isComplete() ? python : undefined),
    ways: () => [
      {
        via: "pip",
        async install() {
          await run(await ensureVenvModule(), ["-m", "venv", "--clear", folder]);
          await run(python, install);
        },
      },
    ],
    advice: "It needs Python 3.9 or later with venv, and access to PyPI.",
  });
}

function ensureVenvModule() {
  return ensure({
    name: "Python 3 with venv",
    find: () => ask("python3", ["-c", "import ensurepip, sys, venv; print(sys.executable)"]),
    ways: () => [fromApt(["python3", "python3-venv"])],
    advice: "On Debian: `sudo apt-get install python3 python3-venv`.",
  });
}
