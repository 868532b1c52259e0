import { attachPlanck, collisionOutline } from 'ledgenav/planck';
import { Box, Chain, World } from 'planck';
import { cellsOf, fixedLoop } from './parts.mjs';

export function start({ level, gravity, fps, toWorld }) {
  const world = new World({ gravity: { x: 0, y: -gravity } });
  const ground = world.createBody();
  const { loops, oneWays } = collisionOutline(level, { yAxis: 'up' });
  const tile = (col, row) => new Box(0.5, 0.5, toWorld({ x: col + 0.5, y: row + 0.5 }));
  for (const loop of loops) ground.createFixture(new Chain(loop, true));
  for (const line of oneWays) ground.createFixture(new Chain(line), { userData: 'oneWay' });
  for (const [userData, test] of Object.entries({ ladder: level.isLadder, hazard: level.isHazard })) {
    for (const { col, row } of cellsOf(level, test.bind(level))) {
      ground.createFixture(tile(col, row), { userData, isSensor: true });
    }
  }
  const isA = (role) => (fixture) => fixture.getUserData() === role;
  const roles = { oneWay: isA('oneWay'), ladder: isA('ladder'), hazard: isA('hazard') };
  return {
    world,
    close() {},
    attach: (options) => attachPlanck(world, { ...roles, ...options }),
    frame: fixedLoop(fps, () => world.step(1 / 60)),
    spawn(feet, { width, height }, { drag = 0, bounce = 0 } = {}) {
      const position = toWorld({ x: feet.x, y: feet.y - height / 2 - 0.015 });
      const body = world.createDynamicBody({ position, linearDamping: drag, userData: height });
      body.createFixture(new Box(width / 2, height / 2), { density: 1, restitution: bounce, filterGroupIndex: -1 });
      return body;
    },
    platform({ x, y }, width) {
      const body = world.createKinematicBody({ position: toWorld({ x, y: y + 0.25 }), userData: 0.5 });
      body.createFixture(new Box(width / 2, 0.25));
      return body;
    },
    block(col, row) {
      const fixture = ground.createFixture(tile(col, row));
      return () => ground.destroyFixture(fixture);
    },
    feet: (body) => ({ x: body.getPosition().x, y: body.getPosition().y - body.getUserData() / 2 }),
    setVelocity: (body, { x, y }) => body.setLinearVelocity({ x, y: -y }),
    destroy: (body) => world.destroyBody(body),
  };
}
