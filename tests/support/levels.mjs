// Seeded level generators. Each takes (width, height, seed) and returns rows of characters in `legend`, for
// `Level.fromAscii(rows, { legend })`.
import { createRandom } from './random.mjs';

export const legend = Object.freeze({
  '.': 'empty',
  '#': 'solid',
  '=': 'oneWay',
  H: 'ladder',
  '^': 'hazard',
  '/': 'slope45Up',
  '\\': 'slope45Down',
  a: 'slopeGentleUpLow',
  b: 'slopeGentleUpHigh',
  c: 'slopeGentleDownHigh',
  d: 'slopeGentleDownLow',
  _: { shape: { heightLeft: 0.5, heightRight: 0.5 } },
  '~': { shape: { underside: 0.5 } },
  '[': { shape: { right: 0.5 } },
  ']': { shape: { left: 0.5 } },
  '|': { shape: { left: 0.375, right: 0.625 } },
  o: { shape: { left: 0.125, right: 0.75, underside: 0.25, heightLeft: 0.6875, heightRight: 0.6875 } },
  '-': { kind: 'oneWay', shape: { heightLeft: 0.5, heightRight: 0.5 } },
  '%': { kind: 'oneWay', shape: { heightLeft: 0, heightRight: 1 } },
  '+': { kind: 'oneWay', ladder: true },
  X: { kind: 'solid', hazard: true },
  '*': { spring: 6 },
  B: { kind: 'solid', spring: 4.5 },
  m: { area: 'mud' },
  S: { marker: 'S' },
  G: { marker: 'G' },
});

/** A block of characters that ignores writes outside itself. */
export class Sketch {
  constructor(width, height, character = '.') {
    this.width = width;
    this.height = height;
    this.codes = new Uint8Array(width * height).fill(character.charCodeAt(0));
  }

  static of(rows) {
    const sketch = new Sketch(rows[0].length, rows.length);
    rows.forEach((text, row) => sketch.write(0, row, text));
    return sketch;
  }

  contains(col, row) {
    return col >= 0 && col < this.width && row >= 0 && row < this.height;
  }

  /** An empty string outside the level. */
  at(col, row) {
    return this.contains(col, row) ? String.fromCharCode(this.codes[row * this.width + col]) : '';
  }

  write(col, row, text) {
    for (let i = 0; i < text.length; i++) {
      if (this.contains(col + i, row)) this.codes[row * this.width + col + i] = text.charCodeAt(i);
    }
  }

  fill(col, row, width, height, character) {
    for (let i = 0; i < height; i++) this.write(col, row + i, character.repeat(width));
  }

  rows() {
    const text = new TextDecoder().decode(this.codes);
    return Array.from({ length: this.height }, (_, row) => text.slice(row * this.width, (row + 1) * this.width));
  }
}

/** Solid and one-way ledges on every third row above a floor: about one node per six cells, most within reach. */
export function ledges(width, height, seed = 1) {
  const random = createRandom(seed);
  const sketch = new Sketch(width, height);
  for (let row = height - 4; row >= 2; row -= 3) {
    for (let col = random.int(0, 5); col < width; col += random.int(3, 8)) {
      const length = random.int(3, 8);
      sketch.fill(col, row, length, 1, random.chance(0.3) ? '=' : '#');
      col += length;
    }
  }
  sketch.fill(0, height - 1, width, 1, '#');
  return sketch.rows();
}

/** Short platforms at any height, far enough apart that many jumps are at the edge of what a body can do. */
export function islands(width, height, seed = 1, cellsPerIsland = 30) {
  const random = createRandom(seed);
  const sketch = new Sketch(width, height);
  for (let i = 0; i < (width * height) / cellsPerIsland; i++) {
    const [col, row] = [random.int(-1, width - 1), random.int(2, height - 2)];
    if (random.chance(0.2)) sketch.fill(col, row, random.int(1, 2), random.int(2, 5), '#');
    else sketch.fill(col, row, random.int(1, 5), 1, random.chance(0.25) ? '=' : '#');
  }
  for (let col = 0; col < width; col += random.int(8, 16)) sketch.fill(col, height - 1, random.int(4, 8), 1, '#');
  return sketch.rows();
}

function smoothed(rock, width, height) {
  const next = new Uint8Array(rock.length).fill(1);
  for (let row = 1; row < height - 1; row++) {
    for (let i = row * width + 1; i < (row + 1) * width - 1; i++) {
      let count = 0;
      for (let j = i - width; j <= i + width; j += width) count += rock[j - 1] + rock[j] + rock[j + 1];
      next[i] = count >= 5 ? 1 : 0;
    }
  }
  return next;
}

