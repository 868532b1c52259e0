import { attachPhaser } from 'ledgenav/phaser';
import { layersOf, startScene } from './phaser.mjs';

export async function start({ level, cell, gravity, fps, toWorld, config }, name) {
  const { scene, frame, close } = await startScene(name, { arcade: { gravity: { y: gravity }, ...config } });
  const layers = layersOf(scene, level);
  layers.solid.setCollision(0);
  layers.oneWay.forEachTile((tile) => tile.index === 0 && tile.setCollision(false, false, true, false));
  const movers = scene.add.group();
  scene.physics.add.collider(movers, [layers.solid, layers.oneWay]);
  const box = ({ x, y }, width, height) => scene.physics.add.existing(scene.add.zone(x, y - height / 2, width, height));
  return {
    scene,
    layers,
    close,
    attach: (options) => attachPhaser(scene, { ...layers, ...options }),
    frame: () => frame(fps),
    spawn(feet, { width, height }, { drag = 0, bounce = 0 } = {}) {
      const sprite = box(toWorld(feet), width * cell, height * cell);
      sprite.body.setDrag(drag * 500).setBounce(bounce);
      movers.add(sprite);
      return sprite;
    },
    platform(top, width) {
      const sprite = box(toWorld({ x: top.x, y: top.y + 0.5 }), width * cell, cell / 2);
      sprite.body.setAllowGravity(false).setImmovable(true);
      scene.physics.add.collider(movers, sprite);
      return sprite;
    },
    block(col, row) {
      layers.solid.putTileAt(0, col, row);
      return () => layers.solid.removeTileAt(col, row);
    },
    feet: ({ body }) => ({ x: body.x + body.width / 2, y: body.bottom }),
    setVelocity: (sprite, { x, y }) => sprite.body.setVelocity(x * cell, y * cell),
    destroy: (sprite) => sprite.destroy(),
  };
}
