// npm test [-- core node browser package] [-- --dev] [-- --filter 'Bake*']
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findChromium, installChromium } from './lib/chromium.mjs';
import { build, configureNative } from './lib/cmake.mjs';
import { buildProject } from './lib/project.mjs';
import { attempt, fail, filesUnder } from './lib/run.mjs';

const SUITES = ['core', 'node', 'browser', 'package'];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { dev: { type: 'boolean' }, filter: { type: 'string', default: '*' } },
});
const suites = positionals.length > 0 ? positionals : SUITES;
const unknown = suites.find((suite) => !SUITES.includes(suite));
if (unknown) fail(`There is no suite "${unknown}". The suites are ${SUITES.join(', ')}.`);

function testCore() {
  const tree = configureNative();
  build(tree);
  const args = ['--gtest_brief=1', `--gtest_filter=${values.filter}`];
  return attempt(join(tree.folder, 'tests/core/ledgenav_tests'), args, { env: tree.env });
}

function testScripts(suite) {
  if (suite === 'browser' && !findChromium()) installChromium();
  const files = filesUnder(`tests/${suite}`, /\.test\.mjs$/);
  return files.length === 0 || attempt(process.execPath, ['--test', '--test-reporter=spec', ...files]);
}

if (suites.some((suite) => suite !== 'core')) await buildProject({ dev: values.dev });
const failed = suites.filter((suite) => !(suite === 'core' ? testCore() : testScripts(suite)));
if (failed.length > 0) fail(`Failed: ${failed.join(', ')}`);
