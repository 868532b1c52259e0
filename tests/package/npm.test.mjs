// The package as a user gets it: from a tarball and from a git URL, in a project of their own.
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/lib/run.mjs';
import { sourceFiles } from '../../scripts/lib/sources.mjs';
import { gzippedKilobytes } from '../support/download-size.mjs';
import { project } from './scratch.mjs';

const FIND_PATH = `
  const world = new World();
  const graph = world.addGraph(Level.fromAscii('......\\n......\\n##..##'));
  const path = graph.findPath(world.addProfile({ jumpHeight: 2 }), { x: 0.5, y: 2 }, { x: 5.5, y: 2 });
  console.log(path.status, path.links.some((link) => link.type === 'jump'));`;

const TYPED = `
  import { World, Level, type PathStatus } from 'ledgenav';
  ${FIND_PATH}
  export const status: PathStatus = path.status;
  export const disposable: Disposable = world;
  // @ts-expect-error: there is no such option.
  world.addProfile({ jumpHieght: 2 });
  // @ts-expect-error: there is no such event.
  graph.on('bake', () => {});`;

const FILES = {
  'package.json': '{ "private": true }',
  'main.mjs': `import { World, Level } from 'ledgenav';${FIND_PATH}`,
  'main.cjs': `const { World, Level } = require('ledgenav');${FIND_PATH}`,
  'main.mts': TYPED,
  'main.cts': TYPED,
  'level.txt': 'S.G\n###',
};
/** A little above the present size. `docs/development.md` says what to do when it is reached. */
const MOST_KILOBYTES = 236;
const INSTALL = ['install', '--no-audit', '--no-fund', '--prefer-offline'];

const app = project('from-tarball', FILES);
const installed = join(app.folder, 'node_modules/ledgenav');
before(() => {
  app.run('npm', 'pack', root, '--silent');
  const tarball = readdirSync(app.folder).find((file) => file.endsWith('.tgz'));
  app.run('npm', ...INSTALL, `./${tarball}`);
});

test('from a tarball, both module formats find a path, with no other package', () => {
  assert.equal(app.run('node', 'main.mjs'), 'found true');
  assert.equal(app.run('node', 'main.cjs'), 'found true');
  assert.deepEqual(
    readdirSync(join(app.folder, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['ledgenav'],
  );
});

test('the command is installed, with the viewer that it serves', () => {
  assert.match(app.run('npm', 'exec', '--offline', '--', 'ledgenav', 'check', 'level.txt'), /^ok .*1 of 1 goal/);
  assert.ok(readdirSync(join(installed, 'dist/viewer')).includes('main.js'));
});

test('every entry loads in both formats, with the same names', () => {
  const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  for (const entry of Object.keys(exports).filter((name) => exports[name].import)) {
    const name = `ledgenav${entry.slice(1)}`;
    const required = app.run('node', '-p', `Object.keys(require('${name}')).sort().join()`);
    assert.equal(app.run('node', '-e', `import('${name}').then((m) => console.log(Object.keys(m).join()))`), required);
    assert.notEqual(required, '');
  }
});

test('each format holds the WebAssembly once', () => {
  const wasm = /'(.{80})/.exec(readFileSync(join(root, 'wasm/generated/binary.ts'), 'utf8'))[1];
  for (const format of ['esm', 'cjs']) {
    const folder = join(installed, 'dist', format);
    const scripts = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.js'));
    const holdsWasm = (file) => readFileSync(join(folder, file), 'utf8').replaceAll('\\\n', '').includes(wasm);
    assert.equal(scripts.filter(holdsWasm).length, 1);
  }
});

test('the main entry stays within its download size', async () => {
  const size = await gzippedKilobytes(app.folder);
  assert.ok(size <= MOST_KILOBYTES, `${size} kB gzipped is over ${MOST_KILOBYTES}`);
});

test('the types hold under node16 and bundler resolution', () => {
  const tsc = [join(root, 'node_modules/.bin/tsc'), '--noEmit', '--strict', '--target', 'es2022'];
  assert.equal(app.run('node', ...tsc, '--module', 'node16', 'main.mts', 'main.cts'), '');
  assert.equal(app.run('node', ...tsc, '--module', 'esnext', '--moduleResolution', 'bundler', 'main.mts'), '');
});

test('it bundles for a browser with no settings', async () => {
  const options = { absWorkingDir: app.folder, entryPoints: ['main.mjs'], bundle: true, outfile: 'bundle.cjs' };
  assert.deepEqual((await build(options)).warnings, []);
  assert.equal(app.run('node', 'bundle.cjs'), 'found true');
});

test('from a git URL, it builds itself and finds a path', () => {
  const repository = project('repository');
  for (const file of sourceFiles()) cpSync(join(root, file), join(repository.folder, file));
  repository.run('git', 'init', '--quiet');
  repository.run('git', 'add', '.');
  repository.run('git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '-m', 'Test');
  const { run } = project('from-git', FILES);
  run('npm', ...INSTALL, `git+${pathToFileURL(repository.folder)}`);
  assert.equal(run('node', 'main.mjs'), 'found true');
});
