// Each scene of the viewer's gallery does what it says.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromShareLink, Session, toShareLink, writeShareLink } from 'ledgenav/share';
import { assertSameFuture, galleryNames, galleryScene, goTo } from './helpers.mjs';

/** Plays a scene, and returns the types of the links that each agent took. */
function play(word, steps = 2400) {
  const session = new Session(galleryScene(word));
  session.run(Infinity);
  const taken = {};
  for (const [id, agent] of session.members('agent')) {
    taken[id] = [];
    agent.on('linkCompleted', (link) => taken[id].push(link));
  }
  goTo(session, steps);
  return { session, taken, typesOf: (id) => new Set(taken[id].map(({ type }) => type)) };
}

for (const name of galleryNames) {
  test(`${name}: every agent that is sent arrives`, () => {
    const { title, about, commands = [] } = galleryScene(name);
    assert.ok(title && about);
    const agents = new Map(play(name).session.members('agent'));
    for (const { id } of commands.filter((command) => command.do === 'goTo'))
      assert.equal(agents.get(id).status, 'arrived', id);
  });

  test(`${name}: links made on the way continue identically`, async () => {
    for (const step of [37, 111, 290]) {
      const session = new Session(galleryScene(name));
      const hash = goTo(session, step);
      assert.equal((await fromShareLink(writeShareLink(session.toScene()))).stateHash(), hash);
      assertSameFuture(await fromShareLink(await toShareLink(session.world)), session.world, 400);
    }
  });
}

const USES = [
  ['keep', 'agent 1', ['walk', 'jump', 'climb']],
  ['ladders', 'climber 1', ['jump', 'climb']],
  ['ladders', 'dropper', ['dropThrough']],
  ['platforms', 'agent 1', ['ride']],
  ['custom-links', 'agent 1', ['custom']],
];
for (const [word, id, types] of USES) {
  test(`${word}: ${id} uses ${types.join(', ')}`, () => {
    const used = play(word).typesOf(id);
    assert.deepEqual(
      types.filter((type) => !used.has(type)),
      [],
    );
  });
}

test('bodies and areas: each profile takes a way of its own', () => {
  const highest = ({ taken }, id) => Math.min(...taken[id].map(({ landing }) => landing.y));
  const bodies = play('bodies');
  assert.deepEqual(
    ['the rat', 'the knight', 'the ogre'].map((id) => highest(bodies, id) - highest(bodies, 'the rat')).map(Math.sign),
    [0, -1, -1],
  );
  assert.ok(highest(bodies, 'the ogre') < highest(bodies, 'the knight'));
  const areas = play('areas');
  assert.ok(highest(areas, 'the dandy') < highest(areas, 'the wader'));
});

test('doors: the agent turns back from a door that closes, and keeps out of the fire', () => {
  const { session, taken } = play('doors');
  const points = taken['agent 1'].map(({ landing }) => landing);
  assert.ok(points.some(({ x }, i) => i > 0 && x < points[i - 1].x - 0.5));
  for (const [id, { options: zone }] of session.members('zone')) {
    const isInside = ({ x, y }) => x > zone.x && x < zone.x + zone.width && y > zone.y && y <= zone.y + zone.height;
    assert.ok(!points.some(isInside), id);
  }
});

test('why: the trip has a fix, and the pit is a trap', () => {
  const { view } = galleryScene('why');
  const { world } = play('why', 0).session;
  const [[graph], [profile]] = [world.graphs, world.profiles];
  assert.ok(graph.analyseReach(profile, view.reach).traps.length > 0);
  const { isReachable, fix } = graph.explain(profile, ...view.why);
  assert.equal(isReachable, false);
  assert.ok(graph.canReach(profile.set(fix.changes), ...view.why));
});

test('hunted: all four enemies hit a player who stands among them', () => {
  const { session } = play('hunted', 0);
  const hitters = new Set();
  for (const [id, enemy] of session.members('enemy')) enemy.on('attackHit', () => hitters.add(id));
  session.perform({ do: 'goTo', id: 'player', to: { x: 33.5, y: 19 } });
  goTo(session, 3000);
  assert.deepEqual([...hitters].sort(), ['ambusher', 'chaser', 'flyer', 'shooter']);
});
