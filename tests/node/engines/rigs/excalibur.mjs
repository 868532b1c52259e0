import './dom.mjs';
import { attachExcalibur } from 'ledgenav/excalibur';
import { boxAt, cellsOf, polygonsOf } from './parts.mjs';

const ex = await import('excalibur');
const { Active, Fixed, Passive } = ex.CollisionType;
const unsociable = ex.CollisionGroupManager.create('agents');

ex.Flags.useCanvasGraphicsContext();
ex.Logger.getInstance().defaultLevel = ex.LogLevel.Error;

/** Whole cells are a TileMap; a level with slopes is made of actors. */
export async function start({ level, cell, gravity, fps, toWorld, config }) {
  const quiet = {
    suppressPlayButton: true,
    suppressConsoleBootMessage: true,
    suppressMinimumBrowserFeatureDetection: true,
  };
  const engine = new ex.Engine({
    ...quiet,
    width: 800,
    height: 600,
    garbageCollection: false,
    fixedUpdateFps: 60,
    physics: { gravity: ex.vec(0, gravity) },
    ...config,
  });
  const clock = engine.debug.useTestClock();
  await engine.start();
  // The loop runs as it is, but for painting.
  engine._draw = () => {};
  const scene = engine.currentScene;
  const add = (entity) => (scene.add(entity), entity);
  const polygon = (points, collisionType) => {
    const collider = new ex.PolygonCollider({ points: points.map(({ x, y }) => ex.vec(x, y)) });
    return add(new ex.Actor({ collider, collisionType }));
  };
  const { solid, oneWay, ladder, hazard } = polygonsOf(level);
  if (level.shapes.length > 0) {
    for (const points of solid) polygon(points, Fixed);
  } else {
    const map = add(new ex.TileMap({ tileWidth: cell, tileHeight: cell, columns: level.width, rows: level.height }));
    for (const { col, row } of cellsOf(level, (...at) => level.kindAt(...at) === 'solid'))
      map.getTile(col, row).isSolid = true;
  }
  const roles = {
    oneWay: oneWay.map((points) => polygon(points, Fixed)),
    ladder: ladder.map((points) => polygon(points, Passive)),
    hazard: hazard.map((points) => polygon(points, Passive)),
  };
  const box = (feet, width, height, options) =>
    add(
      new ex.Actor({
        ...toWorld({ x: feet.x, y: feet.y - height / 2 }),
        width: width * cell,
        height: height * cell,
        ...options,
      }),
    );
  return {
    scene,
    close: () => engine.stop(),
    attach: (options) => attachExcalibur(scene, { ...roles, ...options }),
    frame: () => clock.step(1000 / fps),
    spawn: (feet, { width, height }) => box(feet, width, height, { collisionType: Active, collisionGroup: unsociable }),
    platform: ({ x, y }, width) => box({ x, y: y + 0.5 }, width, 0.5, { collisionType: Fixed }),
    block(col, row) {
      const actor = polygon(boxAt(toWorld({ x: col, y: row }), cell, cell), Fixed);
      return () => actor.kill();
    },
    feet: (actor) => ({ x: actor.pos.x, y: actor.pos.y + actor.height / 2 }),
    setVelocity: (actor, { x, y }) => (actor.vel = ex.vec(x * cell, y * cell)),
    destroy: (actor) => actor.kill(),
  };
}
