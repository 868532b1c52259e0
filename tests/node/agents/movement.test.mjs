import assert from 'node:assert/strict';
import { test } from 'node:test';
import { movementFlags, SimpleController } from 'ledgenav';
import scenarios from '../../support/scenarios.mjs';
import { CHASM, FERRY, FLAT, GAP, assertArrives, assertNear, finish, scene, stepTimes, stepUntil } from './scene.mjs';

test('the movement state follows the parts of a path', (t) => {
  const { world, agent, at } = scene(t, GAP);
  let state = agent.movementState;
  assert.deepEqual([state.flags, state.isOnValidNode, state.graphIndex, state.regionIndex], [0, false, -1, -1]);
  agent.setDestination(at('G'));
  const { takeoff, landing } = agent.path.links.find(({ type }) => type === 'jump');
  world.step();
  state = agent.movementState;
  assert.deepEqual([state.closestOnGraph, state.nextCorner, state.endOfPath], [agent.position, takeoff, at('G')]);
  assert.deepEqual([state.flags, state.isOnValidNode, state.graphIndex, state.isPathStale], [0, true, 0, false]);
  assert.ok(Math.abs(state.remainingDistanceToEndOfPart - (takeoff.x - agent.position.x)) < 1e-9);
  assert.deepEqual(state.steering, { goal: takeoff, velocity: { x: 6, y: 0 }, stalledTime: 0, retries: 0 });
  stepUntil(world, () => agent.movementState.reachedEndOfPart);
  assert.ok(agent.isGrounded && takeoff.x - agent.position.x > 0.3);
  stepUntil(world, () => agent.position.x > 5);
  assert.deepEqual(agent.movementState.nextCorner, landing);
  assertNear(agent.movementState.closestOnGraph, { x: 4, y: 4 });
  stepUntil(world, () => agent.movementState.isTraversingLastPart);
  assert.equal(agent.movementState.flags, movementFlags.isTraversingLastPart);
  finish(agent);
  assert.equal(agent.movementState.flags, 63);
});

test('the reached flags tell the destination from the end of the path, and mind the facing', (t) => {
  const { agent, at } = scene(t, ['............', '............', '............', ...FLAT]);
  agent.setDestination({ x: at('M').x, y: 1 });
  finish(agent);
  assert.deepEqual([agent.movementState.reachedEndOfPath, agent.movementState.reachedDestination], [true, false]);
  agent.setDestination(at('G'), { facing: -1 });
  finish(agent);
  assert.deepEqual([agent.facing, agent.movementState.flags], [-1, 63]);
  agent.facing = 1;
  const state = agent.movementState;
  assert.deepEqual(
    [state.reachedDestination, state.reachedDestinationAndFacing, state.reachedEndOfPathAndFacing],
    [true, false, false],
  );
});

test('a path goes stale when its links do, and regions tell floors apart', (t) => {
  const { world, graph, agent, add, at } = scene(t, CHASM);
  const other = add({ position: at('G') });
  other.setDestination(at('G'));
  agent.setDestination({ x: 2.5, y: 3 });
  assert.notEqual(agent.movementState.regionIndex, other.movementState.regionIndex);
  graph.setCell(1, 3, 'empty');
  graph.setCell(19, 3, 'empty');
  graph.catchUp();
  assert.deepEqual([agent.movementState.isPathStale, other.movementState.isOnValidNode], [true, false]);
  world.step();
  assert.deepEqual([agent.movementState.isPathStale, agent.movementState.pathVersion], [false, 2]);
});

test('smoothing offsets what is drawn and leaves the movement alone', (t) => {
  const { world, agent, add, at } = scene(t, ['.......G', '..../###', '.../####', 'S./#####', '########'], {
    profile: { jumpHeight: 0 },
  });
  const smooth = add({ positionSmoothing: 0.1, rotationSmoothing: 0.02 });
  for (const each of [agent, smooth]) each.setDestination(at('G'));
  stepUntil(world, () => agent.position.x > 4.4);
  const { positionOffset, slopeRotation } = smooth.movementState;
  assert.deepEqual(smooth.position, agent.position);
  assert.deepEqual([agent.movementState.positionOffset, agent.movementState.slopeRotation], [{ x: 0, y: 0 }, 0]);
  assert.ok(
    positionOffset.x < -0.5 && Math.abs(slopeRotation + Math.PI / 4) < 0.01,
    `${positionOffset.x}, ${slopeRotation}`,
  );
  assertNear(smooth.drawPosition, {
    x: agent.drawPosition.x + positionOffset.x,
    y: agent.drawPosition.y + positionOffset.y,
  });
});

