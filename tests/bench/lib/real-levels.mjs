import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const FOLDER = new URL('../../../../shared/levels/', import.meta.url);
const FILES = {
  'Arcade ladders': 'pythonarcade-arcade/arcade/resources/assets/tiled_maps/map_with_ladders.json',
  'Phaser platformer': 'mikewesthad-phaser-3-tilemap-blog-posts/examples/post-2/assets/tilemaps/platformer.json',
  'Jelly Jumper': 'excaliburjs-sample-jelly-jumper/public/res/tilemaps/level1.tmx',
  'Tiny Platformer': 'jakesgordon-javascript-tiny-platformer/level.json',
  Leap: 'kurtome-leap/examples/standard_platformer/assets/tiles/map_everything.tmx',
};
const OPTIONS = { 'Tiny Platformer': { rules: { solid: { layer: 'background' } } } };

/** Other people's levels, from the folder `shared` beside the checkout. Their cells come as plain data at cell size 1. */
export async function loadRealLevels() {
  if (!existsSync(FOLDER)) {
    console.error('Skipped the real levels: there is no ../shared/levels.');
    return [];
  }
  const { loadLevel } = await import('ledgenav/levels');
  const load = async ([name, file]) => {
    const path = fileURLToPath(new URL(file, FOLDER));
    const { width, height, cells, flags, shapes } = await loadLevel(path, OPTIONS[name]);
    return {
      name,
      path,
      options: OPTIONS[name],
      data: { width, height, cells: [...cells], flags: [...flags], shapes },
    };
  };
  return Promise.all(Object.entries(FILES).map(load));
}
