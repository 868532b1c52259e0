import { Sketch } from './levels.mjs';

function* smallerLevels(rows) {
  const [width, height] = [rows[0].length, rows.length];
  const without = (list, at, count) => [...list.slice(0, at), ...list.slice(at + count)];
  for (const count of [8, 3, 1]) {
    for (let col = 0; count < width && col + count <= width; col += count) {
      yield rows.map((row) => without(row, col, count).join(''));
    }
    for (let row = 0; count < height && row + count <= height; row += count) yield without(rows, row, count);
  }
  for (let i = 0; i < width * height; i++) {
    const sketch = Sketch.of(rows);
    if ('.S'.includes(sketch.at(i % width, Math.floor(i / width)))) continue;
    sketch.write(i % width, Math.floor(i / width), '.');
    yield sketch.rows();
  }
}

/** Takes rows, columns and cells out of a level for as long as it still `fails`. */
export function shrinkLevel(rows, fails) {
  for (const smaller of smallerLevels(rows)) if (fails(smaller)) return shrinkLevel(smaller, fails);
  return rows;
}

/** Puts each setting back to its default if the case then still `fails`. */
export function shrinkSettings(settings, defaults, fails) {
  let simplest = settings;
  for (const name of Object.keys(settings)) {
    const simpler = { ...simplest, [name]: defaults[name] };
    if (simpler[name] === undefined) delete simpler[name];
    if (simplest[name] !== defaults[name] && fails(simpler)) simplest = simpler;
  }
  return simplest;
}
