import { attachPhaser } from 'ledgenav/phaser';
import { layersOf, startScene } from './phaser.mjs';

/** Each tile is a body of its own, as `convertTilemapLayer` makes them, seams and all. */
export async function start({ level, cell, gravity, fps, toWorld }, name) {
  const matter = { gravity: { y: gravity / 1000 }, runner: { maxFrameTime: 1e9, maxUpdates: 8 } };
  const { scene, frame, close } = await startScene(name, { matter });
  const layers = layersOf(scene, level);
  for (const layer of [layers.solid, layers.oneWay]) scene.matter.world.convertTilemapLayer(layer.setCollision(0));
  const box = ({ x, y }, width, height, options) =>
    scene.matter.add.gameObject(scene.add.zone(x, y - height / 2, width, height), options);
  const moving = new Map();
  scene.matter.world.on('beforeupdate', () => {
    for (const [sprite, { x, y }] of moving) sprite.setPosition(sprite.x + x, sprite.y + y);
  });
  return {
    scene,
    close,
    attach: (options) => attachPhaser(scene, { ...layers, ...options }),
    frame: () => frame(fps),
    spawn(feet, { width, height }, { drag = 0.6, bounce = 0 } = {}) {
      const options = { frictionAir: drag / 60, restitution: bounce };
      return box(toWorld(feet), width * cell, height * cell, options).setCollisionGroup(-1);
    },
    platform: (top, width) => box(toWorld({ x: top.x, y: top.y + 0.5 }), width * cell, cell / 2, { isStatic: true }),
    block(col, row) {
      const body = scene.matter.add.rectangle((col + 0.5) * cell, (row + 0.5) * cell, cell, cell, { isStatic: true });
      return () => scene.matter.world.remove(body);
    },
    feet: ({ body }) => ({ x: body.position.x, y: Math.max(...body.vertices.map(({ y }) => y)) }),
    setVelocity(sprite, { x, y }) {
      const perStep = { x: (x * cell) / 60, y: (y * cell) / 60 };
      if (sprite.body.isStatic) moving.set(sprite, perStep);
      else sprite.setVelocity(perStep.x, perStep.y);
    },
    destroy: (sprite) => sprite.destroy(),
  };
}
