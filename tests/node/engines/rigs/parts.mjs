import { collisionOutline } from 'ledgenav/matter';

/** Each cell for which `test(col, row)` holds. */
export function cellsOf(level, test) {
  const all = Array.from(level.cells, (_, i) => ({ col: i % level.width, row: Math.floor(i / level.width) }));
  return all.filter(({ col, row }) => test(col, row));
}

export function boxAt({ x, y }, width, height) {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** The level as polygons in pixels, by role. One-way floors are slabs a quarter of a cell thick. */
export function polygonsOf(level) {
  const cell = level.cellSize.x;
  const { pieces, oneWays } = collisionOutline(level);
  const slab = (a, b) => [a, b, { x: b.x, y: b.y + cell / 4 }, { x: a.x, y: a.y + cell / 4 }];
  const boxes = (test) =>
    cellsOf(level, test).map(({ col, row }) => boxAt({ x: col * cell, y: row * cell }, cell, cell));
  return {
    solid: pieces,
    oneWay: oneWays.flatMap((line) => line.slice(1).map((point, i) => slab(line[i], point))),
    ladder: boxes((col, row) => level.isLadder(col, row)),
    hazard: boxes((col, row) => level.isHazard(col, row)),
  };
}

/** One frame of the usual loop for an engine that the game steps: as many fixed steps as are due. */
export function fixedLoop(fps, step) {
  let due = 1e-6;
  return () => {
    for (due += 60 / fps; due >= 1; due--) step();
  };
}
