// Damaged scenes, as links with a right checksum, as files and as pages. What opens is played and shared again.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { describeSettings } from 'ledgenav';
import * as share from 'ledgenav/share';
import { busyWorld } from '../node/api/busy-world.mjs';
import { blocksOf, bytesOf, galleryNames, galleryScene, linkOf, sealedLink } from '../node/share/helpers.mjs';
import { mutateBytes, mutateJson, repeatedly } from './mutate.mjs';

const fixture = (name) => readFileSync(new URL(`../node/share/fixtures/${name}`, import.meta.url), 'utf8');

const TABLES = ['profile', 'flyingProfile', 'agent', 'chaser', 'shooter', 'platform', 'customLink'];
const EXTRAS = [
  ...TABLES.flatMap((table) => describeSettings(table).map(({ name }) => ['settings', { [name]: 1 }])),
  ...['remove', 'set', 'use', 'place', 'patrol', 'goTo', 'stop', 'press'].map((verb) => ['do', verb]),
  ...Object.entries({ step: 30, length: 50, hash: '0', world: { timeStep: 0.1 }, view: {}, graph: 'level 1' }),
];

/** A recording with every kind of command. */
function recordedScene() {
  const { world } = busyWorld();
  const commands = [
    { do: 'fill', id: 'level 1', col: 2, row: 2, width: 2, height: 1, cell: 'solid' },
    { do: 'set', id: 'level 1', settings: { maxSearchNodes: 50 } },
    { do: 'set', id: 'profile 1', settings: { runSpeed: 4 } },
    { do: 'use', id: 'agent 1', profile: 'profile 1' },
    { do: 'press', id: 'agent 1', buttons: { run: 1, jump: true } },
    { do: 'place', id: 'target 1', position: 'G' },
    { do: 'patrol', id: 'enemy 1', points: ['S', 'G'] },
    { do: 'goTo', id: 'agent 2', to: 'S' },
    { do: 'stop', id: 'agent 2' },
    { do: 'add', id: 'new', kind: 'agent', profile: 'profile 1' },
    { do: 'remove', id: 'platform 1' },
  ];
  const scene = {
    ...share.toScene(world),
    commands: commands.map((command, i) => ({ step: 2 * i, ...command })),
    step: 25,
  };
  world.dispose();
  return scene;
}

const recorded = recordedScene();
const groups = [
  [recorded],
  [{ ...recorded, state: undefined }],
  [share.readSceneFile(fixture('v1.scene.json'))],
  galleryNames.map(galleryScene),
];
const samples = groups.map((scenes) =>
  scenes.map((scene) => ({ file: JSON.parse(share.writeSceneFile(scene)), link: share.writeShareLink(scene) })),
);
samples[2][0].link = fixture('v1.link.txt').trim();
samples[3].push({ ...samples[2][0], link: fixture('v2.link.txt').trim() });

/** Damages a deflated block from outside, or what it holds. */
function mutateBlock(block, random) {
  try {
    return random.chance(0.8) ? deflateRawSync(mutateBytes(inflateRawSync(block), random)) : mutateBytes(block, random);
  } catch {
    return mutateBytes(block, random);
  }
}

function damagedLink({ link, file }, random) {
  if (link.includes('#v2')) return sealedLink(repeatedly(bytesOf(link), random, mutateBytes), 2);
  const blocks = blocksOf(link);
  const index = random.int(0, blocks.length - 1);
  if (random.chance(0.5)) {
    blocks[index] = repeatedly(blocks[index], random, mutateBlock);
  } else {
    const levels = file.levels.map((level) => ({ ...level, cells: undefined, flags: undefined, areas: undefined }));
    const outline = { ...file, levels, ledgenavScene: undefined, state: undefined };
    blocks[0] = deflateRawSync(JSON.stringify(repeatedly(outline, random, (json) => mutateJson(json, random, EXTRAS))));
  }
  return linkOf(blocks);
}

function readDamaged(sample, random) {
  if (random.chance(0.25))
    return share.readSceneFile(
      JSON.stringify(repeatedly(sample.file, random, (json) => mutateJson(json, random, EXTRAS))),
    );
  const link = damagedLink(sample, random);
  return random.chance(0.9)
    ? share.readShareLink(link)
    : share.readSceneHtml(`<meta name="ledgenav-scene" content="${link.slice(1)}">`);
}

export function fuzz(random, accept) {
  const scene = readDamaged(random.pick(random.pick(samples)), random);
  const session = new share.Session(scene);
  try {
    session.seek(40);
    session.run(Infinity);
    accept();
    session.seek(random.int(0, 39));
    session.run(Infinity);
    const again = share.readShareLink(share.writeShareLink(session.toSnapshot()));
    assert.deepEqual([...again.state], [...session.world.saveState()]);
  } finally {
    session.dispose();
  }
}
