// Runs a JavaScript target's seeds in turn, and tells run.mjs of each before it starts, so that a hang can be named.
import { parentPort, workerData } from 'node:worker_threads';
import { runSeed } from './seeded.mjs';

console.warn = console.log = () => {};
globalThis.fetch = async () => new Response(null, { status: 404 });
const target = await import(`./${workerData.name}.mjs`);
for (let seed = workerData.seed; seed < workerData.end; seed++) {
  parentPort.postMessage({ seed });
  await runSeed(target, seed).then(
    (accepted) => parentPort.postMessage({ accepted }),
    (error) => parentPort.postMessage({ fault: String(error?.stack ?? error) }),
  );
}
