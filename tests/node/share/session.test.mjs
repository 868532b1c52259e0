import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level } from 'ledgenav';
import { fromScene, readShareLink, sceneFromLevel, Session, writeShareLink } from 'ledgenav/share';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { galleryScene, goTo } from './helpers.mjs';

const wall = { do: 'fill', id: 'level 1', col: 6, row: 0, width: 1, height: 5, cell: 'solid' };
const trip = { do: 'goTo', id: 'agent 1', to: { x: 10.5, y: 5 } };

function corridor() {
  const session = new Session(
    sceneFromLevel(Level.fromAscii([...Array(4).fill('.'.repeat(12)), 'S'.padEnd(12, '.'), '#'.repeat(12)])),
  );
  session.run(Infinity);
  return {
    session,
    agent: () => session.members('agent')[0][1],
    kind: () => session.world.graphs[0].toLevel().kindAt(6, 2),
  };
}

function randomCommand(session, random) {
  const [col, row] = [random.int(1, 42), random.int(2, 18)];
  const position = { x: col + 0.5, y: 19 };
  return random.pick([
    {
      do: 'fill',
      id: 'level 1',
      col,
      row: Math.min(row, 15),
      width: 1,
      height: 1,
      cell: random.pick(['solid', 'empty', 'oneWay']),
    },
    { do: 'set', id: 'goblin', settings: { runSpeed: random.int(3, 7), height: 1.4 } },
    { do: 'set', id: 'bat', settings: { flySpeed: random.int(3, 7) } },
    { do: 'set', id: 'chaser', settings: { detectionRange: random.int(5, 30) } },
    { do: 'add', kind: 'zone', id: session.newId('zone'), settings: { x: col, y: 17, width: 1, height: 2 } },
    { do: 'set', id: 'zone 1', settings: { x: col, cost: random.int(1, 5) } },
    { do: 'goTo', id: 'player', to: position },
    { do: 'press', id: 'player', buttons: { run: random.int(-1, 1), jump: random.chance(0.5) } },
    { do: 'add', kind: 'enemy', id: session.newId('enemy'), type: 'shooter', profile: 'goblin', position },
    { do: 'add', kind: 'platform', id: session.newId('lift'), stops: [position, { x: col + 0.5, y: row - 1 }] },
    { do: 'remove', id: random.pick(['enemy 1', 'lift 1', 'zone 2', 'ambusher']) },
  ]);
}

test('rewinding gives each moment back exactly, across edits, and so does a link', async () => {
  for (const seed of seeds(4)) {
    const random = createRandom(seed);
    const session = new Session(galleryScene('hunted'));
    const moments = [];
    for (let i = 0; i < 25; i++) {
      goTo(session, session.step + random.int(1, 60));
      session.perform(randomCommand(session, random));
      while (!session.run(0.05));
      moments.push([session.step, session.world.stateHash()]);
    }
    for (let i = 0; i < 10; i++) {
      const [step, hash] = random.pick(moments);
      assert.equal(goTo(session, step), hash, `seed ${seed}, step ${step}`);
    }
    const copy = await fromScene(readShareLink(writeShareLink(session.toScene())));
    assert.equal(copy.stateHash(), session.world.stateHash());
  }
});

test('acting after a rewind drops the later inputs and keeps the later edits', () => {
  const { session, agent, kind } = corridor();
  goTo(session, 200);
  session.perform(trip);
  session.perform(wall);
  goTo(session, 300);
  goTo(session, 100);
  assert.deepEqual([kind(), session.length], ['empty', 300]);
  session.perform({ do: 'stop', id: 'agent 1' });
  assert.equal(session.length, 100);
  goTo(session, 400);
  assert.deepEqual([kind(), agent().status], ['solid', 'idle']);
});

test('undo plays the recording as if the edit had not been made; redo makes it again', () => {
  const [plain, edited] = [corridor(), corridor()];
  edited.session.perform(wall);
  edited.session.perform({ ...wall, col: 7 }, true);
  for (const { session } of [plain, edited]) session.perform({ ...trip, to: { x: 4.5, y: 5 } });
  const hash = goTo(plain.session, 20);
  goTo(edited.session, 20);
  edited.session.undo();
  assert.deepEqual([goTo(edited.session, 20), edited.kind(), edited.session.canUndo], [hash, 'empty', false]);
  edited.session.redo();
  edited.session.run(Infinity);
  assert.equal(edited.kind(), 'solid');
});

test('a command that fails is reported once, and leaves no trace', () => {
  const { session, agent } = corridor();
  session.perform({ do: 'set', id: 'profile 1', settings: { runSpeed: -1 } });
  session.perform(trip);
  assert.throws(() => session.run(Infinity), /runSpeed/);
  goTo(session, 200);
  assert.deepEqual([agent().status, session.canUndo, session.toScene().commands.length], ['arrived', false, 1]);
});

test('a replay that ends in another state says so', () => {
  const { session } = corridor();
  session.perform(trip);
  goTo(session, 30);
  const warningsOf = (scene) => {
    const copy = new Session(scene);
    copy.run(Infinity);
    return copy.warnings.length;
  };
  assert.deepEqual([warningsOf(session.toScene()), warningsOf({ ...session.toScene(), step: 31 })], [0, 1]);
});

test('a recording at its limit begins again from the present', () => {
  const { session, agent, kind } = corridor();
  session.perform({ ...wall, height: 3 });
  goTo(session, 215_990);
  session.perform(trip);
  goTo(session, 216_200);
  assert.deepEqual([session.step, agent().status], [200, 'arrived']);
  goTo(session, 0);
  assert.deepEqual([agent().status, kind()], ['moving', 'solid']);
});

test("a level's own platforms and links are in its scene once", async () => {
  const [from, to] = [
    { x: 0.5, y: 1 },
    { x: 3.5, y: 1 },
  ];
  const level = Level.fromAscii('....\n#..#').with({
    platforms: [{ name: 'lift', stops: [from, to], width: 1, height: 1, speed: 2, wait: 1 }],
    links: [{ name: 'door', from, to, cost: 1, bidirectional: true }],
  });
  const world = await fromScene(sceneFromLevel(level));
  assert.deepEqual([world.platforms.length, world.customLinks.length], [1, 1]);
});

test('a set command with no settings is refused by name', () => {
  const scene = sceneFromLevel(Level.fromAscii(['S.', '##']));
  assert.throws(() => new Session({ ...scene, commands: [{ do: 'set', id: 'level 1', step: 0 }] }), {
    name: 'LedgenavError',
    message: /settings/,
  });
});
