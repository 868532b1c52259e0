// Copies of the core's packed paths. Many share a buffer, because a new buffer costs more than a short search.
import { native } from './native.js';

const POOL_BYTES = 16384;
const WORD_BYTES = 4;

let pool = new Uint8Array(0);
let poolWords = new Int32Array(0);
let poolUsed = 0;

/** What `Path::bytes` gave. Its size is a whole number of words. */
export class PackedPath {
  readonly #pool: Uint8Array;
  readonly #words: Int32Array;
  readonly #start: number;
  readonly #size: number;

  constructor(address: number, size: number) {
    if (poolUsed + size > pool.length) {
      pool = new Uint8Array(Math.max(size, POOL_BYTES));
      poolWords = new Int32Array(pool.buffer);
      poolUsed = 0;
    }
    pool.set(native.HEAPU8.subarray(address, address + size), poolUsed);
    this.#pool = pool;
    this.#words = poolWords;
    this.#start = poolUsed;
    this.#size = size;
    poolUsed += size;
  }

  get bytes(): Uint8Array {
    return this.#pool.subarray(this.#start, this.#start + this.#size);
  }

  /** `count` integers from a byte offset. */
  integers(offset: number, count: number): number[] {
    const words = this.#words;
    const first = (this.#start + offset) / WORD_BYTES;
    const integers = new Array<number>(count);
    for (let i = 0; i < count; i++) integers[i] = words[first + i];
    return integers;
  }
}
