import assert from 'node:assert/strict';
import { Level, World } from 'ledgenav';

/** A small world, disposed of with the test, and an agent on `S`. `at(letter)` gives a marker's position. */
export function scene(t, rows, { profile = {}, agent = {}, world: options, level } = {}) {
  const world = new World(options);
  t.after(() => world.dispose());
  const graph = world.addGraph(Level.fromAscii(rows, level));
  const body = world.addProfile({ units: 'cells', height: 0.8, ...profile });
  const at = (letter) => graph.marker(letter).position;
  const add = (more = {}) => world.addAgent({ profile: body, position: at('S'), ...more });
  return { world, graph, profile: body, at, add, agent: agent && add(agent) };
}

/** Steps until the condition holds, and returns how many steps that took. */
export function stepUntil(world, condition, most = 3000) {
  for (let steps = 0; steps <= most; steps++) {
    if (condition()) return steps;
    world.step();
  }
  return assert.fail(`not within ${most} steps: ${condition}`);
}

export const finish = (agent, most) => stepUntil(agent.world, () => agent.status !== 'moving', most);

export function stepTimes(world, count) {
  for (let i = 0; i < count; i++) world.step();
}

export function assertNear(actual, expected, tolerance = 0.011) {
  const miss = Math.hypot(actual.x - expected.x, actual.y - expected.y);
  assert.ok(miss <= tolerance, `${JSON.stringify(actual)} is not near ${JSON.stringify(expected)}`);
}

export function assertArrives(agent, goal, tolerance) {
  finish(agent);
  assert.equal(agent.status, 'arrived', agent.failureReason);
  assertNear(agent.position, goal, tolerance);
}

/** The arguments of each such event from now on. */
export function record(emitter, event) {
  const heard = [];
  emitter.on(event, (...args) => heard.push(args));
  return heard;
}

export const FLAT = ['............', 'S....M.....G', '############'];
export const GAP = ['............', '............', '............', 'S.........G.', '####....####'];
export const LADDER = ['......G', '###H###', '...H...', '...H...', '...H...', '...H...', 'S..H...', '#######'];
export const CHASM = ['....................', '....................', 'S..................G', '###..............###'];
export const FERRY = {
  stops: [
    { x: 4.5, y: 3 },
    { x: 15.5, y: 3 },
  ],
};

/**
 * A body of a made-up engine with the flaws of real ones, for levels of whole cells at cell size 1: its feet rest a
 * little off the floor, it reports contacts a step late, and it lets go of a floor a step late.
 */
export class EngineBody {
  vx = 0;
  vy = 0;
  #contacts = [true, true];

  constructor(graph, { x, y }, { sunk = 0.01, drag = 0.01, gravity = 40 } = {}) {
    Object.assign(this, { level: graph.level, x, y, sunk, drag, gravity });
  }

  read(state) {
    Object.assign(state, { x: this.x, y: this.y + this.sunk, vx: this.vx, vy: this.vy, isGrounded: this.#contacts[1] });
  }

  apply(command) {
    const dt = 1 / 60;
    if (command.setsVx) this.vx = command.vx;
    if (command.setsVy) this.vy = command.vy;
    if (!command.isWeightless) this.vy = Math.min(this.vy + this.gravity * dt, 30);
    const passes = (row) => command.dropsThrough && row <= command.dropLevel;
    const wasHeld = this.vy >= 0 && Number.isInteger(this.y) && this.#hasFloor(this.y, passes);
    const x = this.x + this.vx * (1 - this.drag) * dt;
    if (this.#fits(x, this.y)) this.x = x;
    else this.vx = 0;
    const y = this.y + this.vy * dt;
    const row = Math.ceil(this.y);
    const lands = wasHeld || (this.vy > 0 && y >= row && this.#hasFloor(row, passes));
    if (lands) [this.y, this.vy] = [row, 0];
    else if (this.#fits(this.x, y)) this.y = y;
    else this.vy = 0;
    this.#contacts = [lands, this.#contacts[0]];
  }

  #some(x, row, test) {
    if (row < 0 || row >= this.level.height) return false;
    const cols = [Math.floor(x - 0.4 + 1e-9), Math.floor(x + 0.4 - 1e-9)];
    return cols.some((col) => col < 0 || col >= this.level.width || test(col, this.level.kindAt(col, row)));
  }

  #fits(x, y) {
    const rows = [Math.floor(y - 0.8 + 1e-9), Math.floor(y - 1e-9)];
    return !rows.some((row) => this.#some(x, row, (_, kind) => kind === 'solid'));
  }

  #hasFloor(row, passes) {
    const { level } = this;
    const isTop = (col) => level.isLadder(col, row) && (row === 0 || !level.isLadder(col, row - 1));
    return this.#some(
      this.x,
      row,
      (col, kind) => kind === 'solid' || ((kind === 'oneWay' || isTop(col)) && !passes(row)),
    );
  }
}
