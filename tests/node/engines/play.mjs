import assert from 'node:assert/strict';
import { feetAt } from '../../support/levels.mjs';

export const SIZE = { width: 0.75, height: 1.5 };

/** A game on a drawn level with one body on `S`, closed when the test ends. `at('G')` is a marker in the engine's units. */
export async function play(t, rig, rows, { size = SIZE, extras, attach, ...setUp } = {}) {
  const game = await rig.start({ rows, ...setUp });
  const item = game.spawn(feetAt(rows, 'S'), size, extras);
  const nav = game.attach(attach);
  t.after(async () => {
    nav.dispose();
    await game.close();
  });
  /** Runs frames until `isDone()`, and says whether that came in time. */
  const run = (seconds, isDone = () => false) => {
    for (let frames = seconds * 60; frames > 0 && !isDone(); frames--) game.frame();
    return !!isDone();
  };
  /** Sends an agent to a marker, checks that its body got there with no miss, and returns the types of its links. */
  const travel = (agent, marker = 'G') => {
    const links = [];
    const stop = agent.on('linkCompleted', (link, asPlanned) => links.push(asPlanned ? link.type : 'miss'));
    assert.ok(agent.setDestination(game.toWorld(feetAt(rows, marker))), 'the trip is accepted');
    run(30, () => agent.status !== 'moving');
    stop();
    assert.equal(agent.status, 'arrived');
    assertNear(game.feet(item), feetAt(rows, marker));
    assert.ok(!links.includes('miss'), links.join());
    return links;
  };
  return { game, item, nav, run, travel, at: (marker) => game.toWorld(feetAt(rows, marker)) };
}

export function assertNear(actual, expected, reach = 0.1) {
  const isNear = Math.hypot(actual.x - expected.x, actual.y - expected.y) <= reach;
  assert.ok(isNear, `(${actual.x}, ${actual.y}) is not at (${expected.x}, ${expected.y})`);
}
