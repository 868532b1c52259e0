// Packs a few kilobytes tighter than deflate does, and far more slowly. Each bit is arithmetic-coded with odds that are
// mixed from what followed the same bytes before. Every number here is part of version 2 of the link format, and only
// operations that every engine rounds alike are used: no Math.exp or Math.log.
import { ByteWriter } from './bytes.js';

/** Each context is these bytes, counted back from the one being coded. */
const CONTEXTS = [[], [1], [1, 2], [1, 2, 3], [2], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6, 7, 8], [6, 7, 8], [1, 8, 16]];
const SLOT_BITS = 20;
/** Chances are coded in 4,096ths, and mixed as log-odds in 256ths, from -8 to 8. */
const [CERTAIN, LOG_UNIT, LOG_RANGE] = [4096, 256, 2048];
/** e to the power of 1 / LOG_UNIT. */
const GROWTH = 1.0039138893383475;
const LEARNING_RATE = 0.015;
/** A slot's chance follows about this many of its last bits. */
const MEMORY = 60;

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

class Predictor {
  readonly #chanceByLogOdds = new Float64Array(2 * LOG_RANGE + 1);
  readonly #logOddsByChance = new Float64Array(CERTAIN + 1).fill(LOG_RANGE / LOG_UNIT);
  /** By slot: how far the chance of a 1 is above a half, and how many bits it has seen. */
  readonly #leanings = new Float32Array(2 ** SLOT_BITS);
  readonly #counts = new Uint8Array(2 ** SLOT_BITS);
  /** One set for each count of contexts that have been seen before. */
  readonly #weights = Array.from({ length: CONTEXTS.length + 1 }, () => CONTEXTS.map(() => 0.3));
  readonly #history: number[] = [];
  /** Of the bit being coded: each context's slot and log-odds, and the weights that mix them. */
  readonly #slots = new Int32Array(CONTEXTS.length);
  readonly #inputs = new Float64Array(CONTEXTS.length);
  #chosen = this.#weights[0];

  constructor(primer: Uint8Array = new Uint8Array()) {
    for (let step = 0, odds = 1; step <= LOG_RANGE; step++, odds *= GROWTH) {
      this.#chanceByLogOdds[LOG_RANGE + step] = odds / (1 + odds);
      this.#chanceByLogOdds[LOG_RANGE - step] = 1 / (1 + odds);
    }
    let next = 0;
    this.#chanceByLogOdds.forEach((chance, i) => {
      while (next <= chance * CERTAIN) this.#logOddsByChance[next++] = (i - LOG_RANGE) / LOG_UNIT;
    });
    for (const byte of primer) this.nextByte((_, place) => (byte >> place) & 1);
  }

  /** Learns one byte, whose bits `code` supplies when it is told the chance of a 1 and the bit's place. */
  nextByte(code: (chance: number, place: number) => number): number {
    const history = this.#history;
    const hashes = CONTEXTS.map((context, i) =>
      context.reduce(
        (hash, back) => Math.imul(hash ^ (history.at(-back) ?? 0), 0x01000193) + back,
        0x3d4d51cb * (i + 1),
      ),
    );
    let bits = 1;
    for (let place = 7; place >= 0; place--) {
      for (let i = 0; i < hashes.length; i++) {
        this.#slots[i] = Math.imul(Math.imul(hashes[i], 0x2c1b3c6d) + bits, 0x9e3779b1) >>> (32 - SLOT_BITS);
      }
      const chance = this.#predict();
      const bit = code(Math.round(chance * CERTAIN), place);
      this.#learn(bit, chance);
      bits = 2 * bits + bit;
    }
    history.push(bits - 256);
    return bits - 256;
  }

  #predict(): number {
    let seen = 0;
    let logOdds = 0;
    for (const slot of this.#slots) seen += Number(this.#counts[slot] > 0);
    this.#chosen = this.#weights[seen];
    for (let i = 0; i < CONTEXTS.length; i++) {
      this.#inputs[i] = this.#logOddsByChance[Math.round((0.5 + this.#leanings[this.#slots[i]]) * CERTAIN)];
      logOdds += this.#inputs[i] * this.#chosen[i];
    }
    return this.#chanceByLogOdds[LOG_RANGE + clamp(Math.round(logOdds * LOG_UNIT), -LOG_RANGE, LOG_RANGE)];
  }

  #learn(bit: number, chance: number): void {
    for (let i = 0; i < CONTEXTS.length; i++) {
      const slot = this.#slots[i];
      this.#chosen[i] += LEARNING_RATE * (bit - chance) * this.#inputs[i];
      this.#leanings[slot] += (bit - 0.5 - this.#leanings[slot]) / (this.#counts[slot] + 1.5);
      this.#counts[slot] = Math.min(this.#counts[slot] + 1, MEMORY);
    }
  }
}

/** The 32-bit numbers that the bits so far leave open. */
class Interval {
  low = 0;
  high = 2 ** 32 - 1;

  /** The last number that stands for a 1. */
  split(chance: number): number {
    return this.low + Math.floor(((this.high - this.low) * chance) / CERTAIN);
  }

  /** Keeps the bit's part, and calls `shift` with each leading byte that is then settled. */
  narrow(split: number, bit: number, shift: (byte: number) => void): number {
    if (bit) this.high = split;
    else this.low = split + 1;
    while (this.low >>> 24 === this.high >>> 24) {
      shift(this.low >>> 24);
      this.low = (this.low << 8) >>> 0;
      this.high = ((this.high << 8) | 255) >>> 0;
    }
    return bit;
  }
}

/** `primer` is learnt first, as if it came before the bytes. The length is not stored. */
export function squeeze(bytes: Uint8Array, primer?: Uint8Array): Uint8Array {
  const [predictor, interval, out] = [new Predictor(primer), new Interval(), new ByteWriter()];
  const write = (byte: number) => out.raw(Uint8Array.of(byte));
  for (const byte of bytes) {
    predictor.nextByte((chance, place) => interval.narrow(interval.split(chance), (byte >> place) & 1, write));
  }
  return write(interval.high >>> 24).bytes;
}

/** Any bytes give some result: those past the end count as 0. */
export function unsqueeze(packed: Uint8Array, length: number, primer?: Uint8Array): Uint8Array {
  const [predictor, interval] = [new Predictor(primer), new Interval()];
  let [value, next] = [0, 0];
  const read = () => (value = ((value << 8) | (packed.at(next++) ?? 0)) >>> 0);
  while (next < 4) read();
  const decode = (chance: number) => {
    const split = interval.split(chance);
    return interval.narrow(split, Number(value <= split), read);
  };
  return Uint8Array.from({ length }, () => predictor.nextByte(decode));
}
