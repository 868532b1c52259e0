import { zlibSync } from 'fflate';
import { Level } from 'ledgenav';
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
import { ledges, legend } from '../support/levels.mjs';
import { open } from './lib/workloads.mjs';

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
    const data = zlibSync(new Uint8Array(Uint32Array.from(layer.data).buffer)).toBase64();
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

export default async function ({ report, raceAsync, time, realLevels }) {
  const add = (name, value) => report({ name, value, unit: 'ms' });
  const timeLoad = async (rounds, ...args) => (await raceAsync({ load: () => loadLevel(...args) }, rounds)).load;

  for (const [name, write] of Object.entries(writers)) {
    const [large, usual] = [await timeLoad(5, write(5000)), await timeLoad(21, write(500))];
    const perCell = { ours: usual, peer: large / 10, peerName: 'a tenth of one ten times as wide', atMost: LINEAR };
    report({ name: `loadLevel, ${name}, 500×${HEIGHT}`, ...perCell });
  }
  for (const { name, path, options } of realLevels)
    add(`loadLevel with its files, ${name}`, await timeLoad(7, path, options));

  const rows = ledges(512, 128);
  const parse = () => Level.fromAscii(rows, { legend });
  add('Level.fromAscii, 512×128', time(parse));
  const level = parse();
  const addGraph = () => open(level).world.dispose();
  add('New world and addGraph, 512×128', time(addGraph));
}
