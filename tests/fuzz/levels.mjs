// Damaged Tiled, LDtk, ASCII, level and config files. All are given by their contents, so nothing is opened or fetched.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { Level, World } from 'ledgenav';
import { checkLevel, checkToSvg, listLayers, loadLevel } from 'ledgenav/levels';
import { manifest, realFolder } from '../node/levels/support.mjs';
import * as made from '../support/level-files.mjs';
import { mutateJson, mutateText, repeatedly } from './mutate.mjs';

const CONFIG = 'ledgenav.config.json';
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

const objectRules = {
  platforms: { class: 'platform' },
  routes: { class: 'route', loop: true },
  links: { class: 'door', cost: 2, bidirectional: true },
};
const tiledRules = {
  solid: [{ property: 'collides' }, { layer: 'Collision', except: { name: 'crate' } }],
  oneWay: { class: 'oneway' },
  ladder: { tiles: ['4-4', [9, 12]] },
  hazard: { class: 'spikes', tileShapes: false },
  areas: { mud: { name: 'Exit' } },
  slopes: { tiles: 3, left: 'left', right: 'right', from: 'bottom' },
  springs: { class: 'oneway', height: 'bounce' },
  ...objectRules,
};

function tiledJson() {
  const ground = made.tileLayer('Ground', '...... .22.4. ...345 111111');
  const ids = Buffer.from(Uint32Array.from(ground.data).buffer);
  const packed = (compression, pack) => ({
    ...ground,
    encoding: 'base64',
    compression,
    data: pack(ids).toString('base64'),
  });
  const chunks = [-6, 6].map((x) => ({ x, y: 0, width: 6, height: 4, data: ground.data }));
  const objects = [
    { id: 1, name: 'Player', x: 8, y: 48, point: true },
    { id: 2, name: 'Exit', x: 64, y: 16, width: 16, height: 16, gid: 1, rotation: 90 },
    {
      id: 3,
      type: 'platform',
      x: 0,
      y: 8,
      polyline: made.points([0, 0], [48, 0]),
      properties: made.properties({ speed: 9 }),
    },
    { id: 4, x: 20, y: 30, polygon: made.points([0, 0], [30, 0], [0, 9]) },
  ];
  const layers = [
    packed('zlib', deflateSync),
    packed('gzip', gzipSync),
    { ...ground, chunks },
    made.objectLayer('Collision', objects),
  ];
  const tiles = {
    1: { properties: made.properties({ collides: true }) },
    2: { type: 'oneway', properties: made.properties({ bounce: 48 }) },
    3: { ...made.withShape({ width: 8, height: 16 }), properties: made.properties({ left: 0, right: 8 }) },
  };
  return made.tiledMap(layers, { tiles, infinite: true });
}

function ldtkFiles() {
  const entity = (name, px, fieldInstances = []) => ({
    __identifier: name,
    iid: name,
    px,
    __pivot: [0.5, 1],
    width: 16,
    height: 16,
    __tags: ['a'],
    fieldInstances,
  });
  const entities = [
    entity('Player', [8, 32]),
    entity('Exit', [56, 32]),
    entity('platform', [24, 8], [{ __identifier: 'path', __type: 'Array<Point>', __value: [{ cx: 3, cy: 0 }] }]),
    entity('door', [8, 32], [{ __identifier: 'to', __type: 'EntityRef', __value: { entityIid: 'Exit' } }]),
  ];
  const second = made.ldtkLevel('Second', '..2. ..2. 1111', { worldX: 64, worldDepth: 0 });
  second.layerInstances.push({
    __identifier: 'Art',
    __type: 'Tiles',
    __cWid: 4,
    __cHei: 3,
    __gridSize: 16,
    gridTiles: [{ px: [0, 16], t: 2 }],
  });
  const levels = [
    made.ldtkLevel('First', '.... ...3 1111', { entities }),
    { ...second, layerInstances: null, externalRelPath: 'second.ldtkl' },
  ];
  return { 'world.ldtk': made.ldtkProject(levels, { values: ['walls', 'ladder', 'spikes'] }), 'second.ldtkl': second };
}

/** Each is a set of files whose first is the level. */
function ownSamples() {
  const tmx = Object.fromEntries(['map.tmx', 'tiles.xml', 'crate.tx'].map((name) => [name, read(`samples/${name}`)]));
  const legend = { '#': 'solid', '.': 'empty', S: { marker: 'S' }, G: { marker: 'G' }, m: { area: 'mud', spring: 2 } };
  return [
    tmx,
    { ...tmx, [CONFIG]: { rules: tiledRules, cellSize: 32, origin: { x: 1, y: 2 } } },
    { 'map.tmj': tiledJson() },
    { 'map.tmj': tiledJson(), [CONFIG]: { rules: tiledRules } },
    ldtkFiles(),
    { ...ldtkFiles(), [CONFIG]: { rules: { solid: { value: 'walls' }, ladder: { value: 2 }, ...objectRules } } },
    { 'level.json': read('../node/levels/fixtures/level-v1.json') },
    { 'level.txt': '......\n.S.m.G\n######\n', [CONFIG]: { legend, cellSize: { x: 8, y: 4 } } },
  ];
}

/** Other people's small levels, each with the tilesets and templates beside it. */
function realSamples() {
  const paths = manifest.map(({ file }) => join(realFolder, file)).filter((path) => statSync(path).size < 40_000);
  return paths.map((path) => {
    const linked = readdirSync(dirname(path)).filter((name) => /\.(tsx|tsj|tx)$/.test(name));
    return Object.fromEntries(
      [basename(path), ...linked].map((name) => [name, readFileSync(join(dirname(path), name), 'utf8')]),
    );
  });
}

const [own, real] = [ownSamples(), realSamples()];
const EXTRAS = Object.entries({
  rotation: 45,
  offsetx: 3,
  ellipse: true,
  capsule: true,
  infinite: false,
  compression: 'zstd',
  worldLayout: 'LinearHorizontal',
  __pxTotalOffsetX: 5,
  tileproperties: { 0: { solid: true } },
});

function mutateFile(content, random) {
  if (typeof content === 'object') return mutateJson(content, random, EXTRAS);
  try {
    return random.chance(0.9) ? mutateJson(JSON.parse(content), random, EXTRAS) : mutateText(content, random);
  } catch {
    return mutateText(content, random);
  }
}

function play(level) {
  assert.deepEqual(new Level(level.toJSON()).cells, level.cells);
  const world = new World();
  try {
    const graph = world.addGraph(level);
    checkToSvg(graph, checkLevel(graph, world.addProfile()));
    world.step();
  } finally {
    world.dispose();
  }
}

export async function fuzz(random, accept) {
  const isReal = random.chance(0.25) && real.length > 0;
  const files = repeatedly(random.pick(isReal ? real : own), random, (sample) => {
    const name = random.chance(0.5) ? Object.keys(sample)[0] : random.pick(Object.keys(sample));
    return { ...sample, [name]: mutateFile(sample[name], random) };
  });
  const [source, options] = [new Map(Object.entries(files)), { file: Object.keys(files)[0] }];
  if (random.chance(0.1)) await listLayers(source, options);
  const level = await loadLevel(source, options);
  accept();
  if (level.width * level.height <= 2000) play(level);
}
