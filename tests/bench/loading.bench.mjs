import { deflateSync } from 'node:zlib';
import { loadLevel } from 'ledgenav/levels';
import {
  ldtkLevel,
  ldtkProject,
  objectLayer,
  points,
  tiledMap,
  tileLayer,
  withShape,
} from '../support/level-files.mjs';

export const nodeOnly = true;

/** Loading counts as linear while a cell costs at most this much more at ten times the size. */
const LINEAR = 1.5;
const HEIGHT = 64;

/** Ledges with a slope at one end, as rows of digits joined by spaces. */
function digits(width) {
  const row = (y) => (y % 4 === 3 ? '2111111...'.repeat(width / 10) : '.'.repeat(width));
  return Array.from({ length: HEIGHT }, (_, y) => row(y)).join(' ');
}

const tiles = { 2: withShape({ polygon: points([0, 16], [16, 0], [16, 16]) }) };

const writers = {
  'Tiled JSON, zlib'(width) {
    const layer = tileLayer('Ground', digits(width));
    const data = deflateSync(Uint32Array.from(layer.data)).toString('base64');
    return JSON.stringify(tiledMap([{ ...layer, data, encoding: 'base64', compression: 'zlib' }], { tiles }));
  },
  'TMX, CSV'(width) {
    const size = `width="${width}" height="${HEIGHT}"`;
    const data = `<data encoding="csv">${tileLayer('', digits(width)).data}</data>`;
    return `<map ${size} tilewidth="16" tileheight="16"><tileset firstgid="1"/><layer name="Ground" ${size}>${data}</layer></map>`;
  },
  'Tiled objects'(width) {
    const objects = Array.from({ length: width }, (_, i) => ({
      name: `${['wall', 'spike', 'ladder', 'door'][i % 4]} ${i}`,
      ...{ x: i * 16 + 3, y: (i % 60) * 16 + 5, width: 70, height: 20 },
    }));
    return JSON.stringify(tiledMap([objectLayer('Collision', objects)], { width, height: HEIGHT }));
  },
  'LDtk, stitched'(width) {
    const levels = Array.from({ length: width / 50 }, (_, i) => ldtkLevel(`Level_${i}`, digits(50)));
    return JSON.stringify(ldtkProject(levels, { worldLayout: 'LinearHorizontal', values: ['walls', 'ladder'] }));
  },
  ASCII: (width) => digits(width).replace(/\d/g, '#').replaceAll(' ', '\n'),
};

/** The shortest, in milliseconds. */
async function timeLoad(text, rounds) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await loadLevel(text);
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

export default async function ({ report, quick }) {
  for (const [name, write] of Object.entries(writers)) {
    const large = await timeLoad(write(5000), quick ? 3 : 7);
    const usual = await timeLoad(write(500), quick ? 9 : 31);
    report({ name: `Loading ${name}, 500×${HEIGHT}`, value: usual, unit: 'ms' });
    report({
      name: `Loading ${name}, per cell at ten times that`,
      value: large / 10 / usual,
      unit: '×',
      atMost: LINEAR,
    });
  }
}
