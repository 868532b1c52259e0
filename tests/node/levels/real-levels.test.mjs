// Other people's files against the counts that an independent parser made of them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { listLayers, loadLevel } from 'ledgenav/levels';
import { countCells, manifest, needsRealLevels, picture, realFolder } from './support.mjs';

const load = (entry, options) => loadLevel(join(realFolder, entry.file), options);
const countFilled = (level) => countCells(level, (col, row) => level.kindAt(col, row) !== 'empty');
const realLevels = manifest.filter(({ kind }) => kind === 'level');

function toRule({ layers, prop, gids, cls, values, has_shape: hasShape, not_cls: notClass, minus }) {
  const except = [...(notClass ? [{ class: notClass }] : []), ...(minus ? [toRule(minus)] : [])];
  return { layer: layers, property: prop, tiles: gids, class: cls, value: values, hasShape, except };
}

test('every count of the manifest is matched under its rule', needsRealLevels, async () => {
  for (const entry of manifest.filter(({ rules }) => rules)) {
    const count = async (rule, level) => countFilled(await load(entry, { rules: { solid: toRule(rule) }, level }));
    for (const part of entry.levels ?? [entry]) {
      assert.equal(
        await count(entry.rules.solid, part.level),
        part.expected_solid_cells,
        `${entry.file} ${part.level}`,
      );
    }
    for (const [name, expected] of Object.entries(entry.other_cell_counts ?? {})) {
      if (expected > 0) assert.equal(await count(entry.rules[name]), expected, `${entry.file} ${name}`);
    }
  }
});

test('every layer has as many tiles and objects as the manifest says', needsRealLevels, async () => {
  for (const entry of manifest) {
    for (const { level, layers } of entry.levels ?? [entry]) {
      const found = await listLayers(join(realFolder, entry.file), { level });
      for (const { name, nonempty, objects } of layers.filter((layer) => layer.nonempty ?? layer.objects)) {
        const expected = nonempty ?? Object.values(objects).reduce((sum, count) => sum + count, 0);
        assert.equal(
          found.find((layer) => layer.name.split('/').at(-1) === name).count,
          expected,
          `${entry.file} ${name}`,
        );
      }
    }
  }
});

test('the same cells in different encodings give the same level', needsRealLevels, async () => {
  const pictures = new Map();
  for (const entry of manifest.filter((each) => each.same_cells_group)) {
    const layer = entry.layers.find(({ nonempty }) => nonempty).name;
    const level = await load(entry, { rules: { solid: { layer, tiles: ['1-9', '20-29', '40-9999'] } } });
    if (!pictures.has(entry.same_cells_group)) pictures.set(entry.same_cells_group, picture(level));
    assert.equal(picture(level), pictures.get(entry.same_cells_group), entry.file);
  }
});

/** What the games whose collision is drawn as objects take as solid, from the manifest's descriptions. */
function objectRule({ file, layers }) {
  if (file.includes('sticker-knight')) return { property: { bodyType: 'static' } };
  return {
    layer: layers.find(({ name, objects }) => objects && /^(colli|Platforms)/i.test(name)).name,
    except: { name: 'exit' },
  };
}

test("without rules, a real level has the game's own collision or is refused", needsRealLevels, async (t) => {
  const filled = (level) => Array.from(level.cells, Boolean);
  const refused = [];
  for (const entry of realLevels) {
    const guessed = await load(entry).catch((error) => assert.equal(error.code, 'ambiguousLevel'));
    if (!guessed) {
      refused.push(entry.file);
      continue;
    }
    const { solid, one_way: oneWay, slope, hazard } = entry.rules ?? {};
    // One game takes its spikes out of the ground as it starts; the file has them as solid.
    const parts = [solid, oneWay, slope, solid?.minus && hazard].filter(Boolean);
    const known = await load(entry, { rules: { solid: solid ? parts.map(toRule) : objectRule(entry) } });
    assert.deepEqual(filled(guessed), filled(known), entry.file);
  }
  t.diagnostic(`${realLevels.length - refused.length} of ${realLevels.length} load without rules; refused: ${refused}`);
  assert.ok(refused.length <= 1);
});

test('real files saved with a BOM, CRLF and blank lines read the same', needsRealLevels, async () => {
  for (const entry of realLevels.filter(({ file }) => !file.includes('tiny-platformer'))) {
    const base = join(realFolder, entry.file);
    const saved = Buffer.from(`\uFEFF${readFileSync(base, 'utf8').replace(/\r?\n/g, '\r\n')}\r\n\r\n`);
    assert.deepEqual(await loadLevel(saved, { base }), await load(entry), entry.file);
  }
});
