import { build } from 'esbuild';
import { Level } from 'ledgenav';
import { loadLevel } from 'ledgenav/levels';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { ledges, legend } from '../support/levels.mjs';
import { quantile } from './lib/tools.mjs';
import { open } from './lib/workloads.mjs';

export const nodeOnly = true;

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const RUNS = 7;
const FIRST_PATH = `
  const start = performance.now();
  const { Level, World } = await import('ledgenav');
  const world = new World();
  const graph = world.addGraph(Level.fromAscii('......\\n......\\n##..##'));
  const { found } = graph.findPath(world.addProfile(), { x: 0.5, y: 2 }, { x: 5.5, y: 2 });
  if (!found) throw new Error('no path');
  console.log(performance.now() - start);
`;

async function gzippedKilobytes() {
  const stdin = { contents: "export * from 'ledgenav';", resolveDir: ROOT };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    charset: 'utf8',
    write: false,
  });
  return gzipSync(outputFiles[0].contents, { level: 9 }).length / 1000;
}

async function timeLoading(path, options) {
  const times = [];
  for (let i = 0; i < RUNS; i++) {
    const start = performance.now();
    await loadLevel(path, options);
    times.push(performance.now() - start);
  }
  return quantile(times, 0.5);
}

export default async function ({ report, time, realLevels }) {
  report({
    name: 'Main entry with its WASM, minified and gzipped',
    value: await gzippedKilobytes(),
    unit: 'kB',
    atMost: 130,
  });
  const start = () => Number(execFileSync(process.execPath, ['--input-type=module', '-e', FIRST_PATH], { cwd: ROOT }));
  const add = (name, value) => report({ name, value, unit: 'ms' });
  add('From import to the first path, in a new process', quantile(Array.from({ length: RUNS }, start), 0.5));

  const rows = ledges(512, 128);
  const level = Level.fromAscii(rows, { legend });
  add(
    'Level.fromAscii, 512×128',
    time(() => Level.fromAscii(rows, { legend })),
  );
  add(
    'New world and addGraph, 512×128',
    time(() => open(level).world.dispose()),
  );
  for (const { name, path, options } of realLevels) add(`loadLevel, ${name}`, await timeLoading(path, options));
}
