// The module is inlined in the form of `wasm/packer/format.hpp`, beside the small module that unpacks it.
import { packedWasm, unpackerWasm, wasmSize } from '../generated/binary.js';

interface Unpacker {
  memory: WebAssembly.Memory;
  input(): number;
  unpack(size: number): number;
}

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The bytes of the WebAssembly module. */
export function unpackWasm(): Uint8Array<ArrayBuffer> {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fromBase64(unpackerWasm)));
  const unpacker = exports as unknown as Unpacker;
  const { buffer } = unpacker.memory;
  new Uint8Array(buffer).set(fromBase64(packedWasm), unpacker.input());
  // A copy, so that the unpacker's memory can go.
  return new Uint8Array(buffer, unpacker.unpack(wasmSize), wasmSize).slice();
}
