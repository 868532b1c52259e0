import './dom.mjs';
import { cellsOf } from './parts.mjs';

const VERSIONS = {
  phaser: () => import('../../../../node_modules/phaser/dist/phaser.js'),
  phaser3: () => import('../../../../node_modules/phaser3/dist/phaser.js'),
};
const games = new Map();

async function boot(name) {
  const { default: Phaser } = await VERSIONS[name]();
  const config = { type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, input: { keyboard: false } };
  const game = await new Promise((postBoot) => new Phaser.Game({ ...config, callbacks: { postBoot } }));
  game.loop.stop();
  let time = 0;
  return { Phaser, game, frame: (fps) => game.headlessStep((time += 1000 / fps), 1000 / fps) };
}

/** Starts a scene in the one headless game of that version. `create` runs again on each restart. */
export async function startScene(name, physics, create = () => {}) {
  if (!games.has(name)) games.set(name, boot(name));
  const { Phaser, game, frame } = await games.get(name);
  const scene = new Phaser.Scene({ key: `scene${game.scene.scenes.length}`, physics });
  scene.create = () => create(scene);
  game.scene.add(scene.sys.settings.key, scene, true);
  frame(60);
  const close = () => {
    scene.sys.shutdown();
    game.scene.remove(scene.sys.settings.key);
  };
  return { Phaser, scene, frame, close };
}

/** One tile layer for each role, with no collision set. */
export function layersOf(scene, level) {
  const { width, height, cellSize } = level;
  if (!scene.textures.exists('tiles')) scene.textures.addImage('tiles', { width: cellSize.x, height: cellSize.y });
  const map = scene.make.tilemap({ width, height, tileWidth: cellSize.x, tileHeight: cellSize.y });
  const tileset = map.addTilesetImage('tiles', 'tiles');
  const layer = (name, test) => {
    const made = map.createBlankLayer(name, tileset);
    for (const { col, row } of cellsOf(level, test)) made.putTileAt(0, col, row);
    return made;
  };
  return {
    solid: layer('solid', (col, row) => level.kindAt(col, row) === 'solid'),
    oneWay: layer('oneWay', (col, row) => level.kindAt(col, row) === 'oneWay'),
    ladder: layer('ladder', (col, row) => level.isLadder(col, row)),
    hazard: layer('hazard', (col, row) => level.isHazard(col, row)),
  };
}
