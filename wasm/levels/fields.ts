import { LedgenavError } from '../src/index.js';
import { isRecord, quote } from '../src/check.js';

export function invalid(where: string, problem: string): never {
  throw new LedgenavError('invalidLevel', `${where}: ${problem}`);
}

/** NaN for a record or a list, on which `Number` may throw. */
export function numberOf(value: unknown): number {
  return typeof value === 'object' && value !== null ? NaN : Number(value);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? (error.message.split('\n')[0] ?? '') : String(error);
}

/**
 * An object of a parsed file, whose fields are checked as they are read. Numbers and booleans may
 * be spelled as strings, as they are in XML and in the JSON of older editors.
 */
export class Fields {
  readonly raw: Readonly<Record<string, unknown>>;

  /** `where` names the file and the place in it, for messages. */
  constructor(
    value: unknown,
    readonly where: string,
  ) {
    if (!isRecord(value)) invalid(where, `expected an object, found ${quote(value)}`);
    this.raw = value;
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined && this.raw[key] !== null;
  }

  /** Without a fallback the field is required. */
  number(key: string, fallback?: number): number {
    const value = this.raw[key] ?? fallback;
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    return typeof number === 'number' && Number.isFinite(number) ? number : this.#wrong(key, 'a number');
  }

  positive(key: string, fallback?: number): number {
    const number = this.number(key, fallback);
    return number > 0 ? number : this.#wrong(key, 'above 0');
  }

  count(key: string, fallback?: number): number {
    const number = this.number(key, fallback);
    return Number.isInteger(number) && number >= 0 ? number : this.#wrong(key, 'a whole number');
  }

  text(key: string): string {
    const value = this.raw[key] ?? '';
    if (typeof value === 'number') return String(value);
    return typeof value === 'string' ? value : this.#wrong(key, 'text');
  }

  flag(key: string, fallback = false): boolean {
    const value = this.raw[key] ?? fallback;
    const word = typeof value === 'string' ? value.toLowerCase() : value;
    if (word === true || word === 1 || word === '1' || word === 'true') return true;
    if (word === false || word === 0 || word === '0' || word === 'false') return false;
    return this.#wrong(key, 'true or false');
  }

  list(key: string): readonly unknown[] {
    const value = this.raw[key] ?? [];
    return Array.isArray(value) ? value : this.#wrong(key, 'a list');
  }

  child(key: string): Fields {
    return new Fields(this.raw[key] ?? {}, `${this.where}, ${key}`);
  }

  /** The objects of a list, each known in messages as `noun` and its name or number. */
  children(key: string, noun: string): Fields[] {
    return this.list(key).map((item, index) => {
      const label = isRecord(item) && (item.name || item.identifier || item.__identifier || item.id);
      return new Fields(item, `${this.where}, ${noun} ${quote(label || index)}`);
    });
  }

  #wrong(key: string, expected: string): never {
    if (!this.has(key)) invalid(this.where, `${key} is missing`);
    return invalid(this.where, `${key} must be ${expected}, not ${quote(this.raw[key])}`);
  }
}

/** Copies a list of `count` tile ids or IntGrid values. */
export function readIds(values: ArrayLike<unknown>, count: number, where: string): Uint32Array {
  if (values.length !== count) invalid(where, `expected ${count} cells, found ${values.length}`);
  const ids = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const value = values[i];
    const id = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    // Some exporters write flipped tiles as signed 32-bit numbers; -1 is no such tile.
    const isId = typeof id === 'number' && (id === id >>> 0 || (id === (id | 0) && id < -1));
    if (!isId) invalid(where, `cell ${i} holds ${quote(value)}, which is not a tile id`);
    ids[i] = id;
  }
  return ids;
}
