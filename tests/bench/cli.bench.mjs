// Each command in a process of its own, against the least that any Node program takes.
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture } from '../../scripts/lib/run.mjs';
import { ledges } from '../support/levels.mjs';
import { generated, open, reachablePairs } from './lib/workloads.mjs';

export const nodeOnly = true;

const node = (args) => () => capture(process.execPath, args);

function commandsFor({ level }, file, out) {
  const opened = open(level);
  const [from, to] = reachablePairs(opened, 1)[0].map(({ position }) => `${position.x},${position.y}`);
  opened.world.dispose();
  return {
    inspect: [file],
    bake: [file, '--out', out],
    path: [file, '--from', from, '--to', to],
    check: [file, '--spawn', from, '--goal', to, '--allow-traps'],
    link: [file],
  };
}

export default async function ({ report, raceAsync, realLevels }) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'ledgenav-'));
  async function compare(name, commands) {
    const runs = Object.entries(commands).map(([command, args]) => [
      command,
      node(['dist/esm/cli.js', command, ...args]),
    ]);
    const times = await raceAsync({ ...Object.fromEntries(runs), peer: node(['-e', '0']) }, 3);
    for (const [command] of runs)
      report({
        name: `ledgenav ${command}, ${name}`,
        ours: times[command],
        peer: times.peer,
        peerName: 'an empty Node process',
      });
  }

  const [file, out] = ['ledges.txt', 'baked.nav'].map((name) => join(folder.path, name));
  writeFileSync(file, ledges(512, 128).join('\n'));
  const workload = generated('ledges', 512, 128);
  await compare(workload.name, commandsFor(workload, file, out));
  for (const { name, path } of realLevels.slice(0, 1))
    await compare(name, { inspect: [path], bake: [path, '--out', out] });
}
