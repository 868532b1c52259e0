import { build } from 'esbuild';
import { gzipSync } from 'node:zlib';
import { capture, root } from '../../scripts/lib/run.mjs';
import { FIRST_PATH, STARTS, timeFirstPath } from './lib/first-path.mjs';
import { quantile } from './lib/tools.mjs';

export const nodeOnly = true;

async function gzippedKilobytes() {
  const stdin = { contents: "export * from 'ledgenav';", resolveDir: root };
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

export default async function ({ report }) {
  report({
    name: 'Main entry with its WASM, minified and gzipped',
    value: await gzippedKilobytes(),
    unit: 'kB',
    atMost: 130,
  });
  const program = `console.log(String(await (${timeFirstPath})('ledgenav')))`;
  const start = () => Number(capture(process.execPath, ['--input-type=module', '-e', program]));
  report({ name: FIRST_PATH, value: quantile(Array.from({ length: STARTS }, start), 0.5), unit: 'ms' });
}
