// npm run bench [-- word ...] [-- --quick] [-- --chromium]
// Runs each *.bench.mjs whose name holds one of the words, and prints one table. --quick leaves out the largest levels.
// A benchmark exports a default function that takes the tools of lib/tools.mjs, and `nodeOnly` if a page cannot run it.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { loadRealLevels } from './lib/real-levels.mjs';
import { formatTable } from './lib/table.mjs';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: 'boolean', default: false }, chromium: { type: 'boolean', default: false } },
});

/** A process for each file, so that none inherits another's heap or compiled code. */
async function runInNode(file, settings) {
  const child = fork(here('lib/child.mjs'), { execArgv: ['--max-old-space-size=4096'], serialization: 'advanced' });
  const rows = [];
  child.on('message', (row) => rows.push(row));
  child.send({ file, settings });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`its process ended with ${code ?? 'a signal'}`);
  return rows;
}

const all = readdirSync(here('.')).filter((name) => name.endsWith('.bench.mjs'));
const chosen = all.filter((name) => positionals.length === 0 || positionals.some((word) => name.includes(word)));
if (chosen.length === 0) {
  console.error(`No benchmark matches "${positionals.join(' ')}". There are: ${all.join(', ')}`);
  process.exit(1);
}

const settings = { quick: values.quick, realLevels: await loadRealLevels() };
const runFile = values.chromium ? (await import('./lib/page.mjs')).runInChromium : runInNode;
const rows = [];
for (const name of chosen) {
  console.error(`Running ${name}`);
  try {
    rows.push(...(await runFile(here(name), settings)));
  } catch (error) {
    console.error(`${name} failed: ${error.message}`);
    process.exitCode = 1;
  }
}
console.log(`\n${values.chromium ? 'Chromium' : `Node ${process.version}`}, ${cpus()[0]?.model}\n`);
console.log(formatTable(rows));
