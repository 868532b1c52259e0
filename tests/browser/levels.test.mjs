// The level readers in a page: by URL, and from files that a user picks.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { launch } from './harness.mjs';

const data = gzipSync(Uint32Array.of(1, 2, 1)).toString('base64');
const files = {
  'maps/cave.tmx': `<map width="3" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/rock.tsx"/>
    <layer name="Ground" width="3" height="1"><data encoding="base64" compression="gzip">${data}</data></layer></map>`,
  'art/rock.tsx': `<tileset tilewidth="16" tileheight="16">
    <tile id="1"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile></tileset>`,
  'page.html': '<input type="file" multiple>',
};

let session;
let page;
before(async () => {
  session = await launch();
  page = await session.open('package.json');
  for (const [path, body] of Object.entries(files)) {
    await page.route(`**/game/${path}`, (route) => route.fulfill({ body, contentType: 'text/html' }));
  }
  await page.goto(`${session.url}game/page.html`);
});
after(() => session.close());

/** Runs in the page. With no URL it loads the picked files. */
async function loadCells(url) {
  const { loadLevel } = await import('/dist/esm/levels.js');
  const source = url ?? globalThis.document.querySelector('input').files;
  return loadLevel(source).then(
    (level) => [...level.cells],
    (error) => error.message,
  );
}

const pick = (...paths) =>
  page.setInputFiles(
    'input',
    paths.map((path) => ({ name: path.split('/')[1], mimeType: 'text/xml', buffer: Buffer.from(files[path]) })),
  );

test('a map is fetched relative to the page, and its tileset relative to the map', async () => {
  assert.deepEqual(await page.evaluate(loadCells, 'maps/cave.tmx'), [1, 3, 1]);
  assert.match(await page.evaluate(loadCells, 'maps/none.tmx'), /none\.tmx.*404/);
});

test('picked files are read together, and a tileset that was not picked is named', async () => {
  await pick('art/rock.tsx', 'maps/cave.tmx');
  assert.deepEqual(await page.evaluate(loadCells), [1, 3, 1]);
  await pick('maps/cave.tmx');
  assert.match(await page.evaluate(loadCells), /tileset "\.\.\/art\/rock\.tsx" is missing/);
});
