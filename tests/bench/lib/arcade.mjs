// The yardstick for crowds: what Phaser Arcade spends on only moving bodies against a level, with no navigation.
import { startScene } from '../../node/engines/rigs/phaser.mjs';

const CELL = 32;

/** Bodies of the default profile's size that run to and fro from these feet, given in cells. */
export async function arcadeCrowd(level, positions) {
  const bounds = { width: level.width * CELL, height: level.height * CELL };
  const { scene, close } = await startScene('phaser', { arcade: { gravity: { y: 40 * CELL }, ...bounds } });
  if (!scene.textures.exists('tiles')) scene.textures.addImage('tiles', { width: CELL, height: CELL });
  const indexAt = (col, row) => ['solid', 'oneWay'].indexOf(level.kindAt(col, row));
  const data = Array.from({ length: level.height }, (_, row) =>
    Array.from({ length: level.width }, (_, col) => indexAt(col, row)),
  );
  const map = scene.make.tilemap({ data, tileWidth: CELL, tileHeight: CELL });
  const layer = map.createLayer(0, map.addTilesetImage('tiles', 'tiles')).setCollision([0, 1]);
  layer.forEachTile((tile) => tile.index === 1 && tile.setCollision(false, false, true, false));
  const sprites = positions.map(({ x, y }, i) => {
    const sprite = scene.physics.add.existing(scene.add.zone(x * CELL, (y - 0.9) * CELL, 0.8 * CELL, 1.8 * CELL));
    sprite.body.setCollideWorldBounds(true).setBounceX(1).setVelocityX((i % 2 ? 6 : -6) * CELL);
    return sprite;
  });
  scene.physics.add.collider(sprites, layer);
  return { step: () => scene.physics.world.step(1 / 60), close };
}
