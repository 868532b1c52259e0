// Run under memory caps far below what any of these would need. Prints the code of each one's error as JSON.
import { deflateRawSync, deflateSync } from 'node:zlib';
import { Level, World } from 'ledgenav';
import { loadLevel } from 'ledgenav/levels';
import { readSceneFile, readShareLink } from 'ledgenav/share';
import { ldtkLevel, ldtkProject, tiledMap, tileLayer } from '../../support/level-files.mjs';
import { linkOf } from '../share/helpers.mjs';

const HUGE = { width: 30_000, height: 30_000 };
const ground = tileLayer('Ground', '.. 11');
const world = new World();
const graph = world.addGraph(Level.fromAscii(['..', '##']));
const [profile, position] = [world.addProfile(), { x: 0.5, y: 1 }];
const scene = (more) => ({ ledgenavScene: 1, levels: [{ rows: ['..', '##'] }], ...more });
const link = (outline) => linkOf([outline, '', '', ''].map((block) => deflateRawSync(block)));

const inputs = {
  level: () => new Level({ ...HUGE, cells: [] }),
  shapes: () => Level.fromShapes([], HUGE),
  drawing: () => Level.fromAscii(Array(HUGE.height).fill('#'.repeat(HUGE.width))),
  tiles: () => Level.fromTiles(Array(HUGE.height).fill(Array(HUGE.width).fill(1))),
  body: () => graph.bake(world.addProfile({ width: 1e6 })),
  position: () => world.addAgent({ profile, position: { x: 1e12, y: 0 } }),
  stops: () => world.addPlatform({ stops: Array(1000).fill(position) }),
  map: () => loadLevel({ ...tiledMap([ground]), ...HUGE }),
  layer: () => loadLevel(tiledMap([{ ...ground, ...HUGE }])),
  chunks() {
    const chunks = [0, 20_000].map((at) => ({ ...ground, x: at, y: at }));
    return loadLevel(tiledMap([{ ...ground, chunks }], { infinite: true }));
  },
  inflatedLayer() {
    const data = deflateSync(Buffer.alloc(2 ** 24)).toString('base64');
    return loadLevel(tiledMap([{ ...ground, encoding: 'base64', compression: 'zlib', data }]));
  },
  nesting: () => loadLevel(`<map tilewidth="1" tileheight="1">${'<group>'.repeat(1e5)}${'</group>'.repeat(1e5)}</map>`),
  project: () => loadLevel(ldtkProject([ldtkLevel('First', '.. 11', { pxWid: 1e7, pxHei: 1e7 })])),
  linkedLevel: () => readShareLink(link(JSON.stringify({ levels: [HUGE] }))),
  recording: () => readSceneFile(scene({ step: 2e9 })),
};

const codes = {};
for (const [name, input] of Object.entries(inputs)) {
  codes[name] = await Promise.try(input).then(
    () => 'accepted',
    (error) => error.code ?? String(error),
  );
}
const { maxRSS } = process.resourceUsage();
console.log(JSON.stringify({ codes, megabytes: maxRSS / 1024 }));
