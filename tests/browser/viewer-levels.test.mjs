// Other people's levels, dropped on the viewer: an agent crosses each.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { launch, screenshot } from './harness.mjs';
import { ViewerDriver } from './viewer-driver.mjs';

const LEVELS = join(root, '../shared/levels');
const arcade = (name) => join(LEVELS, 'pythonarcade-arcade/arcade/resources/assets/tiled_maps', name);
const PHASER = join(LEVELS, 'mikewesthad-phaser-3-tilemap-blog-posts/examples/post-2/assets/tilemaps/platformer.json');

describe('real levels in the viewer', { skip: !existsSync(LEVELS) && 'there is no ../shared/levels' }, () => {
  let site, viewer;
  before(async () => {
    site = await launch('dist/viewer');
    viewer = await ViewerDriver.open(site);
    await viewer.press('Speed', '4x');
  });
  after(() => site.close());

  const bakedOnSimd = () => viewer.read(({ viewer }) => viewer.graphAt().stats.simd);

  test('an agent crosses the map with ladders, whose tilesets are dropped after it', async () => {
    await viewer.drop(arcade('map_with_ladders.json'));
    assert.match(await viewer.error(), /grass\.json/);
    await viewer.drop(...['grass.json', 'dirt.json', 'items.json', 'more_tiles.json'].map(arcade));
    await viewer.untilTitle('map_with_ladders.json');
    assert.ok(await bakedOnSimd());
    const start = await viewer.read(({ viewer }) => viewer.graphAt().cellAt(viewer.selected.position));
    await viewer.drag(await viewer.cell(start.col, start.row), await viewer.cell(0, 15));
    await viewer.press('Show tab', 'All');
    await viewer.clickCell(17, 1);
    // Without the level's moving platform, the default body falls short; the Why panel offers a body that does not.
    assert.equal((await viewer.untilArrived()).status, 'unreachable');
    await viewer.press('Apply it to the profile');
    await viewer.clickCell(17, 1);
    assert.deepEqual(await viewer.untilArrived(), { status: 'arrived', col: 17, row: 1 });
    await viewer.press('-1 s', '-1 s', 'Layers tab');
    await screenshot(viewer.page, 'viewer-map-with-ladders');
  });

  test("an agent crosses the Phaser level over painted floors, as that game's player does", async () => {
    await viewer.drop(PHASER);
    await viewer.untilTitle('platformer.json');
    assert.ok(await bakedOnSimd());
    await viewer.clickCell(35, 6);
    assert.equal((await viewer.untilArrived()).status, 'unreachable');
    await viewer.press('Paint');
    await viewer.drag(await viewer.cell(10, 10), await viewer.cell(18, 10));
    await viewer.drag(await viewer.cell(27, 10), await viewer.cell(31, 10));
    await viewer.press('Send');
    await viewer.clickCell(35, 6);
    assert.deepEqual(await viewer.untilArrived(), { status: 'arrived', col: 35, row: 6 });
    await viewer.press('-1 s', '-1 s', '-1 s', '-1 s');
    await screenshot(viewer.page, 'viewer-phaser-platformer');
  });

  test("a layer's rule can be changed, and exported as the config", async () => {
    const hazards = () => viewer.read(({ viewer }) => viewer.graphAt().toLevel().flags.filter(Boolean).length);
    assert.ok((await hazards()) > 0);
    await viewer.press('Layers tab', 'x##hazard 0');
    await viewer.until(({ viewer }) => !viewer.graphAt().toLevel().flags.some(Boolean));
    const { name, content } = await viewer.download('Export the config');
    const { rules } = JSON.parse(content);
    assert.deepEqual(
      [name, rules.solid, rules.hazard],
      ['ledgenav.config.json', [{ layer: 'Ground', property: 'collides' }], []],
    );
    assert.deepEqual(viewer.page.errors, []);
  });
});
