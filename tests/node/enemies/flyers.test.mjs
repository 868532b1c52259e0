import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';
import { generators, legend } from '../../support/levels.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { distance } from './scene.mjs';

const ROOMS = ['############', '#....#.....#', '#....#.....#', '#....=.....#', '#....#.....#', '############'];
const [LEFT, RIGHT] = [
  { x: 1.5, y: 5 },
  { x: 10.5, y: 2 },
];

function sky(t, rows = ROOMS, options = {}, position = LEFT) {
  const world = new World();
  t.after(() => world.dispose());
  const graph = world.addGraph(Level.fromAscii(rows, { legend }));
  const profile = world.addFlyingProfile(options);
  const agent = world.addAgent({ profile, position });
  const settle = (each, limit = 3000) => {
    for (let i = 0; i < limit && agent.status === 'moving'; i++) {
      world.step();
      each?.();
    }
    return agent.status;
  };
  return { world, graph, profile, agent, settle, space: graph.freeSpace(profile) };
}

test('free space follows the profile and edits at once', (t) => {
  const { space, profile, graph } = sky(t);
  assert.ok(space.isBodyFree(LEFT) && !space.isBodyFree({ x: 1.3, y: 5 }) && space.isBodyFree({ x: 3, y: -50 }));
  assert.ok(space.hasClearLine({ x: 2, y: 3.9 }, { x: 9, y: 3.9 }) && !space.hasClearLine(LEFT, RIGHT));
  const path = space.findPath(LEFT, RIGHT);
  assert.deepEqual([path.status, path.points[0], path.points.at(-1)], ['found', LEFT, RIGHT]);
  assert.ok(path.points.length <= 4 && path.length < distance(LEFT, RIGHT) * 1.05);
  assert.ok(space.boxes().some((box) => box.x <= 3 && box.x + box.width >= 3 && box.y < 3 && box.y + box.height > 3));
  profile.set({ passThroughOneWay: false });
  assert.deepEqual(profile.options, { passThroughOneWay: false });
  assert.deepEqual(space.findPath(LEFT, RIGHT), {
    status: 'unreachable',
    found: false,
    length: 0,
    expandedCount: 0,
    points: [],
  });
  assert.equal(space.findPath(LEFT, RIGHT, { allowPartial: true }).status, 'partial');
  graph.setCell(5, 1, 'empty');
  assert.ok(space.canReach(LEFT, RIGHT));
  profile.set({ height: 1.1 });
  assert.ok(!space.canReach(LEFT, RIGHT));
});

test('every accepted trip arrives, within the speed and never inside an obstacle', (t) => {
  let trips = 0;
  for (const seed of seeds(16)) {
    const random = createRandom(seed);
    const kind = ['caves', 'mazes', 'slopes', 'jumble', 'towers', 'ledges'][seed % 6];
    const options = {
      width: random.pick([0.5, 0.8, 1, 1.6]),
      flySpeed: random.range(3, 14),
      acceleration: random.pick([8, 30, 300]),
      passThroughOneWay: random.chance(0.5),
    };
    const { agent, space, settle } = sky(t, generators[kind](48, 24, seed), options);
    const place = () => {
      for (;;) {
        const point = { x: random.range(0, 48), y: random.range(0, 24) };
        if (space.isBodyFree(point)) return point;
      }
    };
    for (let trip = 0; trip < 12; trip++) {
      agent.position = place();
      if (!agent.setDestination(place())) continue;
      const end = agent.waypoints.at(-1);
      const status = settle(() => {
        assert.ok(space.isBodyFree(agent.position), `seed ${seed}, trip ${trip}`);
        assert.ok(distance(agent.velocity, { x: 0, y: 0 }) <= options.flySpeed + 1e-9);
      }, 20000);
      assert.equal(status, 'arrived', `seed ${seed}, trip ${trip}`);
      assert.ok(distance(agent.position, end) < 0.02);
      trips++;
    }
  }
  assert.ok(trips > 80, `${trips}`);
});

