// The viewer, worked with the mouse and the keyboard. Screenshots of its panels go to build/screenshots.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Level, World } from 'ledgenav';
import { fromShareLink, sceneFromLevel, writeShareLink } from 'ledgenav/share';
import { root } from '../../scripts/lib/run.mjs';
import { launch, screenshot } from './harness.mjs';
import { ViewerDriver } from './viewer-driver.mjs';

const YARD = [...Array(7).fill('.'.repeat(20)), '..S'.padEnd(20, '.'), '#'.repeat(20)].join('\r\n');

let site, viewer;
before(async () => {
  site = await launch('dist/viewer');
  viewer = await ViewerDriver.open(site);
});
after(() => site.close());

const kindAt = (driver, col, row) =>
  driver.read(
    ({ viewer }, at) =>
      viewer
        .graphAt()
        .toLevel()
        .kindAt(...at),
    [col, row],
  );
const lookOf = (driver) => driver.read(({ viewer }) => viewer.toScene().view);

async function inFreshBrowser(address, use, options) {
  const driver = new ViewerDriver(await site.open('blank', options));
  const requests = [];
  driver.page.errors.length = 0;
  driver.page.on('request', (request) => requests.push(request.url()));
  await driver.page.goto(address);
  await driver.ready();
  await use(driver, requests);
  assert.deepEqual(driver.page.errors, []);
  await driver.page.close();
}

test('drop a level, send an agent, edit, ask why, rewind, share, and open the link elsewhere', async () => {
  await viewer.drop(['yard.txt', YARD]);
  await viewer.untilTitle('yard.txt');
  await viewer.clickCell(6, 7);
  assert.deepEqual(await viewer.untilArrived(), { status: 'arrived', col: 6, row: 7 });

  await viewer.press('Paint', 'Box');
  await viewer.drag(await viewer.cell(10, 3), await viewer.cell(11, 7));
  await viewer.page.keyboard.press('Control+z');
  await viewer.settle();
  assert.equal(await kindAt(viewer, 11, 3), 'empty');
  await viewer.press('Redo');
  assert.equal(await kindAt(viewer, 11, 3), 'solid');

  await viewer.press('Ask why');
  await viewer.clickCell(6, 7);
  await viewer.clickCell(16, 7);
  const reason = () => viewer.read(({ viewer }) => viewer.inquiries.why.answer.explanation.reason);
  assert.equal(await reason(), 'tooHigh');
  await screenshot(viewer.page, 'viewer-why');
  await viewer.press('Profile tab');
  await viewer.type('Jump height', '5.25');
  assert.equal(await viewer.read(({ viewer }) => viewer.profile.profile.options.jumpHeight), 5.25);
  assert.equal(await reason(), 'none');

  await viewer.press('Send');
  await viewer.clickCell(16, 7);
  await viewer.untilArrived();
  await viewer.press('Pause');
  const end = await viewer.moment();
  await viewer.press('-1 s', '-1');
  await viewer.page.mouse.move(...(await viewer.cell(8, 2)));
  await viewer.page.mouse.wheel(0, -200);
  const moment = await viewer.moment();
  assert.equal(moment.step, end.step - 61);
  assert.notEqual(moment.hash, end.hash);

  const link = await viewer.link();
  assert.equal((await fromShareLink(link)).stateHash(), moment.hash);
  const look = await lookOf(viewer);
  assert.ok(look.camera.zoom > 0);
  await inFreshBrowser(link, async (other, requests) => {
    assert.deepEqual([await other.moment(), await lookOf(other)], [moment, look]);
    await other.press('>|');
    assert.deepEqual(await other.moment(), end);
    assert.deepEqual(requests, [site.url, `${site.url}main.js`]);
  });
});

test('work survives a reload, and a saved page opens from disk', async () => {
  const moment = await viewer.moment();
  await viewer.page.reload();
  await viewer.ready();
  assert.deepEqual(await viewer.moment(), moment);

  await viewer.press('Share tab');
  await screenshot(viewer.page, 'viewer-share');
  const { name, content } = await viewer.download('Save as a page');
  mkdirSync(join(root, 'build'), { recursive: true });
  writeFileSync(join(root, 'build', name), content);
  await inFreshBrowser(pathToFileURL(join(root, 'build', name)).href, async (other, requests) => {
    assert.deepEqual(await other.moment(), moment);
    assert.deepEqual(
      requests.filter((url) => !/^(file|data):/.test(url)),
      [],
    );
  });
});

test('a file or a link that is wrong gets a message, and the scene stays', async () => {
  const moment = await viewer.moment();
  const level = Level.fromAscii(YARD);
  const failures = [
    [() => viewer.drop(['broken.tmj', '{"layers": [']), /broken\.tmj/],
    [() => viewer.drop(['old.nav', 'not baked data']), /old\.nav/],
    [() => viewer.page.goto(writeShareLink(sceneFromLevel(level), { base: site.url }).slice(0, -9)), /cut short/],
    [
      () =>
        viewer.page.goto(writeShareLink(sceneFromLevel(level, { profiles: { a: { width: -1 } } }), { base: site.url })),
      /width/,
    ],
  ];
  for (const [attempt, message] of failures) {
    await attempt();
    await viewer.page.locator('#notice[role=alert] p', { hasText: message }).waitFor();
    await viewer.settle();
    assert.deepEqual(await viewer.moment(), moment);
  }
});

