import RAPIER from '@dimforge/rapier2d-compat';
import { attachRapier, collisionOutline } from 'ledgenav/rapier';
import { cellsOf, fixedLoop } from './parts.mjs';

const { ColliderDesc, RigidBodyDesc } = RAPIER;
/** Members of the second group, which collide with all but that group. */
const UNSOCIABLE = 0x0002fffd;

await RAPIER.init();

export function start({ level, gravity, fps, toWorld }) {
  const world = new RAPIER.World({ x: 0, y: -gravity });
  const { loops, oneWays } = collisionOutline(level, { yAxis: 'up' });
  const line = (points) => ColliderDesc.polyline(new Float32Array(points.flatMap(({ x, y }) => [x, y])));
  const placed = (description, point) => description.setTranslation(toWorld(point).x, toWorld(point).y);
  const tile = (col, row) => placed(ColliderDesc.cuboid(0.5, 0.5), { x: col + 0.5, y: row + 0.5 });
  const sensors = (test) =>
    cellsOf(level, test).map(({ col, row }) => world.createCollider(tile(col, row).setSensor(true)));
  for (const loop of loops) world.createCollider(line([...loop, loop[0]]));
  const roles = {
    oneWay: oneWays.map((points) => world.createCollider(line(points))),
    ladder: sensors((col, row) => level.isLadder(col, row)),
    hazard: sensors((col, row) => level.isHazard(col, row)),
  };
  return {
    world,
    close: () => world.free(),
    attach: (options) => attachRapier(world, { ...roles, ...options }),
    frame: fixedLoop(fps, () => world.step()),
    spawn({ x, y }, { width, height }, { drag = 0, bounce = 0 } = {}) {
      const body = world.createRigidBody(
        placed(RigidBodyDesc.dynamic(), { x, y: y - height / 2 }).setLinearDamping(drag),
      );
      const box = ColliderDesc.cuboid(width / 2, height / 2)
        .setRestitution(bounce)
        .setCollisionGroups(UNSOCIABLE);
      world.createCollider(box, body);
      return body;
    },
    platform({ x, y }, width) {
      const body = world.createRigidBody(placed(RigidBodyDesc.kinematicVelocityBased(), { x, y: y + 0.25 }));
      world.createCollider(ColliderDesc.cuboid(width / 2, 0.25), body);
      return body;
    },
    block(col, row) {
      const collider = world.createCollider(tile(col, row));
      return () => world.removeCollider(collider, true);
    },
    feet: (body) => ({ x: body.translation().x, y: body.translation().y - body.collider(0).halfExtents().y }),
    setVelocity: (body, { x, y }) => body.setLinvel({ x, y: -y }, true),
    destroy: (body) => world.removeRigidBody(body),
  };
}
