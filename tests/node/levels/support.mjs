import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { LedgenavError } from 'ledgenav';

/** Other people's levels, which lie beside the checkout and are not part of it. */
export const realFolder = join(import.meta.dirname, '../../../../shared/levels/');
const manifestFile = join(realFolder, 'manifest.json');
export const manifest = existsSync(manifestFile) ? JSON.parse(readFileSync(manifestFile, 'utf8')) : [];
export const needsRealLevels = { skip: manifest.length === 0 && `${realFolder} is not there` };

/** A level's rows, joined by spaces: # solid, = one-way, s shaped, H ladder, ^ hazard, ~ area. */
export function picture(level) {
  const symbol = (col, row) => {
    if (level.isHazard(col, row)) return '^';
    if (level.isLadder(col, row)) return 'H';
    return { solid: '#', oneWay: '=', shaped: 's', empty: level.areaAt(col, row) ? '~' : '.' }[level.kindAt(col, row)];
  };
  const rowOf = (row) => Array.from({ length: level.width }, (_, col) => symbol(col, row)).join('');
  return Array.from({ length: level.height }, (_, row) => rowOf(row)).join(' ');
}

export function countCells(level, test) {
  let count = 0;
  for (let row = 0; row < level.height; row++) for (let col = 0; col < level.width; col++) count += +test(col, row);
  return count;
}

/** For `assert.throws` and `assert.rejects`: a LedgenavError with this code, whose message has each of these parts. */
export function failure(code, ...parts) {
  return (error) => {
    assert.ok(error instanceof LedgenavError, error);
    assert.equal(error.code, code, error.message);
    for (const part of parts) assert.ok(error.message.includes(part), `"${part}" is not in: ${error.message}`);
    return true;
  };
}

/** A folder that holds these files until the test ends. Objects are written as JSON. */
export function scratchFolder(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'ledgenav-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}
