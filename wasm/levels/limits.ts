import { LedgenavError, levelLimits } from '../src/index.js';

/** Input past one of these is refused before it is expanded. */
export const fileLimits = Object.freeze({
  /** Bytes in one file. */
  fileBytes: 256 * 2 ** 20,
  /** Groups within groups, and properties within properties. */
  nesting: 64,
  /** Cells of all tile layers together: 256 MiB once inflated. */
  layerCells: 4 * levelLimits.cells,
  /** Tilesets, templates and level files that one level refers to. */
  linkedFiles: 4096,
});

export function pastLimit(where: string, what: string): never {
  throw new LedgenavError('limitExceeded', `${where}: ${what}`);
}

export function checkNesting(depth: number, where: string): void {
  if (depth > fileLimits.nesting) {
    pastLimit(where, `nesting is deeper than the limit of ${fileLimits.nesting}`);
  }
}

export function checkFileSize(bytes: number, file: string): void {
  if (bytes > fileLimits.fileBytes) {
    pastLimit(file, `the file is larger than the limit of ${fileLimits.fileBytes / 2 ** 20} MiB`);
  }
}

export function checkGridSize(columns: number, rows: number, where: string): void {
  if (Math.max(columns, rows) <= levelLimits.side && columns * rows <= levelLimits.cells) return;
  const limit = `${levelLimits.cells} cells and ${levelLimits.side} on a side`;
  pastLimit(where, `${columns} by ${rows} cells is past the limit of ${limit}`);
}

/** Counts the cells that a file's layers claim, before they are allocated. */
export class CellBudget {
  #used = 0;

  take(columns: number, rows: number, where: string): void {
    checkGridSize(columns, rows, where);
    this.#used += columns * rows;
    if (this.#used > fileLimits.layerCells) {
      pastLimit(where, `the layers together are past the limit of ${fileLimits.layerCells} cells`);
    }
  }
}
