import assert from 'node:assert/strict';
import { LedgenavError, Level, World } from 'ledgenav';

/** S to G takes a jump over the gap; X is sealed in; there is a one-way platform, a ladder and a slope. */
export const COURSE = [
  '....................',
  '....................',
  '....................',
  '...===...H.....#####',
  '.........H.....#...#',
  'S.../#...H...G.#.X.#',
  '##########..########',
];

/** A world with one graph and one profile, disposed when the test ends. */
export function scene(t, { rows = COURSE, world: worldOptions, level, graph: graphOptions, profile } = {}) {
  const world = new World(worldOptions);
  t.after(() => world.dispose());
  const graph = world.addGraph(Level.fromAscii(rows, level), graphOptions);
  const at = Object.fromEntries(graph.markers.map(({ name, position }) => [name, position]));
  return { world, graph, profile: world.addProfile(profile), ...at };
}

/** A level large enough to take many slices: staggered ledges over a floor. */
export function ledges(width = 160, height = 48) {
  const cell = (col, row) => (row === height - 1 || (row % 3 === 2 && (col + row * 5) % 9 < 4) ? '=' : '.');
  return Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, col) => cell(col, row)).join(''));
}

/** A matcher for assert.throws and assert.rejects. */
export function refusal(code, message) {
  return (error) => {
    assert.ok(error instanceof LedgenavError, `expected a LedgenavError, got ${error?.stack}`);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  };
}

export function assertNear(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
