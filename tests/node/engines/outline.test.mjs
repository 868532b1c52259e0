import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { collisionOutline } from 'ledgenav/planck';
import { legend, randomLevel } from '../../support/levels.mjs';
import { seeds } from '../../support/scale.mjs';

const pairs = (lines) => lines.map((line) => line.map(({ x, y }) => `${x},${y}`).join(' '));
const edgesOf = (loop) => loop.map((a, i) => [a, loop[(i + 1) % loop.length]]);
const areaOf = (loops) => loops.flatMap(edgesOf).reduce((sum, [a, b]) => sum + (a.x * b.y - b.x * a.y) / 2, 0);

/** How many times the loops wind round a point. */
function winding(loops, { x, y }) {
  const crossed = loops.flatMap(edgesOf).filter(([a, b]) => a.x > x !== b.x > x);
  const above = crossed.filter(([a, b]) => a.y + ((x - a.x) * (b.y - a.y)) / (b.x - a.x) < y);
  return above.reduce((sum, [a, b]) => sum + Math.sign(b.x - a.x), 0);
}

function isSolidAt(level, { x, y }) {
  const [col, row] = [Math.floor(x), Math.floor(y)];
  const shape = level.shapeAt(col, row);
  if (!shape || shape.oneWay) return level.kindAt(col, row) === 'solid';
  const [along, up] = [(x - col - shape.left) / (shape.right - shape.left), row + 1 - y];
  const surface = shape.heightLeft + along * (shape.heightRight - shape.heightLeft);
  return along > 0 && along < 1 && up > shape.underside && up < surface;
}

test('floors and slopes are single edges, and blocks that meet at a corner stay apart', () => {
  const { loops, pieces, oneWays } = collisionOutline(Level.fromAscii(['==H..#', '.../#.', '../##.'], { cellSize: 2 }));
  assert.deepEqual(pairs(loops), ['4,6 8,2 10,2 10,6', '10,0 12,0 12,2 10,2']);
  assert.equal(areaOf(pieces), areaOf(loops));
  assert.deepEqual(pairs(oneWays), ['0,0 6,0']);
});

test("a graph's outline has its edits and its world's y axis", () => {
  const world = new World({ yAxis: 'up' });
  const graph = world.addGraph(Level.fromAscii(['..', '#.']));
  graph.setCell(1, 1, 'solid');
  assert.deepEqual(pairs(collisionOutline(graph).loops), ['0,1 2,1 2,0 0,0']);
  assert.throws(() => collisionOutline('#'), { code: 'invalidArgument' });
  world.dispose();
});

test('loops and pieces each cover exactly the solid ground of random levels', () => {
  for (const seed of seeds(25)) {
    const level = Level.fromAscii(randomLevel(seed, 16, 12), { legend });
    const { loops, pieces } = collisionOutline(level);
    assert.ok(Math.abs(areaOf(loops) - areaOf(pieces)) < 1e-9, `seed ${seed}`);
    for (let i = 0; i < 400; i++) {
      const point = { x: (i * 0.6180339 + 0.0013) % 16, y: (i * 0.7548776 + 0.0029) % 12 };
      const expected = Number(isSolidAt(level, point));
      assert.deepEqual([winding(loops, point), winding(pieces, point)], [expected, expected], `seed ${seed}`);
    }
    for (const [a, b] of loops.flatMap(edgesOf)) {
      const length = Math.hypot(b.x - a.x, b.y - a.y) * 1e4;
      const outside = {
        x: a.x + (b.x - a.x) * 0.371 + (b.y - a.y) / length,
        y: a.y + (b.y - a.y) * 0.371 - (b.x - a.x) / length,
      };
      assert.equal(isSolidAt(level, outside), false, `seed ${seed}: a seam`);
    }
  }
});
