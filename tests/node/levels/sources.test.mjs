import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { listLayers, loadConfig, loadLevel } from 'ledgenav/levels';
import { properties, tiledMap, tileLayer } from '../../support/level-files.mjs';
import { failure, picture, scratchFolder } from './support.mjs';

const tileset = {
  name: 'rock',
  tilewidth: 16,
  tileheight: 16,
  tiles: [{ id: 0, properties: properties({ collides: true }) }],
};
const mapUsing = (source) => tiledMap([tileLayer('A', '12')], { tilesets: [{ firstgid: 1, source }] });
const map = mapUsing('..\\art #1\\rock.tsj');
const files = { 'maps/cave.tmj': map, 'art #1/rock.tsj': tileset };
const asFile = (name, content) => new File([JSON.stringify(content)], name);
const pictureOf = async (...args) => picture(await loadLevel(...args));

test('a level is read from a path, a file URL, text, bytes or an object', async (t) => {
  const base = join(scratchFolder(t, files), 'maps/cave.tmj');
  for (const source of [base, relative('.', base), pathToFileURL(base), pathToFileURL(base).href])
    assert.equal(await pictureOf(source), '#.');
  const bytes = new TextEncoder().encode(JSON.stringify(map));
  for (const source of [JSON.stringify(map), bytes, bytes.buffer, new Blob([bytes]), new Response(bytes), map]) {
    assert.equal(await pictureOf(source, { base }), '#.');
  }
  assert.equal(await pictureOf(map, { files: { 'rock.tsj': tileset } }), '#.');
});

test('a level is fetched with its tilesets, from its own server only', async (t) => {
  const served = { ...files, 'maps/far.tmj': mapUsing('//elsewhere.invalid/rock.tsj') };
  const asked = [];
  const server = createServer((request, response) => {
    const content = served[decodeURIComponent(request.url.slice(1).split('?')[0])];
    asked.push(request.url);
    response.writeHead(content ? 200 : 404).end(JSON.stringify(content));
  }).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const site = `http://127.0.0.1:${server.address().port}`;
  assert.equal(await pictureOf(`${site}/maps/cave.tmj?v=2`), '#.');
  await assert.rejects(loadLevel(`${site}/maps/far.tmj`), failure('fileNotFound', '404'));
  assert.equal(asked.at(-1), '/elsewhere.invalid/rock.tsj');
});

test('dropped files find each other without their folders, and a config among them is used', async () => {
  const dropped = [
    new File([new Uint8Array([255, 0])], 'rock.png'),
    asFile('Rock.tsj', tileset),
    asFile('cave.json', map),
  ];
  assert.equal(await pictureOf(dropped), '#.');
  assert.equal(await pictureOf([...dropped, asFile('ledgenav.config.json', { rules: { solid: { tiles: 2 } } })]), '.#');
  assert.equal(await pictureOf(new Map(Object.entries({ ...files, 'old/rock.tsj': {} }))), '#.');
  const two = [...dropped, asFile('other.tmj', map)];
  await assert.rejects(loadLevel(two), failure('ambiguousLevel', '"cave.json", "other.tmj"'));
  assert.equal(await pictureOf(two, { file: 'other.tmj' }), '#.');
  await assert.rejects(loadLevel(dropped.slice(0, 2)), failure('fileNotFound', 'no level'));
});

test('a missing or unreadable file is named', async (t) => {
  const folder = scratchFolder(t, {
    'cave.tmj': mapUsing('rock.tsx'),
    'wrong.tmj': mapUsing('cave.tmj'),
    'empty.tmx': '',
  });
  await assert.rejects(loadLevel(join(folder, 'cave.tmj')), failure('fileNotFound', 'cave.tmj', 'tileset "rock.tsx"'));
  await assert.rejects(
    loadLevel([asFile('cave.tmj', mapUsing('rock.tsx'))]),
    failure('fileNotFound', 'tileset "rock.tsx"'),
  );
  await assert.rejects(loadLevel(join(folder, 'wrong.tmj')), failure('invalidLevel', 'expects a tileset'));
  await assert.rejects(loadLevel(join(folder, 'empty.tmx')), failure('invalidLevel', 'empty.tmx', 'empty'));
  await assert.rejects(loadLevel(join(folder, 'none.tmx')), failure('fileNotFound', 'none.tmx'));
  await assert.rejects(loadLevel(folder), failure('fileNotFound', 'not a file'));
  await assert.rejects(loadLevel(Buffer.from('\uFEFF<map/>', 'utf16le')), failure('invalidLevel', 'UTF-8'));
  for (const source of [undefined, 7, '', ['a.tmx']])
    await assert.rejects(loadLevel(source), failure('invalidArgument'));
  await assert.rejects(loadLevel(map, { rule: {} }), failure('unknownOption', 'rules'));
});

test('drawings and the JSON of a level load too', async (t) => {
  const folder = scratchFolder(t, { 'room.txt': '\uFEFFS.\r\n##\r\n', 'bad.txt': '#?' });
  const level = await loadLevel(join(folder, 'room.txt'), { cellSize: 8 });
  assert.deepEqual([picture(level), level.marker('S').position], ['.. ##', { x: 4, y: 8 }]);
  assert.deepEqual(await loadLevel(JSON.stringify(level)), level);
  await assert.rejects(loadLevel(join(folder, 'bad.txt')), failure('invalidLevel', 'bad.txt: line 1, column 2'));
});

test('version 1 of the config supplies options, and its faults name the file', async (t) => {
  const url = new URL('fixtures/config-v1.json', import.meta.url);
  assert.deepEqual(await loadConfig(url), JSON.parse(readFileSync(url, 'utf8')));
  const level = await loadLevel(map, { config: url, files });
  assert.deepEqual([picture(level), level.cellSize.x], ['##', 32]);
  const folder = scratchFolder(t, { 'a.json': { rules: { solid: { laier: 'A' } } }, 'b.json': { version: 2 } });
  await assert.rejects(loadConfig(join(folder, 'a.json')), failure('unknownOption', 'a.json', 'laier'));
  await assert.rejects(loadConfig(join(folder, 'b.json')), failure('invalidArgument', 'b.json', 'version'));
});

test('layers can be listed without any rule', async () => {
  const expected = {
    name: 'A',
    kind: 'tiles',
    visible: true,
    count: 2,
    properties: ['collides'],
    classes: [],
    values: [],
  };
  assert.deepEqual(await listLayers(map, { files }), [expected]);
});

test('the CommonJS entries share one Level', async (t) => {
  const require = createRequire(import.meta.url);
  const level = await require('ledgenav/levels').loadLevel(join(scratchFolder(t, files), 'maps/cave.tmj'));
  assert.ok(level instanceof require('ledgenav').Level);
});
