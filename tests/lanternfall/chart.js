// What one player has explored of a level, and ways across it.

const UNEXPLORED = 0;
const FREE = 1;
const WALL = 2;
const TILES_EACH_LANDMARK = 50;
/** Straight steps come first, so that a way does not zigzag. */
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const towards = (from, to) => [to.x - from.x, to.y - from.y];

export function nearest(from, things) {
  return things.toSorted((a, b) => distance(from, a) - distance(from, b))[0];
}

export class Chart {
  #revision = 0;
  #width = 0;
  #cells = new Uint8Array(0);
  /** Ways out, and gates that were shut when last seen. */
  #avoided = new Set();
  /** The stairs of a generated level, once they have been seen. */
  exit;

  update(session, entities) {
    for (let more = true; more;) {
      const changes = session.tiles(this.#revision);
      if (changes.reset || this.#cells.length === 0) this.#forget(changes);
      for (const chunk of changes.chunks) this.#learn(chunk, changes.chunkSize);
      ({ revision: this.#revision, more } = changes);
    }
    for (const entity of entities) {
      if (entity.type === "exit") this.exit = entity;
      if (entity.gate && entity.open) this.#avoided.delete(this.#indexOf(entity));
      else if (entity.gate || entity.to) this.#avoided.add(this.#indexOf(entity));
    }
  }

  #forget({ width, height }) {
    this.#width = width;
    this.#cells = new Uint8Array(width * height);
    this.#avoided.clear();
    this.exit = undefined;
  }

  #learn({ x, y, floor, wall }, size) {
    for (let at = 0; at < floor.length; at++) {
      const index = (y + Math.floor(at / size)) * this.#width + x + (at % size);
      if (floor[at] || wall[at]) this.#cells[index] = wall[at] === 1 ? WALL : FREE;
    }
  }

  #indexOf = ({ x, y }) => Math.floor(y) * this.#width + Math.floor(x);

  #centreOf = (index) => ({
    x: (index % this.#width) + 0.5,
    y: Math.floor(index / this.#width) + 0.5,
  });

  /** What has not been explored is hoped to be free. */
  #isOpen = (index) => this.#cells[index] < WALL && !this.#avoided.has(index);

  isFree = (place) => this.#isOpen(this.#indexOf(place));

  /** Whether one can go some tiles along a direction of length 1. */
  isClear(from, [x, y], tiles) {
    for (let step = 0.5; step <= tiles; step += 0.5) {
      if (!this.isFree({ x: from.x + x * step, y: from.y + y * step })) return false;
    }
    return true;
  }

  /** The direction of the shortest way to within `reach` of a goal, if there is one. */
  wayTo(from, goal, reach = 0) {
    const target = this.#indexOf(goal);
    const isGoal = (index) => index === target || distance(this.#centreOf(index), goal) <= reach;
    if (isGoal(this.#indexOf(from))) return towards(from, goal);
    return this.#search(from, isGoal, reach === 0 ? target : undefined);
  }

  wayToUnexplored(from) {
    return this.#search(from, (index) => this.#cells[index] === UNEXPLORED);
  }

  /** Explored places, spread over the level. */
  landmarks() {
    const free = [...this.#cells.keys()].filter(
      (index) => this.#cells[index] === FREE && this.#isOpen(index),
    );
    return free.filter((_, at) => at % TILES_EACH_LANDMARK === 0).map(this.#centreOf);
  }

  /** Breadth first, never cutting a corner. `allowed` may be entered although it is a way out. */
  #search(from, isGoal, allowed) {
    const start = this.#indexOf(from);
    const cameFrom = new Int32Array(this.#cells.length).fill(-1);
    const queue = [start];
    cameFrom[start] = start;
    for (let index of queue) {
      if (index !== start && isGoal(index)) {
        while (cameFrom[index] !== start) index = cameFrom[index];
        return towards(from, this.#centreOf(index));
      }
      for (const [x, y] of STEPS) {
        const next = index + x + y * this.#width;
        const column = (index % this.#width) + x;
        if (cameFrom[next] !== -1 || column < 0 || column >= this.#width) continue;
        if (next !== allowed && !this.#isOpen(next)) continue;
        if (x && y && !(this.#isOpen(index + x) && this.#isOpen(next - x))) continue;
        cameFrom[next] = index;
        queue.push(next);
      }
    }
    return undefined;
  }
}
