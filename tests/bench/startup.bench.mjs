import { capture, root } from '../../scripts/lib/run.mjs';
import { gzippedKilobytes } from '../support/download-size.mjs';
import { FIRST_PATH, STARTS, timeFirstPath } from './lib/first-path.mjs';
import { quantile } from './lib/tools.mjs';

export const nodeOnly = true;

export default async function ({ report }) {
  report({
    name: 'Main entry with its WASM, minified and gzipped',
    value: await gzippedKilobytes(root),
    unit: 'kB',
    atMost: 130,
  });
  const program = `console.log(String(await (${timeFirstPath})('ledgenav')))`;
  const start = () => Number(capture(process.execPath, ['--input-type=module', '-e', program]));
  report({ name: FIRST_PATH, value: quantile(Array.from({ length: STARTS }, start), 0.5), unit: 'ms' });
}
