import { isRecord, quote, readFields, refuse } from './check.js';
import { LedgenavError } from './error.js';
import { readCell, type CellData, type CellDescription } from './level-cell.js';
import type { LevelData } from './level-data.js';
import { LevelGrid } from './level-grid.js';
import { checkLevelSize, levelLimits, type LevelPlacement } from './level-input.js';

/** What each character of a level stands for. */
export type Legend = Readonly<Record<string, CellDescription>>;

export interface AsciiOptions extends LevelPlacement {
  /** Replaces the default legend; a character that it does not list is then an error. */
  legend?: Legend;
}

/** With this legend, any other letter is an empty cell and a marker of that name. */
export const defaultLegend: Legend = Object.freeze({
  '#': 'solid',
  '=': 'oneWay',
  H: 'ladder',
  '^': 'hazard',
  '/': 'slope45Up',
  '\\': 'slope45Down',
  '.': 'empty',
  ' ': 'empty',
});

function readLegend(legend: unknown): Map<string, CellData> {
  if (!isRecord(legend)) refuse('legend', 'an object', legend);
  const cells = new Map<string, CellData>();
  for (const [character, description] of Object.entries(legend)) {
    if (lengthOf(character) !== 1) refuse('a key of legend', 'one character', character);
    cells.set(character, readCell(description, `legend[${quote(character)}]`));
  }
  return cells;
}

/** Counts code points, so that an emoji is one cell. */
function lengthOf(row: string): number {
  return row.length - (row.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

function splitLines(text: unknown): string[] {
  const isRows = Array.isArray(text) && text.every((row) => typeof row === 'string');
  // Rows too long for any level may be too long to join. A cell takes at most two code units.
  if (isRows && text.reduce((sum: number, row: string) => sum + row.length, 0) > 2 * levelLimits.cells) {
    checkLevelSize(
      text.reduce((most: number, row: string) => Math.max(most, row.length), 0),
      text.length,
    );
  }
  const joined = isRows ? text.join('\n') : text;
  if (typeof joined !== 'string') refuse('text', 'a string or a list of rows', text);
  return joined.replace(/^\uFEFF/, '').split(/\r\n|\r|\n/);
}

function unknownCharacter(character: string, line: number, col: number): never {
  const place = `line ${line + 1}, column ${col + 1}`;
  throw new LedgenavError('invalidLevel', `${place}: ${quote(character)} is not in the legend`);
}

export function readAscii(text: unknown, options: unknown): LevelData {
  const given = readFields(options, 'options', ['cellSize', 'origin', 'legend']);
  const legend = readLegend(given.legend ?? defaultLegend);
  const space = legend.get(' ');
  const spaceIsBlank = !space || !(space.code || space.flags || space.area || space.marker);

  // Blanks at the end of a line cannot be seen, so they do not count. In a list of rows they can, and do.
  const ignoresBlanks = spaceIsBlank && typeof text === 'string';
  const lines = splitLines(text);
  const first = lines.findIndex((line) => line !== '');
  const rows = lines.slice(Math.max(first, 0)).map((row) => (ignoresBlanks ? row.trimEnd() : row));
  while (rows.at(-1) === '') rows.pop();
  if (rows.length === 0) throw new LedgenavError('invalidLevel', 'the level has no rows');

  const width = rows.reduce((widest, row) => Math.max(widest, lengthOf(row)), 0);
  const grid = new LevelGrid(width, rows.length, given);
  rows.forEach((characters, row) => {
    let col = 0;
    for (const character of characters) {
      let cell = legend.get(character);
      if (!cell && given.legend === undefined && /\p{L}/u.test(character)) {
        legend.set(character, (cell = readCell({ marker: character })));
      }
      grid.set(col, row, cell ?? unknownCharacter(character, first + row, col));
      col++;
    }
  });
  return grid.toData();
}
