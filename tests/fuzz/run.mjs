// npm run fuzz [-- baked state native-calls levels share calls] [-- --seconds 600] [-- --seed 1 --runs 1] [-- --no-build]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { build, configureFuzzers } from '../../scripts/lib/cmake.mjs';
import { buildProject } from '../../scripts/lib/project.mjs';
import { attempt, fail, root, write } from '../../scripts/lib/run.mjs';
import { createRandom } from '../support/random.mjs';

const NATIVE = { baked: 'fuzzBakedData', state: 'fuzzSavedState', 'native-calls': 'fuzzCalls' };
const TARGETS = [...Object.keys(NATIVE), 'levels', 'share', 'calls'];
/** One input may take this long and this much memory. */
const [MOST_SECONDS, MOST_MEGABYTES] = [60, 2048];
const MOST_BYTES = 512;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '600' },
    seed: { type: 'string', default: '1' },
    runs: { type: 'string', default: '1000000000' },
    'no-build': { type: 'boolean' },
  },
});
const [seconds, firstSeed, runs] = [values.seconds, values.seed, values.runs].map(Number);
const names = positionals.length > 0 ? positionals : TARGETS;
const unknown = names.find((name) => !TARGETS.includes(name));
if (unknown) fail(`There is no target "${unknown}". The targets are ${TARGETS.join(', ')}.`);
if (!(seconds > 0 && firstSeed > 0 && runs > 0)) fail('--seconds, --seed and --runs take numbers above 0.');

/** libFuzzer keeps its corpus, and the input of a fault, in build/corpus. */
function fuzzNative(name) {
  const tree = configureFuzzers();
  if (!values['no-build']) build(tree);
  const corpus = join(root, 'build/corpus', name);
  // From an empty corpus, inputs would stay short for a long time.
  const random = createRandom(firstSeed);
  for (let length = 8; length <= MOST_BYTES; length += length / 2) {
    write(
      join(corpus, `start-${Math.floor(length)}`),
      Uint8Array.from({ length }, () => random.int(0, 255)),
    );
  }
  const limits = { max_total_time: seconds, runs, timeout: MOST_SECONDS, rss_limit_mb: MOST_MEGABYTES };
  const inputs = { seed: firstSeed, max_len: MOST_BYTES, len_control: 0, artifact_prefix: `${corpus}-` };
  const flags = { ...limits, ...inputs, verbosity: 0, print_funcs: 0, print_final_stats: 1 };
  const args = [...Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`), corpus];
  return attempt(join(tree.folder, 'tests/fuzz/native', NATIVE[name]), args, { env: tree.env });
}

/** Seconds of this process and its workers. Unlike the clock, it does not run on while the machine is busy. */
function cpuTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Resolves when the time or the seeds are used up, or when a seed has taken too long or too much memory. */
function runWorker(name, tally, deadline) {
  const worker = new Worker(new URL('worker.mjs', import.meta.url), {
    workerData: { name, seed: firstSeed + tally.runs, end: firstSeed + runs },
    resourceLimits: { maxOldGenerationSizeMb: MOST_MEGABYTES },
  });
  const report = (fault) => {
    const kind = fault.split('\n', 2).join().replace(/\d+/g, '');
    if (!tally.faults.has(kind)) console.error(`${name} --seed ${firstSeed + tally.runs - 1} --runs 1: ${fault}`);
    tally.faults.add(kind);
  };
  const stop = () => worker.removeAllListeners('message').terminate();
  let heardAt = cpuTime();
  const watchdog = setInterval(() => {
    if (cpuTime() < heardAt + MOST_SECONDS) return;
    report('it hangs');
    stop();
  }, 1000);
  worker.on('error', (error) => (tally.runs > 0 ? report(String(error)) : fail(error)));
  worker.on('message', ({ seed, accepted = 0, fault }) => {
    heardAt = cpuTime();
    if (seed) tally.runs++;
    else if (heardAt > deadline) stop();
    tally.accepted += accepted;
    if (fault) report(fault);
  });
  return new Promise((resolve) => worker.on('exit', () => resolve(clearInterval(watchdog))));
}

async function fuzzScript(name) {
  const tally = { runs: 0, accepted: 0, faults: new Set() };
  const start = cpuTime();
  while (cpuTime() < start + seconds && tally.runs < runs) await runWorker(name, tally, start + seconds);
  const counts = `${tally.runs} runs, ${tally.accepted} inputs accepted, ${tally.faults.size} kinds of fault`;
  console.log(`${name}: ${counts}, ${Math.round(cpuTime() - start)} s of CPU`);
  return tally.faults.size === 0;
}

if (!values['no-build'] && names.some((name) => !NATIVE[name])) await buildProject({ dev: true, viewer: false });
const failed = [];
for (const name of names) {
  console.log(`Fuzzing ${name}`);
  if (!(await (NATIVE[name] ? fuzzNative : fuzzScript)(name))) failed.push(name);
}
if (failed.length > 0) fail(`Faults in: ${failed.join(', ')}`);
