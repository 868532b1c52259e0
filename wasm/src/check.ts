// Checks of the types and shapes of arguments. Ranges that depend on the simulation are the core's to check.
import { LedgenavError } from './error.js';

/** A position, size or velocity in world units. Those of live objects are frozen copies: assign a whole new point. */
export interface Point {
  /** To the right. */
  readonly x: number;
  /** Down, unless the world has `yAxis: 'up'`. */
  readonly y: number;
}

/** Shows a value in a message, cut short so that a huge input cannot flood a log. */
export function quote(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
  if (value instanceof Map) return 'a Map';
  if (value instanceof Promise) return 'a Promise (is an await missing?)';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return String(value);
}

export function refuse(field: string, expected: string, value: unknown): never {
  throw new LedgenavError('invalidArgument', `${field} must be ${expected}, not ${quote(value)}`);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + +(a[i] !== b[j])));
    above = row;
  }
  return above[b.length];
}

/** The known name that `name` is most likely a slip for, if any is close. */
function suggestion(name: string, known: readonly string[]): string | undefined {
  const given = name.slice(0, 80).toLowerCase();
  const distances = known.map((candidate) => editDistance(given, candidate.toLowerCase()));
  const least = Math.min(...distances);
  if (least <= Math.min(2, given.length / 2)) return known[distances.indexOf(least)];
  return given.length > 3 ? known.find((candidate) => candidate.toLowerCase().includes(given)) : undefined;
}

/** Returns `value` if it is an object that has no key outside `known`. */
export function readFields(value: unknown, field: string, known: readonly string[]): Record<string, unknown> {
  if (!isRecord(value)) refuse(field, 'an object', value);
  if (value instanceof Map || value instanceof Promise) refuse(field, 'a plain object', value);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown === undefined) return value;
  const close = suggestion(unknown, known);
  const hint = close ? `did you mean "${close}"?` : `it takes ${known.join(', ')}`;
  throw new LedgenavError('unknownOption', `${field} has no option ${quote(unknown)}; ${hint}`);
}

export function readFinite(value: unknown, field: string): number {
  if (!Number.isFinite(value)) refuse(field, 'a finite number', value);
  return value as number;
}

export function readPositive(value: unknown, field: string): number {
  const number = readFinite(value, field);
  return number > 0 ? number : refuse(field, 'above 0', value);
}

/** A number from 0 up. Infinity is allowed, as "no limit". */
export function readLimit(value: unknown, field: string): number {
  return typeof value === 'number' && value >= 0 ? value : refuse(field, 'a number from 0 up', value);
}

/** A whole number that fits the core's 32 bits. */
export function readInteger(value: unknown, field: string, min = -0x7fffffff, max = 0x7fffffff): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  return refuse(field, `a whole number from ${min} to ${max}`, value);
}

/** Undefined counts as false. */
export function readFlag(value: unknown, field: string): boolean {
  if (value === undefined) return false;
  return typeof value === 'boolean' ? value : refuse(field, 'true or false', value);
}

/** Any string, the empty one included. */
export function readText(value: unknown, field: string): string {
  return typeof value === 'string' ? value : refuse(field, 'a string', value);
}

export function readRecord(value: unknown, field: string): Record<string, unknown> {
  return isRecord(value) ? value : refuse(field, 'an object', value);
}

export function readName(value: unknown, field: string): string {
  return typeof value === 'string' && value !== '' ? value : refuse(field, 'a name', value);
}

/** The index of `value` in `choices`. */
export function readChoice(value: unknown, field: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : refuse(field, `one of ${choices.map(quote).join(', ')}`, value);
}

export function readFunction<T>(value: T, field: string): T {
  return typeof value === 'function' ? value : refuse(field, 'a function', value);
}

/** Returns `value` itself, with no copy, if it has a finite `x` and `y`. */
export function readPoint(value: unknown, field: string): Point {
  const point = value as Point | null | undefined;
  if (point && Number.isFinite(point.x) && Number.isFinite(point.y)) return point;
  if (!isRecord(value)) refuse(field, 'an object with x and y', value);
  if (value.x === undefined && isRecord(value.position)) {
    throw new LedgenavError('invalidArgument', `${field} must be an object with x and y; pass this one's .position`);
  }
  return { x: readFinite(value.x, `${field}.x`), y: readFinite(value.y, `${field}.y`) };
}
