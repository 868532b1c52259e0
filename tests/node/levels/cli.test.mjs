import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { version, World } from 'ledgenav';
import { loadConfig, loadLevel } from 'ledgenav/levels';
import { objectLayer, tiledMap, tileLayer } from '../../support/level-files.mjs';
import { picture, scratchFolder } from './support.mjs';

const cli = join(import.meta.dirname, '../../../dist/esm/cli.js');
const things = [
  { name: 'spawn', x: 8, y: 48, point: true },
  { name: 'exit', x: 56, y: 16, point: true },
];
const files = {
  'good.txt': 'S..G\n####\n',
  'walled.txt': '#####\nS.#.G\n#####\n',
  'game/maps/cliff.tmj': tiledMap([
    tileLayer('a', '.... ...1 ...1 1111'),
    tileLayer('b', '1... .... .... ....'),
    objectLayer('Things', things),
  ]),
  'game/ledgenav.config.json': {
    rules: { solid: { layer: 'a' } },
    world: { timeStep: 0.02 },
    profiles: { slug: { jumpHeight: 0 }, player: { jumpHeight: 40 } },
  },
};

function runner(t) {
  const folder = scratchFolder(t, files);
  const run = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: folder, encoding: 'utf8' });
  return { folder, run, json: (...args) => JSON.parse(run(...args, '--json').stdout) };
}

test('help and the version succeed, and a wrong command line is exit code 2', (t) => {
  const { run, json } = runner(t);
  assert.match(run('--help').stdout, /inspect[^]*path[^]*bake[^]*view[^]*check/);
  assert.match(run('check', '-h').stdout, /--svg <path>/);
  assert.equal(run('--version').stdout.trim(), version());
  const cases = [
    [[], /Usage/],
    [['chek'], /"chek" is not one of/],
    [['check'], /name a level file/],
    [['check', 'good.txt', '--svgs'], /--svgs/],
    [['path', 'good.txt', '-p', 'ogre'], /no profile "ogre"/],
    [['path', 'good.txt', '--set', 'runSped=3'], /runSpeed/],
  ];
  for (const [args, pattern] of cases) {
    const { status, stderr } = run(...args);
    assert.equal(status, 2);
    assert.match(stderr, pattern);
  }
  assert.equal(json('check').error.code, 'usage');
});

