import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { root, write } from './run.mjs';

const generated = join(root, 'wasm/generated');

/** Fills wasm/generated from a linked module: its glue, raw types and bytes. */
export async function generateSources(folder) {
  const wasm = readFileSync(join(folder, 'native.wasm'));
  // Emscripten's own ES module names a .wasm file, which users' bundlers would look for; its plain script does not.
  const [factory] = readFileSync(join(folder, 'native.js'), 'utf8').split(/if ?\(typeof exports ?===? ?['"]object/);
  write(join(generated, 'native.js'), `${factory}\nexport default createNative;\n`);
  write(join(generated, 'native.d.ts'), readFileSync(join(folder, 'native.d.ts')));
  // Base64 of plain WebAssembly gzips a third larger than base64 of deflated WebAssembly.
  const packed = deflateRawSync(wasm, { level: 9, memLevel: 9 }).toString('base64');
  write(join(generated, 'binary.ts'), `export const deflatedWasm: string = '${packed}';\n`);
}
