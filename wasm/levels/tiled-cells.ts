import { Gunzip, Unzlib } from 'fflate';
import { Decompress as Unzstd } from 'fzstd';
import { LedgenavError } from '../src/index.js';
import { quote } from '../src/check.js';
import { invalid, messageOf, readIds, type Fields } from './fields.js';
import { pastLimit } from './limits.js';

type Inflater = new (onData: (bytes: Uint8Array) => void) => {
  push(bytes: Uint8Array, isLast: boolean): unknown;
};

const inflaters = new Map<string, Inflater>([
  ['zlib', Unzlib],
  ['gzip', Gunzip],
  ['zstd', Unzstd],
]);

/** Feeding a little at a time lets data that inflates past its layer's size be stopped early. */
const sliceBytes = 16_384;

function fromBase64(text: string, where: string): Uint8Array {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  } catch {
    return invalid(where, 'the data is not base64');
  }
}

function inflate(packed: Uint8Array, compression: string, size: number, where: string): Uint8Array {
  const Stream = inflaters.get(compression);
  if (!Stream) invalid(where, `the compression ${quote(compression)} is not zlib, gzip or zstd`);
  const bytes = new Uint8Array(size);
  let filled = 0;
  const stream = new Stream((part) => {
    if (filled + part.length > size) {
      pastLimit(where, `the data inflates past the limit of ${size} bytes that its cells take`);
    }
    bytes.set(part, filled);
    filled += part.length;
  });
  try {
    for (let at = 0; at < packed.length; at += sliceBytes) {
      stream.push(packed.subarray(at, at + sliceBytes), at + sliceBytes >= packed.length);
    }
  } catch (error) {
    if (error instanceof LedgenavError) throw error;
    invalid(where, `the ${compression} data is damaged: ${messageOf(error)}`);
  }
  return bytes.subarray(0, filled);
}

/** The ids in the `data` of `holder`, which is `layer` itself or one of its chunks. */
export function readCells(holder: Fields, layer: Fields, count: number): Uint32Array {
  const { where } = holder;
  const { data } = holder.raw;
  if (typeof data !== 'string') return readIds(holder.list('data'), count, where);
  const encoding = layer.text('encoding').toLowerCase();
  if (encoding === 'csv') return readIds(data.match(/[^\s,]+/g) ?? [], count, where);
  if (encoding !== 'base64') invalid(where, `the encoding ${quote(encoding)} is not csv or base64`);

  const compression = layer.text('compression').toLowerCase();
  const packed = fromBase64(data, where);
  const bytes = compression ? inflate(packed, compression, count * 4, where) : packed;
  if (bytes.length !== count * 4) invalid(where, `expected ${count} cells, found ${bytes.length / 4}`);
  // Both the file and every platform that runs WebAssembly in a browser are little-endian.
  return new Uint32Array(bytes.buffer, 0, count);
}