test('inspect uses the nearest config, and shows the layers when there is none', (t) => {
  const { folder, run, json } = runner(t);
  const [{ cells, layers, profiles, config }] = json('inspect', 'game/maps/cliff.tmj').results;
  assert.deepEqual([cells.solid, layers.length, Object.keys(profiles)], [6, 3, ['slug', 'player']]);
  assert.ok(config.endsWith('ledgenav.config.json'));
  writeFileSync(join(folder, 'loose.tmj'), JSON.stringify(files['game/maps/cliff.tmj']));
  assert.match(run('inspect', 'loose.tmj').stderr, /"a": 6 tiles[^]*\{"rules":/);
  assert.match(run('inspect', 'loose.tmj', '--solid', 'b', '--map').stdout, /#\.\.\.\n +\.\.\.\./);
});

test('path gives the links, and exit code 1 when there is no way', (t) => {
  const { run, json } = runner(t);
  const [{ status, profile, links }] = json('path', 'game/maps/cliff.tmj').results;
  assert.deepEqual([status, profile, links.some(({ type }) => type === 'jump')], ['found', 'player', true]);
  assert.equal(run('path', 'game/maps/cliff.tmj', '-p', 'slug').status, 1);
  assert.equal(json('path', 'game/maps/cliff.tmj', '--set', 'jumpHeight=20').results[0].why.reason, 'tooHigh');
  assert.match(
    run('path', 'good.txt', '--from', 'G', '--to', '1.5,1').stdout,
    /found in 0\.33 s[^]*walk to \(1\.5, 1\)/,
  );
});

test('bake writes what the API loads under the same config, and never over a level', async (t) => {
  const { folder, run } = runner(t);
  assert.equal(run('bake', 'game/maps/cliff.tmj').status, 0);
  assert.deepEqual(readdirSync(join(folder, 'game/maps')), ['cliff.tmj', 'cliff.tmj.nav']);
  const config = await loadConfig(join(folder, 'game/ledgenav.config.json'));
  const world = new World(config.world);
  t.after(() => world.dispose());
  const graph = world.addGraph(await loadLevel(join(folder, 'game/maps/cliff.tmj'), { config }));
  for (const profile of Object.values(config.profiles)) world.addProfile(profile);
  assert.equal(graph.loadBaked(readFileSync(join(folder, 'game/maps/cliff.tmj.nav'))), true);

  for (const out of ['./good.txt', 'game/maps/cliff.tmj', 'game', 'good.txt/a.nav'])
    assert.equal(run('bake', 'good.txt', '-o', out).status, 2);
  assert.equal(readFileSync(join(folder, 'good.txt'), 'utf8'), files['good.txt']);
});

test('check goes through every file and exits with the worst result', (t) => {
  const { folder, run, json } = runner(t);
  assert.equal(run('check', 'good.txt', 'game/maps/cliff.tmj').status, 0);
  const failed = run('check', 'walled.txt', 'good.txt', '--set', 'height=0.8', '--svg', 'out');
  assert.equal(failed.status, 1);
  assert.match(failed.stdout, /FAIL walled.txt[^]*"G" \(4.5, 2\) cannot be reached[^]*Why not G: [^]*ok +good.txt/);
  assert.deepEqual(readdirSync(join(folder, 'out')), ['good.txt.svg', 'walled.txt.svg']);
  const { ok, results } = json('check', 'none.tmx', 'good.txt');
  assert.deepEqual([ok, results[0].error.code, results[1].goals[0].reachable], [false, 'fileNotFound', true]);
  assert.equal(run('check', 'none.tmx', 'walled.txt').status, 2);
});

const hasViewer = existsSync(new URL('../../../dist/viewer/index.html', import.meta.url));

test(
  'view serves the viewer and the level as it is now, and nothing else',
  { skip: !hasViewer && 'the viewer is not built' },
  async (t) => {
    const { folder } = runner(t);
    const child = spawn(process.execPath, [cli, 'view', 'good.txt', '--json'], { cwd: folder });
    t.after(() => child.kill());
    const url = new URL(JSON.parse((await once(child.stdout, 'data'))[0]).url);
    assert.equal(url.hostname, '127.0.0.1');
    assert.match(await (await fetch(url)).text(), /<title>ledgenav viewer/);
    const levelUrl = new URL(url.searchParams.get('level'), url);
    assert.equal(picture(await loadLevel(levelUrl)), '.... ####');
    writeFileSync(join(folder, 'good.txt'), '=#');
    assert.equal(picture(await loadLevel(levelUrl)), '=#');

    const statusOf = async (path, host = url.host) => {
      const [response] = await once(get({ host: url.hostname, port: url.port, path, headers: { host } }), 'response');
      return response.resume().statusCode;
    };
    assert.deepEqual(
      [await statusOf('/good.txt'), await statusOf('/../../package.json'), await statusOf('/', 'other.invalid')],
      [404, 404, 403],
    );
  },
);

test('check asks for a missing goal, and tells goals of one name apart', (t) => {
  const { folder, run } = runner(t);
  writeFileSync(join(folder, 'drop.txt'), `S..\n${'#..\n'.repeat(6)}###\n`);
  writeFileSync(join(folder, 'two.txt'), '#######\n..#....\nS.#.G.G\n#######\n');
  assert.match(run('check', 'drop.txt').stdout, /0 traps[^]*--goal.*--no-goals/);
  assert.match(run('check', 'drop.txt', '--no-goals').stdout, /1 trap/);
  assert.match(run('check', 'two.txt').stdout, /Why not G \(4.5, 3\)[^]*Why not G \(6.5, 3\)/);
});

test('path tells of an end that snapped far, and inspect describes baked data', (t) => {
  const { run } = runner(t);
  assert.match(run('path', 'game/maps/cliff.tmj', '--from', '1,0').stdout, /--from \(1, 0\) was moved[^]*not cells/);
  assert.doesNotMatch(run('path', 'good.txt').stdout, /Note/);
  run('bake', 'good.txt', '--set', 'runSpeed=9');
  assert.match(run('inspect', 'good.txt.nav').stdout, /baked data.* 4 by 2 cells\n +4 nodes.*\n.*\n +runSpeed 9\n/);
});
