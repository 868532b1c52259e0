// Whole numbers and blocks of bytes, end to end.
import { LedgenavError } from '../src/error.js';

export function damaged(problem: string): never {
  throw new LedgenavError('damagedData', problem);
}

export class ByteWriter {
  #bytes = new Uint8Array(256);
  #length = 0;

  /** Seven bits a byte, the lowest first. */
  number(value: number): this {
    this.#reserve(8);
    for (; value >= 128; value = Math.floor(value / 128)) this.#bytes[this.#length++] = (value % 128) + 128;
    this.#bytes[this.#length++] = value;
    return this;
  }

  block(bytes: Uint8Array): this {
    return this.number(bytes.length).raw(bytes);
  }

  raw(bytes: Uint8Array): this {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
    return this;
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + count));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

export class ByteReader {
  #next = 0;

  constructor(private readonly bytes: Uint8Array) {}

  number(): number {
    for (let value = 0, scale = 1; scale < 2 ** 49 && this.#next < this.bytes.length; scale *= 128) {
      const byte = this.bytes[this.#next++];
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
    return damaged('the link ends in the middle of a number');
  }

  block(): Uint8Array {
    const length = this.number();
    if (length > this.bytes.length - this.#next) damaged('the link ends in the middle of a block');
    return this.bytes.subarray(this.#next, (this.#next += length));
  }
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function fromBase64(text: string, field: string): Uint8Array {
  try {
    return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  } catch {
    return damaged(`${field} is not base64`);
  }
}
