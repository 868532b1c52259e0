// npm run bench [-- word ...] [-- --quick] [-- --node | --chromium]
// Runs each *.bench.mjs whose name holds one of the words, under Node and in Chromium, and prints one table.
// A benchmark exports a default function that takes the tools of lib/tools.mjs. It also exports `nodeOnly` if a page
// cannot run it, or `drivesChromium` if it runs under Node to measure pages of its own.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { globSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { fail } from '../../scripts/lib/run.mjs';
import { runInChromium } from './lib/page.mjs';
import { loadRealLevels } from './lib/real-levels.mjs';
import { formatTable } from './lib/table.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: 'boolean', default: false }, node: { type: 'boolean' }, chromium: { type: 'boolean' } },
});

/** A process for each file, so that none inherits another's heap or compiled code. */
async function runInNode(file, settings) {
  const options = { execArgv: ['--max-old-space-size=4096'], serialization: 'advanced' };
  const child = fork(join(import.meta.dirname, 'lib/child.mjs'), options);
  const rows = [];
  child.on('message', (row) => rows.push(row));
  child.send({ file, settings });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`its process ended with ${code ?? 'a signal'}`);
  return rows;
}

/** What runs a benchmark for each host that it has figures for. */
function runnersOf({ nodeOnly, drivesChromium }) {
  if (drivesChromium) return { Chromium: runInNode };
  return nodeOnly ? { Node: runInNode } : { Node: runInNode, Chromium: runInChromium };
}

const all = globSync('*.bench.mjs', { cwd: import.meta.dirname }).sort((a, b) => a.localeCompare(b, 'en'));
const chosen = all.filter((name) => positionals.length === 0 || positionals.some((word) => name.includes(word)));
if (chosen.length === 0) fail(`No benchmark matches "${positionals.join(' ')}". There are: ${all.join(', ')}`);

const named = ['Node', 'Chromium'].filter((host) => values[host.toLowerCase()]);
const hosts = named.length > 0 ? named : ['Node', 'Chromium'];
const realLevels = await loadRealLevels();
const rows = [];
for (const name of chosen) {
  const file = join(import.meta.dirname, name);
  const runners = runnersOf(await import(pathToFileURL(file)));
  for (const host of hosts.filter((host) => host in runners)) {
    const start = performance.now();
    // The largest levels take most of the time, so only the first host has them.
    const quick = values.quick || (host !== hosts[0] && hosts[0] in runners);
    try {
      rows.push(...(await runners[host](file, { host, quick, realLevels })).map((row) => ({ ...row, host })));
      console.error(`${name}, ${host}: ${Math.round((performance.now() - start) / 1000)} s`);
    } catch (error) {
      console.error(`${name} failed in ${host}: ${error.message}`);
      process.exitCode = 1;
    }
  }
}
console.log(`\nNode ${process.version}, ${cpus()[0]?.model}\n`);
console.log(formatTable(rows, hosts));
