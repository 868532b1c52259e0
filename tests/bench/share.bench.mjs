// Share links, against the plain way of putting a scene into an address: its JSON file, deflated, in base64.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { fromShareLink, readSceneFile, readShareLink, toScene, writeSceneFile, writeShareLink } from 'ledgenav/share';
import { generated, open, reachablePairs, real } from './lib/workloads.mjs';

const peerName = 'its scene file, deflated';
const BASE64 = { alphabet: 'base64url', omitPadding: true };
const pack = (scene) => deflateSync(strToU8(writeSceneFile(scene)), { level: 9 }).toBase64(BASE64);
const unpack = (text) => readSceneFile(strFromU8(inflateSync(Uint8Array.fromBase64(text, BASE64))));

/** Five agents on their way. */
function sceneOn(level) {
  const opened = open(level);
  const { world, profile } = opened;
  for (const [{ position }, goal] of reachablePairs(opened, 5))
    world.addAgent({ profile, position }).setDestination(goal.position);
  for (let i = 0; i < 30; i++) world.step();
  const scene = toScene(world);
  world.dispose();
  return scene;
}

export default async function ({ report, race, raceAsync, realLevels }) {
  const workloads = [generated('ledges', 200, 40), generated('slopes', 200, 40), generated('caves', 512, 128)];
  for (const { name, level } of [...workloads, ...realLevels.slice(0, 1).map(real)]) {
    const scene = sceneOn(level);
    const [link, plain] = [writeShareLink(scene), pack(scene)];
    const writing = race({ ours: () => writeShareLink(scene), peer: () => pack(scene) });
    report({ name: `Writing a share link, ${name}`, ...writing, peerName });
    const reading = race({ ours: () => readShareLink(link), peer: () => unpack(plain) });
    report({ name: `Reading a share link, ${name}`, ...reading, peerName });
    const value = (100 * new URL(link).hash.length) / plain.length;
    report({ name: `Length of a share link, ${name}`, value, unit: '%', peerName });
    const { opening } = await raceAsync({ opening: async () => (await fromShareLink(link)).dispose() }, 3);
    report({ name: `From a share link to a running world, ${name}`, value: opening, unit: 'ms' });
  }
}
