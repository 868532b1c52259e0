import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadLevel } from 'ledgenav/levels';
import { realFolder } from '../../node/levels/support.mjs';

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
  if (!existsSync(realFolder)) {
    console.error('Skipped the real levels: there is no ../shared/levels.');
    return [];
  }
  const load = async ([name, file]) => {
    const path = join(realFolder, file);
    const { width, height, cells, flags, shapes } = await loadLevel(path, OPTIONS[name]);
    return {
      name,
      file,
      path,
      options: OPTIONS[name],
      data: { width, height, cells: [...cells], flags: [...flags], shapes },
    };
  };
  return Promise.all(Object.entries(FILES).map(load));
}