test('a crowd spreads out and comes to rest, and nobody is pushed off the ledge', (t) => {
  for (const count of [5, 30]) {
    const { world, add, at } = scene(t, ['..........', '..S....G..', '.########.', '..........'], { agent: null });
    const crowd = Array.from({ length: count }, () => add({ avoidance: true }));
    for (const agent of crowd) agent.setDestination(at('G'));
    let lean = 0;
    for (let i = 0; i < 600; i++) {
      world.step();
      lean = Math.max(lean, Math.abs(crowd[0].movementState.avoidanceRotation));
    }
    assert.ok(lean > 0.01);
    assert.ok(crowd.every((agent) => agent.position.y === 2 && agent.status === 'arrived'));
    const xs = crowd.map((agent) => agent.position.x).sort((a, b) => a - b);
    assert.ok(xs.at(-1) - xs[0] > (count === 5 ? 3.3 : 7), xs.join());
    if (count === 5) assert.ok(crowd.every((agent) => agent.velocity.x === 0));
  }
});

/** An agent under a SimpleController, with a list of the requests that it got. */
function controlled(t, rows, options = {}) {
  const made = scene(t, rows, { ...options, agent: null });
  const requests = [];
  const controller = new (class extends SimpleController {
    setMovementRequest(request, agent) {
      requests.push(request);
      super.setMovementRequest(request, agent);
    }
  })(made.at('S'), options.animations);
  made.world.on('step', () => controller.update(made.world.timeStep));
  return { ...made, controller, requests, agent: made.add({ controller, ...options.agent }) };
}

test('a controller runs every scenario that can be run', (t) => {
  for (const { map, profile } of scenarios.filter(({ reachable }) => reachable)) {
    const { agent, at } = controlled(t, map, { profile, agent: { maxRetries: 0 } });
    agent.setDestination(at('G'));
    assertArrives(agent, at('G'), 0.16);
  }
});

test('a jump is an exact go-to, an animation and a go-to, and then the request is cleared', (t) => {
  const { agent, controller, requests, at } = controlled(t, GAP, {
    agent: { positionTolerance: 0.02, facingTolerance: 5 },
  });
  agent.setDestination(at('G'));
  const { takeoff, landing, airSteps } = agent.path.links.find(({ type }) => type === 'jump');
  finish(agent);
  assert.deepEqual(
    requests.map(({ mode, goal }) => [mode, goal]),
    [
      ['exactGoTo', takeoff],
      ['animation', landing],
      ['goTo', at('G')],
    ],
  );
  assert.deepEqual([requests[0].speed, requests[0].positionTolerance, requests[0].facingTolerance], [6, 0.02, 5]);
  assert.deepEqual(requests[1].animation, {
    name: 'jump',
    start: takeoff,
    end: landing,
    duration: airSteps * (1 / 60),
  });
  assert.deepEqual([controller.request, agent.movementRequest], [undefined, undefined]);
});

test('requests carry look and body targets, and strafing turns the body', (t) => {
  const { world, agent, requests, at } = controlled(t, FLAT);
  agent.setDestination(at('M'));
  world.step();
  agent.lookTarget = { x: -5, y: 0 };
  assert.deepEqual(
    requests.map((request) => [request.lookTarget.x < 0, request.bodyTarget.x < 0]),
    [
      [false, false],
      [true, false],
    ],
  );
  agent.set({ allowStrafing: true }).setDestination(at('G'));
  world.step();
  assert.deepEqual([requests.at(-1).allowStrafing, requests.at(-1).bodyTarget], [true, { x: -5, y: 0 }]);
  agent.setDestination(at('G'), { facing: -1 });
  finish(agent);
  assert.deepEqual([requests.at(-1).mode, requests.at(-1).bodyTarget.x < at('G').x], ['exactGoTo', true]);
});

test('a link is planned only for controllers that support its animation', (t) => {
  for (const animations of [[], ['jetpack']]) {
    const { world, agent, requests, at } = controlled(t, CHASM, { profile: { animations: ['jetpack'] }, animations });
    world.addCustomLink({ from: { x: 2.5, y: 3 }, to: { x: 17.5, y: 3 }, animation: 'jetpack' });
    assert.equal(agent.setDestination(at('G')), animations.length > 0);
    finish(agent);
    assert.deepEqual(
      requests.flatMap((request) => request.animation?.name ?? []),
      animations,
    );
  }
  const { agent, controller, at } = controlled(t, GAP);
  controller.isAnimationSupported = (name) => name !== 'jump';
  assert.equal(agent.canReach(at('G')), false);
});

test('a controller rides a platform', (t) => {
  const { world, agent, at } = controlled(t, CHASM, { agent: { maxRetries: 0 } });
  world.addPlatform(FERRY);
  stepTimes(world, 200);
  agent.setDestination(at('G'));
  assertArrives(agent, at('G'), 0.16);
});

test('a controller that never answers, or never moves, ends in a failure', (t) => {
  for (const [method, rows, reason] of [
    ['exactGoToEnded', GAP, 'controllerTimeout'],
    ['animationEnded', GAP, 'controllerTimeout'],
    ['update', FLAT, 'stuck'],
  ]) {
    const { agent, controller, at } = controlled(t, rows);
    (method === 'update' ? controller : agent)[method] = () => {};
    agent.setDestination(at('G'));
    finish(agent, 450);
    assert.deepEqual([agent.status, agent.failureReason, controller.request], ['failed', reason, undefined]);
  }
});
