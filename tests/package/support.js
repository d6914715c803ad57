import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify, stripVTControlCharacters } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A user's shell has none of the variables that `npm test` sets, which would point npm back here. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD|NODE_TEST)/.test(name)),
);

export async function run(folder, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd: folder, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** Installs `source` into `folder` as its only dependency. */
export async function install(folder, source) {
  write(folder, { "package.json": JSON.stringify({ private: true, type: "module" }) });
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
}

/** Runs `npx torchpass serve` in `folder` until the test ends, and returns its address. */
export async function serveFrom(context, folder) {
  const args = ["--no", "--", "torchpass", "serve", "--port", "0"];
  // npx passes no signal on to the server, so both go into a process group of their own.
  const server = spawn("npx", args, { cwd: folder, env, detached: true });
  const closed = once(server, "close");
  context.after(async () => {
    if (server.exitCode === null) process.kill(-server.pid, "SIGTERM");
    await closed;
  });
  let output = "";
  return new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => (output += text));
    server.stdout.on("data", (text) => {
      output += stripVTControlCharacters(String(text));
      const address = /http:\/\/\S+/.exec(output);
      if (address) resolve(address[0]);
    });
    closed.then(() => reject(new Error(`serve stopped: ${output}`)));
  });
}
