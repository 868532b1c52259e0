import { isRecord, readPoint, readPositive, refuse, type Point } from './check.js';
import { LedgenavError } from './error.js';

/** Where a level's grid lies in the world. */
export interface LevelPlacement {
  /** World units per cell. Default 1. */
  cellSize?: number | Point;
  /** The corner with the smallest x and y. Default (0, 0). */
  origin?: Point;
}

/** The largest level that is accepted. */
export const levelLimits = Object.freeze({
  cells: 16_777_216,
  side: 32_768,
  shapes: 65_533,
  areas: 255,
});

/** A frozen copy. */
export function readLevelPoint(value: unknown, field: string): Point {
  const { x, y } = readPoint(value, field);
  return Object.freeze({ x, y });
}

export function readCellSize(value: unknown = 1): Point {
  if (isRecord(value)) {
    return Object.freeze({
      x: readPositive(value.x, 'cellSize.x'),
      y: readPositive(value.y, 'cellSize.y'),
    });
  }
  const side = readPositive(value, 'cellSize');
  return Object.freeze({ x: side, y: side });
}

/** Refuses a grid that is empty or past the limits, before anything is allocated for it. */
export function checkLevelSize(width: number, height: number): void {
  for (const [field, side] of Object.entries({ width, height })) {
    if (!Number.isInteger(side) || side < 1) refuse(field, 'a whole number above 0', side);
  }
  if (Math.max(width, height) > levelLimits.side || width * height > levelLimits.cells) {
    throw new LedgenavError(
      'limitExceeded',
      `a level of ${width} by ${height} cells is past the limit of ${levelLimits.cells} cells ` +
        `and ${levelLimits.side} on a side`,
    );
  }
}
