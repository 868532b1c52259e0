// Compares what the graph reaches from the marker S with what slightly worse and slightly better players reach.
import { Sketch, feetAt } from './levels.mjs';
import { cellKey, playEverything } from './player.mjs';
import { defaultPhysics, defaultProfile } from './profiles.mjs';
import { createRandom } from './random.mjs';
import { withSetup } from './setup.mjs';
import { Body, Tiles } from './tiles.mjs';

/** With `by` 0.08: 8% more speed and jump, and a body 0.08 cells smaller. */
function improved(profile, by) {
  const { runSpeed, jumpHeight, width, height } = profile;
  return {
    ...profile,
    runSpeed: runSpeed * (1 + by),
    jumpHeight: jumpHeight * (1 + by),
    width: width - by,
    height: height - by,
  };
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

function reachedByGraph(setup, start) {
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
