// An agent at things that it must keep out of: forbidden areas, closed doors and new walls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level, World } from 'ledgenav';

function walker(t, row, options) {
  const world = new World();
  t.after(() => world.dispose());
  const legend = { '.': 'empty', '#': 'solid', '~': { area: 'lava' } };
  const graph = world.addGraph(Level.fromAscii(['.'.repeat(row.length), row, '#'.repeat(row.length)], { legend }));
  const agent = world.addAgent({ profile: world.addProfile(options), position: { x: 0.5, y: 2 } });
  const run = (isDone = () => false) => {
    for (let i = 0; i < 600 && agent.status === 'moving' && !isDone(); i++) world.step();
  };
  return { graph, agent, run, end: { x: row.length - 0.5, y: 2 } };
}

test('the middle of a body never stands in an area of infinite cost', (t) => {
  for (const row of ['....~.....', '....~~~...']) {
    const { agent, run, end } = walker(t, row, { areaCosts: { lava: Infinity } });
    agent.setDestination(end);
    run(() => assert.ok(!agent.isGrounded || row[Math.floor(agent.position.x)] !== '~'));
    assert.equal(agent.status, 'arrived');
  }
});

test('a partial path ends clear of a closed door', (t) => {
  const { graph, agent, run, end } = walker(t, '..........');
  graph.addZone({ x: 6, y: 0, width: 1, height: 2 });
  agent.setDestination(end, { allowPartial: true });
  run();
  assert.ok(agent.position.x > 5 && agent.position.x <= 5.6, `it stops at ${agent.position.x}`);
});

test('an agent goes on after an edit fills the cell that it is in', (t) => {
  const { graph, agent, run, end } = walker(t, '............');
  agent.setDestination(end);
  run(() => agent.position.x > 5.3);
  graph.fill({ col: 5, row: 0, width: 1, height: 2 }, 'solid');
  run();
  assert.equal(agent.status, 'arrived');
});
