// Compares what the graph reaches from the marker S with what slightly worse and slightly better players reach.
import { cellKey } from './collisions.mjs';
import { Sketch, feetAt } from './levels.mjs';
import { playEverything } from './player.mjs';
import { defaultPhysics, defaultProfile } from './profiles.mjs';
import { createRandom } from './random.mjs';
import { withSetup } from './setup.mjs';
import { playWithMoves } from './skilled-player.mjs';
import { Body, Tiles } from './tiles.mjs';

const STRENGTHS =
  'runSpeed jumpHeight acceleration airAcceleration coyoteTime airJumpHeight wallJumpHeight dashSpeed'.split(' ');

/** With `by` 0.08: 8% more speed and jump, and a body 0.08 cells smaller. */
function improved(profile, by) {
  const scaled = STRENGTHS.filter((name) => name in profile).map((name) => [name, profile[name] * (1 + by)]);
  return { ...profile, ...Object.fromEntries(scaled), width: profile.width - by, height: profile.height - by };
}

/** The cells of an empty level floor on which the worse player could be put down, the lowest first. */
export function startingCells({ rows, profile = defaultProfile }) {
  const body = new Body(new Tiles(rows), improved(profile, -0.08));
  const cells = [];
  for (let row = rows.length - 2; row >= 0; row--) {
    for (let col = 0; col < rows[0].length; col++) {
      const isFloor = rows[row][col] === '.' && '#='.includes(rows[row + 1][col]);
      if (isFloor && body.fits(col + 0.5, row + 1)) cells.push({ col, row });
    }
  }
  return cells;
}

/** Puts S among the lower floors, so that most of the level takes jumps to get to. */
export function withStart(setup, seed) {
  const cells = startingCells(setup);
  const { col, row } = createRandom(seed).pick(cells.slice(0, Math.ceil(cells.length / 3)));
  const sketch = Sketch.of(setup.rows);
  sketch.write(col, row, 'S');
  return { ...setup, rows: sketch.rows() };
}

export function reachedByGraph(setup, start) {
  return withSetup(setup, ({ graph, profile, toWorld }) => {
    const next = new Map();
    for (const { from, to } of graph.links(profile)) next.set(from, [...(next.get(from) ?? []), to]);
    const reached = new Set(graph.findPath(profile, toWorld(start), toWorld(start)).nodes);
    for (const node of reached) for (const to of next.get(node) ?? []) reached.add(to);
    const nodes = [...graph.nodes].filter(({ index }) => reached.has(index));
    return new Set(nodes.map(({ cell }) => cellKey(cell.col, cell.row)));
  });
}

/** Lists of `cellKey`s: all that the worse player `visited`, those the graph `missed`, and `impossible` ones it claims. */
export function compareReach(setup) {
  const { rows, profile = defaultProfile, physics = defaultPhysics } = setup;
  const [tiles, start] = [new Tiles(rows), feetAt(rows, 'S')];
  const play = (changed) => playEverything(new Body(tiles, changed), physics, start);
  const graph = reachedByGraph(setup, start);
  const visited = [...play(improved(profile, -0.08)).visited];
  const { touched } = play(improved(profile, 0.08));
  return {
    visited,
    missed: visited.filter((cell) => !graph.has(cell)),
    impossible: [...graph].filter((cell) => !touched.has(cell)),
    withoutJumps: [...play({ ...improved(profile, -0.08), jumpHeight: 0 }).visited],
  };
}

/** As `compareReach`, for a body with momentum or moves, or a level with springs. `options` are the player's. */
export function compareSkilledReach(setup, options) {
  const { rows, profile = defaultProfile, physics = defaultPhysics } = setup;
  const start = feetAt(rows, 'S');
  const worse = improved({ dashSpeed: 18, ...profile }, -0.08);
  const visited = [...playWithMoves(new Body(new Tiles(rows, 0.92), worse), physics, start, options)];
  const graph = reachedByGraph(setup, start);
  return { visited, missed: visited.filter((cell) => !graph.has(cell)) };
}
