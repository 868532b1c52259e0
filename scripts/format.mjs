// npm run format [-- --check] [-- files or folders]
import { parseArgs } from 'node:util';
import { attempt, fail } from './lib/run.mjs';
import { isCpp, sourceFiles } from './lib/sources.mjs';
import { installPackages, nativeTools } from './lib/toolchain.mjs';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: 'boolean' } } });
installPackages();
const env = nativeTools();
const files = sourceFiles(positionals);
const format = (tool, flags, chosen) => chosen.length === 0 || attempt(tool, [...flags, ...chosen], { env });

const results = [
  format('clang-format', values.check ? ['--dry-run', '--Werror'] : ['-i'], files.filter(isCpp)),
  format(
    'prettier',
    [values.check ? '--check' : '--write', '--ignore-unknown', '--log-level=warn'],
    files.filter((file) => !isCpp(file)),
  ),
];
if (results.includes(false)) fail(values.check ? 'Run `npm run format`.' : 'Formatting failed.');