test('names stay text', async () => {
  const name = '<img src=x onerror=alert(1)> %s%n ###';
  const level = Level.fromAscii(YARD).with({ markers: [{ name, position: { x: 9, y: 8 } }] });
  const scene = {
    ...sceneFromLevel(level, { profiles: { [name]: {} } }),
    title: name,
    about: name,
    view: { overlays: { markers: true } },
  };
  await viewer.page.goto(writeShareLink(scene, { base: site.url }));
  await viewer.untilTitle(name);
  await viewer.press('Why tab');
  assert.equal(await viewer.page.locator('#notice p').textContent(), name);
  assert.equal(await viewer.page.locator('img').count(), 0);
  await screenshot(viewer.page, 'viewer-names');
});

test('baked data opens with its level, by the picker', async () => {
  const world = new World();
  const graph = world.addGraph(Level.fromAscii(YARD));
  world.addProfile({ runSpeed: 9 });
  const [chooser] = await Promise.all([viewer.page.waitForEvent('filechooser'), viewer.press('Open')]);
  const files = { 'court.txt': YARD, 'court.nav': graph.saveBaked() };
  await chooser.setFiles(
    Object.entries(files).map(([name, content]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) })),
  );
  await viewer.untilTitle('court.txt');
  assert.ok(await viewer.read(({ viewer }) => viewer.graphAt().isUsingBakedData));
});

test('a search is stepped one expansion at a time', async () => {
  await viewer.press('Search');
  await viewer.clickCell(4, 7);
  await viewer.clickCell(17, 7);
  await viewer.press('Expand', 'Expand');
  const search = () =>
    viewer.read(({ viewer }) => [
      viewer.inquiries.search.answer.closed.length,
      viewer.inquiries.search.answer.path?.status,
    ]);
  assert.deepEqual(await search(), [3, undefined]);
  await screenshot(viewer.page, 'viewer-search');
  await viewer.press('Finish');
  assert.equal((await search())[1], 'found');
});

test('actors, patrol points, platforms, links and zones are placed by clicks', async () => {
  const clicks = {
    Flyer: [[5, 2]],
    Platform: [
      [8, 4],
      [12, 4],
    ],
    Link: [
      [0, 7],
      [19, 7],
    ],
    Player: [[7, 7]],
    Enemy: [[15, 7]],
    Patrol: [[18, 7]],
    Zone: [
      [12, 6],
      [13, 7],
    ],
  };
  await viewer.press('Pause');
  for (const [tool, cells] of Object.entries(clicks)) {
    await viewer.press(tool);
    for (const cell of cells) await viewer.clickCell(...cell);
  }
  await viewer.press('Erase');
  await viewer.clickCell(2, 7);
  const placed = await viewer.read(({ viewer }) => [
    viewer.actors.map(({ id }) => id),
    viewer.session.world.enemies[0].patrolPoints,
  ]);
  assert.deepEqual(placed, [
    ['flyer 1', 'player 1', 'chaser 1', 'platform 1', 'link 1', 'zone 1'],
    [{ x: 18.5, y: 8 }],
  ]);
});

test('the keyboard plays a character whom the four enemies hunt, and a link replays it', async () => {
  await viewer.press('Hunted', 'Actors tab');
  await viewer.page.keyboard.down('ArrowRight');
  await viewer.until(({ viewer }) => viewer.selected.position.x > 12);
  await viewer.page.keyboard.press('Space');
  await viewer.until(({ viewer }) => viewer.selected.position.x > 30);
  await viewer.page.keyboard.up('ArrowRight');
  await viewer.until(
    ({ viewer }) => viewer.events.hitCount > 0 && viewer.session.world.enemies.every(({ state }) => state !== 'patrol'),
  );
  await viewer.page.keyboard.press('p');
  await viewer.press('Actor', 'shooter');
  await screenshot(viewer.page, 'viewer-hunted');
  const { hash } = await viewer.moment();
  assert.equal((await fromShareLink(await viewer.link())).stateHash(), hash);
});

test('earlier work can be opened again', async () => {
  await viewer.press('Your work (2)###work');
  const { key } = await viewer.page.evaluate(() =>
    JSON.parse(localStorage['ledgenav.slots']).find(({ title }) => title === 'yard.txt'),
  );
  await viewer.press(`yard.txt##${key}`);
  await viewer.untilTitle('yard.txt');
  assert.equal(await kindAt(viewer, 11, 3), 'solid');
});

test('a scene at rest draws no frames, and nothing was logged', async () => {
  await viewer.press('New level');
  await viewer.until(({ loop }) => loop.isIdle);
  assert.deepEqual(viewer.page.errors, []);
});

test('on a phone, the picture is sharp taps work, and a pinch zooms', async () => {
  const phone = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const address = writeShareLink(sceneFromLevel(Level.fromAscii(YARD)), { base: site.url });
  const use = async (other) => {
    const tap = async (at) => {
      await other.page.touchscreen.tap(...at);
      await other.settle();
    };
    await tap(await other.cell(9, 7));
    assert.deepEqual(await other.untilArrived(), { status: 'arrived', col: 9, row: 7 });
    await tap(await other.widget('Paint'));
    await tap(await other.cell(14, 5));
    assert.equal(await kindAt(other, 14, 5), 'solid');
    assert.deepEqual(
      await other.page.locator('canvas').evaluateAll((all) => all.map(({ width }) => width)),
      [780, 780, 780],
    );
    await screenshot(other.page, 'viewer-phone');

    const zoom = () => other.read(({ viewer }) => viewer.camera.zoom);
    const before = await zoom();
    const fingers = await other.page.context().newCDPSession(other.page);
    for (const [type, gap] of [['touchStart', 30], ['touchMove', 45], ['touchMove', 60], ['touchEnd']]) {
      const touchPoints = gap ? [-gap, gap].map((offset, id) => ({ x: 195 + offset, y: 250, id })) : [];
      await fingers.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await other.settle();
    assert.ok(Math.abs((await zoom()) / before - 2) < 0.05);
  };
  await inFreshBrowser(address, use, phone);
});
