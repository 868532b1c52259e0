// Momentum, moves and springs, set by hand in the viewer.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launch, screenshot } from './harness.mjs';
import { ViewerDriver } from './viewer-driver.mjs';

const CLIFF = [...Array(3).fill('.'), ...Array(5).fill('..........######'), '..S.......######', '#'.repeat(16)].join(
  '\n',
);

let site, viewer;
before(async () => {
  site = await launch('dist/viewer');
  viewer = await ViewerDriver.open(site, '', { viewport: { width: 1280, height: 1000 } });
  await viewer.drop(['cliff.txt', CLIFF]);
  await viewer.untilTitle('cliff.txt');
  await viewer.press('Ask why');
  await viewer.clickCell(2, 8);
  await viewer.clickCell(13, 2);
});
after(() => site.close());

const reason = () => viewer.read(({ viewer }) => viewer.inquiries.why.answer.explanation.reason);
const options = () => viewer.read(({ viewer }) => viewer.profile.profile.options);

test('the Why panel offers the moves that would do, and applies one', async () => {
  assert.equal(await reason(), 'tooHigh');
  await screenshot(viewer.page, 'viewer-move-fixes');
  for (const label of ['Air jumps: 1', 'Wall jump: on']) {
    await viewer.press(label);
    assert.equal(await reason(), 'none');
    await viewer.press('Undo');
  }
});

test('a spring is painted with its height', async () => {
  await viewer.press('Paint', 'Brush', 'Spring');
  for (const [height, expected] of [
    ['4', 'tooHigh'],
    ['6.5', 'none'],
  ]) {
    await viewer.type('Spring height', height);
    await viewer.clickCell(8, 8);
    assert.equal(await reason(), expected);
  }
});

test('each move, and momentum, has its field in the Profile panel', async () => {
  await viewer.press('Profile tab', 'Momentum and moves', '##Dash', '##Wall jump');
  await viewer.type('Air jumps', '1');
  await viewer.type('Coyote time', '0.1');
  assert.deepEqual(await options(), { dash: true, wallJump: true, airJumps: 1, coyoteTime: 0.1 });

  await viewer.type('Acceleration', '20');
  assert.match(await viewer.error(), /wallJump needs full control in the air/);
  await viewer.drag(await viewer.widget('Air acceleration', 0.99), await viewer.widget('Air acceleration', 1.2));
  await viewer.type('Acceleration', '20');
  const { acceleration, airAcceleration } = await options();
  assert.deepEqual([acceleration, airAcceleration], [20, null]);
  assert.ok(await viewer.page.locator('#notice').isHidden());
  await screenshot(viewer.page, 'viewer-moves');
});
