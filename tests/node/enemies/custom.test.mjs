import assert from 'node:assert/strict';
import { test } from 'node:test';
import { coward } from '../../../examples/coward.mjs';
import { distance, floorWith, scene } from './scene.mjs';

test('the coward runs until it is safe, and then goes home', (t) => {
  const { enemy, world, player, until, at } = scene(t, floorWith(20, 23), { behaviour: coward });
  assert.equal(enemy.type, 'custom');
  until(() => enemy.distanceToTarget > 10, 200);
  assert.ok(enemy.position.x < 14);
  until('return');
  world.removeTarget(player);
  until('patrol');
  assert.ok(distance(enemy.position, at('E')) < 0.02);
});

test('a behaviour can attack, throw, and remove its own enemy', (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  function behaviour(enemy) {
    if (enemy.state === 'chase' && enemy.distanceToTarget < 2) enemy.setState('windup');
    else if (enemy.state === 'chase' && enemy.isRepathDue()) enemy.pursue();
    else if (enemy.state === 'windup' && enemy.hasElapsed(0.5)) {
      enemy.hitTarget();
      enemy.setState('recover');
      throw new Error('from the game');
    } else if (enemy.state === 'recover') enemy.world.removeEnemy(enemy);
  }
  const { world, run, hits, states } = scene(t, floorWith(10, 18), { behaviour });
  run(300);
  assert.deepEqual(
    states.map(([state]) => state),
    ['alert', 'chase', 'windup', 'recover'],
  );
  assert.deepEqual([hits, logged.mock.callCount(), world.enemies], [[states[2][1] + 30], 1, []]);
});

/** Slides straight to wherever it is sent. */
class Ghost {
  status = 'idle';
  isDashing = false;
  constructor(position) {
    this.position = position;
  }
  setDestination(goal) {
    Object.assign(this, { goal, status: 'moving', isDashing: false });
    return true;
  }
  canReach = () => true;
  stop = () => Object.assign(this, { status: 'idle', isDashing: false });
  jumpTo = (goal) => this.setDestination(goal);
  findJumpSpot = ({ x, y }, min) => ({ x: x - min, y });
  findStandingSpot = ({ x, y }, min, max, accept) =>
    [
      { x: x - max, y },
      { x: x + max, y },
    ].find(accept);
  move() {
    if (this.status !== 'moving') return;
    const [{ x, y }, share] = [this.position, Math.min(1, 0.1 / distance(this.position, this.goal))];
    this.position = { x: x + (this.goal.x - x) * share, y: y + (this.goal.y - y) * share };
    if (share === 1) Object.assign(this, { status: 'arrived', isDashing: false });
  }
}

class FlyingGhost extends Ghost {
  hasClearLine = () => true;
  dash = (goal) => (this.isDashing = this.setDestination(goal));
}

function haunt(t, type, agent) {
  const made = scene(t, floorWith(2, 18), { type, agent, position: undefined, settings: { detectionRange: 20 } });
  made.world.on('step', () => agent.move());
  return made;
}

for (const type of ['chaser', 'ambusher', 'flyer', 'shooter']) {
  test(`a ${type} drives an agent written in JavaScript, also after a rewind`, (t) => {
    const agent = new (type === 'flyer' ? FlyingGhost : Ghost)({ x: 2.5, y: 8 });
    const { world, enemy, until, run, hits } = haunt(t, type, agent);
    run(30);
    world.loadState(world.saveState());
    until(() => hits.length > 0, 400);
    assert.equal(enemy.agent.source, agent);
    assert.ok(enemy.position.x > 8);
  });
}

test('an agent that lacks what its enemy needs is refused', (t) => {
  assert.throws(() => haunt(t, 'flyer', new Ghost({ x: 2.5, y: 8 })), /agent\.dash/);
});

test("an agent's own calls may throw, step, remove and dispose without harm", (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  const misdeeds = [
    [() => assert.fail('from the game'), () => logged.mock.callCount() === 1],
    [({ world }) => world.step(), () => logged.mock.callCount() === 2],
    [({ world, enemy }) => world.removeEnemy(enemy), ({ world }) => world.agents.length === 0],
    [({ world, player }) => world.removeTarget(player), ({ player }) => player.isRemoved],
    [({ world, graph }) => world.removeGraph(graph), ({ enemy }) => enemy.isRemoved],
    [({ world }) => world.dispose(), ({ world }) => world.isDisposed],
  ];
  for (const [misdeed, hasHappened] of misdeeds) {
    const agent = new Ghost({ x: 2.5, y: 8 });
    const made = haunt(t, 'chaser', agent);
    made.until('chase');
    agent.setDestination = () => misdeed(made);
    made.world.step();
    assert.ok(hasHappened(made), String(misdeed));
  }
});
