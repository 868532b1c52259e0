// Bulk data crosses the boundary in two buffers, one each way. `exchange.hpp` is the other end.
import type { Point } from './check.js';
import { native, textAt } from './native.js';

/** Hands blocks of memory, end to end, to the next binding's `sentBytes()`. */
export function sendBytes(...parts: ArrayBufferView[]): void {
  let address = native.reserveInput(parts.reduce((sum, part) => sum + part.byteLength, 0));
  for (const { buffer, byteOffset, byteLength } of parts) {
    native.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    address += byteLength;
  }
}

/** Hands numbers to the next binding's `In`. */
export function send(numbers: readonly number[]): void {
  const address = native.reserveInput(numbers.length * 8);
  native.HEAPF64.set(numbers, address / 8);
}

/** The numbers that `In::text` reads. */
export function textNumbers(text: string): number[] {
  const bytes = new TextEncoder().encode(text);
  return [bytes.length, ...bytes];
}

/** Reads what a binding's `Out` wrote, in order. Finish with it, or `detach` it, before the next call. */
export class Reader {
  #numbers = native.HEAPF64;
  #next: number;
  #end: number;

  constructor(address: number) {
    this.#next = address / 8 + 1;
    this.#end = this.#next + this.#numbers[address / 8];
  }

  get isDone(): boolean {
    return this.#next >= this.#end;
  }

  /** Takes a copy of the numbers, so that they outlast other calls. */
  detach(): this {
    this.#numbers = this.#numbers.slice(this.#next, this.#end);
    this.#next = 0;
    this.#end = this.#numbers.length;
    return this;
  }

  number(): number {
    return this.#numbers[this.#next++];
  }

  /** A whole number of 32 bits, in the form that engines index arrays with fastest. */
  integer(): number {
    return this.number() | 0;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  point(): Point {
    return { x: this.number(), y: this.number() };
  }

  /** The text at an address. */
  text(): string {
    return textAt(this.number());
  }

  /** Text that was written byte by byte. */
  string(): string {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(new Uint8Array(this.list(asInteger)));
  }

  /** A copy of the bytes at an address and size, as `lendBytes` writes them. */
  bytes(): Uint8Array<ArrayBuffer> {
    const address = this.integer();
    return native.HEAPU8.slice(address, address + this.integer());
  }

  /** A count, then that many items. */
  list<T>(read: (reader: Reader) => T): T[] {
    const items: T[] = [];
    for (let left = this.integer(); left > 0; left--) items.push(read(this));
    return items;
  }
}

/** Reads a binding's whole result as items of one kind. */
export function readAll<T>(address: number, read: (reader: Reader) => T): T[] {
  const reader = new Reader(address);
  const items: T[] = [];
  while (!reader.isDone) items.push(read(reader));
  return items;
}

export const asInteger = (reader: Reader): number => reader.integer();
export const asPoint = (reader: Reader): Point => reader.point();

/** Handles use all 32 bits, so they are not read as integers. */
export const readHandles = (address: number): number[] => readAll(address, (reader) => reader.number());