/** Closed caverns grown by a cellular automaton. */
export function caves(width, height, seed = 1) {
  const random = createRandom(seed);
  let rock = Uint8Array.from({ length: width * height }, () => (random.chance(0.43) ? 1 : 0));
  for (let pass = 0; pass < 3; pass++) rock = smoothed(rock, width, height);
  const sketch = new Sketch(width, height);
  sketch.codes = rock.map((isRock) => (isRock ? '#' : '.').charCodeAt(0));
  return sketch.rows();
}

/** Towers side by side, with storeys joined by ladders, one-way hatches and holes, and doors between them. */
export function towers(width, height, seed = 1) {
  const random = createRandom(seed);
  const sketch = new Sketch(width, height);
  for (let left = 0; left < width;) {
    const span = random.int(8, 14);
    sketch.fill(left, 0, 1, height, '#');
    for (let floor = height - 1; floor > 5;) {
      const storey = random.int(3, 5);
      if (floor === height - 1 || random.chance(0.25)) sketch.fill(left, floor - 2, 1, 2, '.');
      floor -= storey;
      sketch.fill(left + 1, floor, span - 1, 1, '#');
      const way = left + random.int(1, span - 3);
      if (storey > 3) sketch.fill(way, floor, 1, storey, 'H');
      else sketch.write(way, floor, random.pick(['==', '..']));
    }
    left += span;
  }
  sketch.fill(0, height - 1, width, 1, '#');
  return sketch.rows();
}

/** Draws ground from left to right in bands 16 rows high. `piece` returns the characters on top of it and the rise. */
function bands(width, height, random, piece) {
  const sketch = new Sketch(width, height);
  for (let base = height - 1; base >= Math.min(10, height - 1); base -= 16) {
    for (let col = 0, altitude = 2; col < width;) {
      const { text, rise = 0, isGap = false } = piece(altitude);
      const row = base - altitude - 1 - Math.min(rise, 0);
      sketch.write(col, row, text);
      if (!isGap) sketch.fill(col, row + 1, text.length, base - row, '#');
      altitude += rise;
      col += text.length;
    }
    for (let col = random.int(2, 20); base + 16 < height && col < width; col += random.int(30, 90)) {
      let top = base - 8;
      while (top < base && sketch.at(col, top) === '.') top++;
      for (let row = top; row <= base || sketch.at(col, row) === '.'; row++) sketch.write(col, row, 'H');
    }
  }
  return sketch.rows();
}

/** Long flat runs with steps, pits and spikes, as in a side-scroller. A high level stacks several, with ladders. */
export function longRuns(width, height, seed = 1) {
  const random = createRandom(seed);
  return bands(width, height, random, (altitude) => {
    const roll = random.next();
    if (roll < 0.15) return { text: '.'.repeat(random.int(1, 2)), isGap: true };
    if (roll < 0.25) return { text: `..${'^'.repeat(random.int(1, 3))}..` };
    return {
      text: '.'.repeat(random.int(8, 40)),
      rise: random.int(Math.max(-2, -altitude), Math.min(2, 6 - altitude)),
    };
  });
}

/** Hills made of all six slope kinds. A high level stacks several ranges, with ladders. */
export function slopes(width, height, seed = 1) {
  const random = createRandom(seed);
  return bands(width, height, random, (altitude) => {
    const roll = random.next();
    if (roll < 0.35 && altitude < 6) return { text: random.pick(['/', 'ab']), rise: 1 };
    if (roll < 0.7 && altitude > 0) return { text: random.pick(['\\', 'cd']), rise: -1 };
    return { text: '.'.repeat(random.int(1, 3)), isGap: roll > 0.97 };
  });
}

/** A perfect maze of corridors two cells wide and high, with a ladder in each upright passage. */
export function mazes(width, height, seed = 1) {
  const random = createRandom(seed);
  const sketch = new Sketch(width, height, '#');
  const isUnvisited = ([col, row]) => sketch.at(col, row) === '#' && col > 0 && sketch.contains(col + 2, row + 2);
  const trail = [[1, 1]];
  sketch.fill(1, 1, 2, 2, '.');
  while (trail.length > 0) {
    const [col, row] = trail.at(-1);
    const ways = [-3, 3]
      .flatMap((by) => [
        [col + by, row],
        [col, row + by],
      ])
      .filter(isUnvisited);
    if (ways.length === 0) {
      trail.pop();
      continue;
    }
    const [toCol, toRow] = random.pick(ways);
    sketch.fill(toCol, toRow, 2, 2, '.');
    if (toRow === row) sketch.fill(Math.min(col, toCol) + 2, row, 1, 2, '.');
    else sketch.fill(col, Math.min(row, toRow) + 2, 1, 3, 'H');
    trail.push([toCol, toRow]);
  }
  return sketch.rows();
}

