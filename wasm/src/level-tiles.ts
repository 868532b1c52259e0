import { isRecord, readFields, readPositive, refuse } from './check.js';
import { readCell, type CellData, type CellDescription } from './level-cell.js';
import type { LevelData } from './level-data.js';
import { LevelGrid } from './level-grid.js';
import type { LevelPlacement } from './level-input.js';

/** Tile ids: a list of rows from the top, or one flat list with the `width` option. */
export type TileIds = ArrayLike<number> | readonly ArrayLike<number>[];

export interface TilesOptions extends LevelPlacement {
  /** Tiles in a row. Needed for a flat list. */
  width?: number;
  /** What each tile id is. */
  kinds?: Readonly<Record<number, CellDescription>>;
  /** What an id above 0 is when `kinds` does not list it. Default 'solid'. Lower ids are empty. */
  otherwise?: CellDescription;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

function readKinds(kinds: unknown): Map<number, CellData> {
  if (!isRecord(kinds) || kinds instanceof Map) refuse('kinds', 'a plain object', kinds);
  const cells = new Map<number, CellData>();
  for (const [id, description] of Object.entries(kinds)) {
    if (!/^-?\d+$/.test(id)) refuse('a key of kinds', 'a tile id', id);
    cells.set(Number(id), readCell(description, `kinds[${id}]`));
  }
  return cells;
}

interface TileTable {
  width: number;
  height: number;
  at(col: number, row: number): unknown;
}

function flatTable(tiles: ArrayLike<unknown>, givenWidth: unknown): TileTable {
  const width = readPositive(givenWidth, 'width (needed for a flat list of tiles)');
  if (tiles.length % width !== 0) refuse('width', `a divisor of ${tiles.length} tiles`, width);
  return { width, height: tiles.length / width, at: (col, row) => tiles[row * width + col] };
}

function rowTable(tiles: ArrayLike<unknown>, width: unknown): TileTable {
  const rows = Array.from(tiles, (row, index) => (isList(row) ? row : refuse(`tiles[${index}]`, 'a list', row)));
  const length = width === undefined ? (rows[0]?.length ?? 0) : readPositive(width, 'width');
  rows.forEach((row, index) => {
    if (row.length !== length) refuse(`the length of tiles[${index}]`, `${length}`, row.length);
  });
  return { width: length, height: rows.length, at: (col, row) => rows[row]?.[col] };
}

export function readTiles(tiles: unknown, options: unknown): LevelData {
  const given = readFields(options, 'options', ['cellSize', 'origin', 'width', 'kinds', 'otherwise']);
  if (!isList(tiles) || tiles.length === 0) refuse('tiles', 'a list that is not empty', tiles);
  const kinds = readKinds(given.kinds ?? {});
  const otherwise = readCell(given.otherwise ?? 'solid', 'otherwise');
  const table = (isList(tiles[0]) ? rowTable : flatTable)(tiles, given.width);
  const grid = new LevelGrid(table.width, table.height, given);
  for (let row = 0; row < table.height; row++) {
    for (let col = 0; col < table.width; col++) {
      const id = table.at(col, row);
      if (typeof id !== 'number' || !Number.isInteger(id)) {
        refuse(`the tile in column ${col} of row ${row}`, 'a whole number', id);
      }
      const cell = kinds.get(id) ?? (id > 0 ? otherwise : undefined);
      if (cell) grid.set(col, row, cell);
    }
  }
  return grid.toData();
}
