import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { inRoot } from "../../tools/paths.js";
import { temporaryFolder } from "../helpers.js";
import { FAULTS } from "./simulator/faults.js";
import { simulate } from "./simulator/index.js";

const SEEDS = Array.from({ length: 30 }, (_, seed) => seed);

test("every promise of the election holds in seeded rooms, through every kind of fault", async () => {
  const ran = new Set();
  for (const seed of SEEDS) for (const { name } of (await simulate(seed)).ran) ran.add(name);
  assert.deepEqual([...ran].sort(), Object.keys(FAULTS).sort());
});

test("a seed tells the same story each time", async () => {
  assert.deepEqual(await simulate(7), await simulate(7));
});

/** The transport from a copy of the source in which `file` has `wrong` in place of `right`. */
async function withBug(t, file, right, wrong) {
  const folder = temporaryFolder(t);
  for (const path of ["host-shim", "package.json"]) {
    cpSync(inRoot(path), join(folder, path), { recursive: true });
  }
  symlinkSync(inRoot("node_modules"), join(folder, "node_modules"));
  const peers = join(folder, "host-shim", "page", "peers");
  const source = readFileSync(join(peers, file), "utf8");
  assert.ok(source.includes(right), `${file} no longer has the line that this bug replaces`);
  writeFileSync(join(peers, file), source.replace(right, wrong));
  return (await import(pathToFileURL(join(peers, "transport.js")))).PeerTransport;
}

const BUGS = {
  "the later claim wins, whatever its size": {
    plant: ["election.js", "return lead > 0 ||", "return side.roster.epoch > roster.epoch ||"],
    fault: "badLink",
    caught: /bad link: /,
  },
  "a guest elects while others still hear the owner": {
    plant: ["election.js", "hasWitness ? !maySplit", "hasWitness ? false"],
    fault: "badLink",
    caught: /unreachable: /,
  },
  "the smaller side wins": {
    plant: ["election.js", "lead > 0 ||", "lead < 0 ||"],
    fault: "split",
    caught: /larger side: /,
  },
  "an owner's own roster is taken for the size of its side": {
    plant: ["neighbours.js", "followers, wasAway", "followers: roster.members, wasAway"],
    fault: "lyingNewcomer",
    caught: /newcomer: /,
  },
  "a rival's word for its rank settles a tie": {
    plant: ["ties.js", "if (wasAway) return", "return"],
    fault: "lyingNewcomer",
    caught: /newcomer: /,
  },
  "guests start afresh under a successor": {
    plant: ["election.js", "if (!side || !this.#keepsMyPlace(side.roster))", "if (true)"],
    fault: "killedOwner",
    caught: /succession: /,
  },
  "a tie is never settled": {
    plant: ["ties.js", "return best !== undefined &&", "return false &&"],
    fault: "split",
    caught: /convergence: /,
  },
};

for (const [bug, { plant, fault, caught }] of Object.entries(BUGS)) {
  test(`the simulator catches a planted bug: ${bug}`, async (t) => {
    const [Transport, faults] = [await withBug(t, ...plant), [fault]];
    for (const seed of SEEDS) {
      const { message } = await simulate(seed, { Transport, faults }).catch((error) => error);
      if (!caught.test(message)) continue;
      await simulate(seed, { faults });
      return;
    }
    assert.fail("no seed caught it");
  });
}
