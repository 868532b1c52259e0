import { startScene } from '../../node/engines/rigs/phaser.mjs';

const TILE = 16;

/** Bodies of the default profile's size that run to and fro on the level's tiles in Phaser Arcade. They decide nothing. */
export async function arcadeCrowd(level, starts) {
  const { scene, close } = await startScene('phaser', { arcade: { gravity: { x: 0, y: 40 * TILE }, useTree: false } });
  const map = scene.make.tilemap({ width: level.width, height: level.height, tileWidth: TILE, tileHeight: TILE });
  if (!scene.textures.exists('tiles')) scene.textures.addImage('tiles', { width: TILE, height: TILE });
  const layer = map.createBlankLayer('ground', map.addTilesetImage('tiles', 'tiles'));
  for (let row = 0; row < level.height; row++) {
    for (let col = 0; col < level.width; col++) {
      const kind = level.kindAt(col, row);
      const isSolid = kind === 'solid';
      if (kind !== 'empty') layer.putTileAt(0, col, row, false).setCollision(isSolid, isSolid, true, isSolid, false);
    }
  }
  const { world } = scene.physics;
  world.setBounds(0, 0, level.width * TILE, level.height * TILE);
  const boxes = starts.map(({ x, y }, i) => {
    const box = scene.physics.add.existing(scene.add.zone(x * TILE, (y - 0.9) * TILE, 0.8 * TILE, 1.8 * TILE));
    box.body
      .setVelocityX((i % 2 ? 6 : -6) * TILE)
      .setBounceX(1)
      .setCollideWorldBounds(true);
    return box;
  });
  scene.physics.add.collider(boxes, layer);
  const step = () => {
    world.update(0, 1000 / 60);
    world.postUpdate();
  };
  return { step, close, boxes };
}
