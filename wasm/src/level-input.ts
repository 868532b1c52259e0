import { LedgenavError } from './error.js';

/** A position or a size, in world units. */
export interface LevelPoint {
  readonly x: number;
  readonly y: number;
}

/** Where a level's grid lies in the world. */
export interface LevelPlacement {
  /** World units per cell. Default 1. */
  cellSize?: number | LevelPoint;
  /** The corner with the smallest x and y. Default (0, 0). */
  origin?: LevelPoint;
}

/** The largest level that is accepted. */
export const levelLimits = Object.freeze({
  cells: 16_777_216,
  side: 32_768,
  shapes: 65_533,
  areas: 255,
});

/** Shows a value in a message, cut short so that a huge input cannot flood a log. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) {
    return Array.isArray(value) ? 'a list' : 'an object';
  }
  return String(value);
}

export function refuse(field: string, expected: string, value: unknown): never {
  throw new LedgenavError('invalidArgument', `${field} must be ${expected}, not ${quote(value)}`);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Returns `value` if it is an object that has no key outside `known`. */
export function readFields(
  value: unknown,
  field: string,
  known: readonly string[],
): Record<string, unknown> {
  if (!isRecord(value)) refuse(field, 'an object', value);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown === undefined) return value;
  throw new LedgenavError(
    'unknownOption',
    `${field} has no option ${quote(unknown)}; it takes ${known.join(', ')}`,
  );
}

export function readFinite(value: unknown, field: string): number {
  if (typeof value !== 'number' || !Number.isFinite(value)) refuse(field, 'a finite number', value);
  return value;
}

export function readPositive(value: unknown, field: string): number {
  const number = readFinite(value, field);
  return number > 0 ? number : refuse(field, 'above 0', value);
}

export function readFlag(value: unknown, field: string): boolean {
  if (value === undefined) return false;
  return typeof value === 'boolean' ? value : refuse(field, 'true or false', value);
}

export function readName(value: unknown, field: string): string {
  return typeof value === 'string' && value !== '' ? value : refuse(field, 'a name', value);
}

export function readLevelPoint(value: unknown, field: string): LevelPoint {
  if (!isRecord(value)) refuse(field, 'an object with x and y', value);
  return Object.freeze({
    x: readFinite(value.x, `${field}.x`),
    y: readFinite(value.y, `${field}.y`),
  });
}

export function readCellSize(value: unknown = 1): LevelPoint {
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