/** Rock with tight, crooked shafts and galleries cut into it. */
export function shafts(width, height, seed = 1) {
  const random = createRandom(seed);
  const sketch = new Sketch(width, height, '#');
  sketch.fill(0, 0, width, random.int(0, 2), '.');
  for (let i = 0; i < width / 6; i++) {
    const bore = random.int(1, 3);
    for (let row = 0, col = random.int(0, width - 1); row < height - 1; row++) {
      sketch.fill(col, row, bore, 1, random.chance(0.07) ? '=' : '.');
      if (random.chance(0.3)) sketch.fill((col += random.pick([-1, 1])), row - 1, bore, 2, '.');
    }
  }
  for (let i = 0; i < height / 3; i++) {
    sketch.fill(random.int(-4, width - 4), random.int(2, height - 4), random.int(5, 16), random.int(1, 3), '.');
  }
  return sketch.rows();
}

/** Adds ladders, hazards and mud to a level. */
export function furnished(rows, seed = 1) {
  const random = createRandom(seed + 1000);
  const sketch = Sketch.of(rows);
  const { width, height } = sketch;
  for (let i = 0; i < (width * height) / 25; i++) {
    const [col, row] = [random.int(0, width - 1), random.int(0, height - 1)];
    const [here, below] = [sketch.at(col, row), sketch.at(col, row + 1)];
    if (here === '.' && below === '#') sketch.write(col, row, random.pick('^^m'));
    else if (here === '.' && random.chance(0.1)) sketch.write(col, row, '^');
    else if (here === '#' && random.chance(0.1)) sketch.write(col, row, 'X');
    else if (random.chance(0.15)) {
      for (let at = row, end = row + random.int(2, 7); at < end; at++) {
        sketch.write(col, at, sketch.at(col, at) === '=' ? '+' : 'H');
      }
    }
  }
  return sketch.rows();
}

/** Adds springs, on floors and in them. */
export function sprung(rows, seed = 1) {
  const random = createRandom(seed + 7000);
  const sketch = Sketch.of(rows);
  for (let i = 0; i < sketch.width * sketch.height; i++) {
    const [col, row] = [i % sketch.width, Math.floor(i / sketch.width)];
    if (sketch.at(col, row) !== '.' || sketch.at(col, row + 1) !== '#' || !random.chance(0.1)) continue;
    if (random.chance(0.5)) sketch.write(col, row, '*');
    else sketch.write(col, row + 1, 'B');
  }
  return sketch.rows();
}

/** Every kind of cell in the legend, in orderly and in senseless places, from the top row to the bottom. */
export function jumble(width, height, seed = 1) {
  const random = createRandom(seed + 2000);
  const sketch = Sketch.of(random.pick([islands, ledges, slopes, caves])(width, height, seed));
  const pieces = '/#\\ ab#cd /\\ \\/ abcd __ ~~~ [ ] ]#[ | o oo --- % %= _#_ a b c d / \\ ## =='.split(' ');
  for (let i = 0; i < (width * height) / 28; i++) {
    const col = random.int(-1, width - 1);
    let row = random.int(0, height - 1);
    if (random.chance(0.6)) while (sketch.at(col, row + 1) === '.') row++;
    sketch.write(col, row, random.pick(pieces));
  }
  return furnished(sketch.rows(), seed);
}

export const generators = Object.freeze({ ledges, islands, caves, towers, longRuns, slopes, mazes, shafts, jumble });

/** A small level of any kind, chosen by the seed. */
export function randomLevel(seed, width = 36, height = 22) {
  const random = createRandom(seed + 3000);
  const generate = random.chance(0.3) ? jumble : random.pick(Object.values(generators));
  const rows = generate(width, height, seed);
  return generate !== jumble && random.chance(0.5) ? furnished(rows, seed) : rows;
}

const MIRROR_IMAGES = { '/': '\\', '\\': '/', a: 'd', b: 'c', c: 'b', d: 'a', '[': ']', ']': '[' };

/** Left for right. The shapes `o` and `%` have no mirror image and stay as they are. */
export function mirrored(rows) {
  return rows.map((row) =>
    Array.from(row, (character) => MIRROR_IMAGES[character] ?? character)
      .reverse()
      .join(''),
  );
}

/** The feet of a body in the first cell that holds `character`, in cells. */
export function feetAt(rows, character) {
  const row = rows.findIndex((text) => text.includes(character));
  return { x: rows[row].indexOf(character) + 0.5, y: row + 1 };
}