test('it accelerates, reports its waypoints, and replans when the terrain changes', (t) => {
  const { world, graph, agent, settle } = sky(t);
  assert.ok(agent.setDestination(RIGHT));
  world.step();
  assert.ok(Math.abs(distance(agent.velocity, { x: 0, y: 0 }) - 0.5) < 1e-9);
  assert.deepEqual([agent.waypointIndex, agent.destination, agent.animation], [1, RIGHT, 'fly']);
  assert.ok(Math.abs(agent.position.y - agent.center.y - 0.4) < 1e-9);
  graph.setCell(5, 3, 'solid');
  graph.setCell(5, 1, 'empty');
  assert.equal(settle(), 'arrived');
  assert.ok(agent.setDestination(RIGHT) && agent.status === 'arrived');
  agent.setDestination(LEFT);
  graph.setCell(5, 1, 'solid');
  assert.deepEqual([settle(), agent.failureReason, agent.canReach(LEFT)], ['unreachable', 'noPath', false]);
  assert.ok(agent.setDestination({ x: 4.5, y: 3 }, { range: 2.5 }));
  assert.equal(settle(), 'arrived');
});

test('a dash flies straight, and ends at its target or at a wall', (t) => {
  const { agent, settle } = sky(t);
  assert.ok(agent.dash({ x: 4, y: 2 }, 20) && agent.isDashing);
  assert.deepEqual([settle(), agent.isDashing], ['arrived', false]);
  agent.dash({ x: 10, y: 2 }, 600);
  assert.equal(settle(), 'idle');
  assert.ok(Math.abs(agent.position.x - 4.6) < 1e-6);
});

test('knockback dies away, and the trip goes on afterwards', (t) => {
  const { world, agent, settle } = sky(t);
  agent.setDestination(RIGHT);
  agent.applyKnockback({ x: 0, y: -6 }, 1);
  for (let i = 0; i < 30; i++) world.step();
  assert.deepEqual([agent.velocity, agent.isSuspended, agent.dash(RIGHT, 5)], [{ x: 0, y: 0 }, true, false]);
  assert.ok(Math.abs(agent.position.y - 4.35) < 0.01);
  assert.equal(settle(), 'arrived');
});

test('it drifts out of a block that is put on top of it', (t) => {
  const { world, graph, agent, space } = sky(t);
  graph.setCell(1, 4, 'solid');
  for (let i = 0; i < 30; i++) world.step();
  assert.ok(space.isBodyFree(agent.position));
});

test("it steers a game's body, and fails when that is held fast", (t) => {
  const { agent, settle } = sky(t);
  const own = { ...LEFT, vx: 0, vy: 0, isHeld: false };
  agent.body = {
    read: (state) => Object.assign(state, { x: own.x, y: own.y, vx: own.vx, vy: own.vy }),
    apply({ vx, vy, isWeightless }) {
      assert.ok(isWeightless);
      if (!own.isHeld) Object.assign(own, { vx, vy, x: own.x + vx / 60, y: own.y + vy / 60 });
    },
  };
  agent.setDestination(RIGHT);
  assert.equal(settle(), 'arrived');
  assert.ok(distance(own, RIGHT) < 0.02);
  own.isHeld = true;
  agent.setDestination(LEFT);
  assert.deepEqual([settle(), agent.failureReason], ['failed', 'stuck']);
});

test('bad input is refused', (t) => {
  const { world, graph, profile, agent, space } = sky(t);
  assert.throws(() => world.addFlyingProfile({ flySpeed: 0 }), /flySpeed/);
  assert.throws(() => profile.set({ width: 100 }), /width/);
  assert.throws(() => world.removeProfile(profile), /in use/);
  assert.throws(() => graph.freeSpace(world.addProfile()), /addFlyingProfile/);
  assert.throws(() => space.findPath(LEFT, { x: 1e300, y: 0 }), { code: 'limitExceeded' });
  world.removeAgent(agent);
  world.removeProfile(profile);
  assert.throws(() => space.isBodyFree(LEFT), { code: 'staleHandle' });
});
