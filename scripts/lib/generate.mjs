// Fills wasm/generated with all that the TypeScript takes from the C++, so that none of it is copied by hand.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { filesUnder, root, write } from './run.mjs';

const generated = join(root, 'wasm/generated');
const lowerFirst = (name) => name[0].toLowerCase() + name.slice(1);
const upperFirst = (name) => name[0].toUpperCase() + name.slice(1);

function generateModule(folder) {
  // Emscripten's own ES module names a .wasm file, which users' bundlers would look for; its plain script does not.
  const [factory] = readFileSync(join(folder, 'native.js'), 'utf8').split(/if ?\(typeof exports ?===? ?['"]object/);
  write(join(generated, 'native.js'), `${factory}\nexport default createNative;\n`);
  write(join(generated, 'native.d.ts'), readFileSync(join(folder, 'native.d.ts')));
  // Base64 of plain WebAssembly gzips a third larger than base64 of deflated WebAssembly.
  const packed = deflateRawSync(readFileSync(join(folder, 'native.wasm')), { level: 9, memLevel: 9 });
  write(join(generated, 'binary.ts'), `export const deflatedWasm: string = '${packed.toString('base64')}';\n`);
}

/** `enum class LinkType { Walk, … }` in a public header gives `linkTypeNames = ['walk', …]` and the type `LinkType`. */
function generateEnums() {
  const headers = filesUnder('core/include', /\.hpp$/).map((file) => readFileSync(join(root, file), 'utf8'));
  const code = headers.join('\n').replace(/\/\/.*/g, '');
  // An enum with values of its own is not a list of names, and does not match.
  const declarations = [...code.matchAll(/^enum class (\w+)[^{;]*\{([\w\s,]+)\}/gm)].map(([, type, body]) => {
    const list = `${lowerFirst(type)}Names`;
    const names = body.match(/\w+/g).map((name) => `'${lowerFirst(name)}'`);
    return `export const ${list} = [${names}] as const;\nexport type ${type} = ${names.join(' | ')};\n`;
  });
  write(join(generated, 'enums.ts'), declarations.join('\n'));
}

function fieldDeclaration({ name, kind, choices, doc, default: value }) {
  const type = choices?.map((choice) => `'${choice}'`).join(' | ') ?? (kind === 'flag' ? 'boolean' : 'number');
  if (value === undefined) return `  /** ${doc} */\n  ${name}: ${type} | undefined;\n`;
  const shown = typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  const unit = kind === 'measure' && value !== 0 && value !== Infinity ? ' (in cells)' : '';
  return `  /** ${doc} Default: ${shown}${unit}. */\n  ${name}: ${type};\n`;
}

/** Runs the new module to read its field tables: the table "profile" gives the interface `ProfileFields`. */
async function generateSettings() {
  const options = { entryPoints: [join(root, 'wasm/src/settings-table.ts')], bundle: true, format: 'esm' };
  const [{ text }] = (await build({ ...options, write: false })).outputFiles;
  const tables = (await import(`data:text/javascript,${encodeURIComponent(text)}`)).settingsTables();
  const typeOf = (name) => `${upperFirst(name)}Fields`;
  const names = Object.keys(tables).sort();
  const types = names.map(
    (name) => `export interface ${typeOf(name)} {\n${tables[name].map(fieldDeclaration).join('')}}\n`,
  );
  const index = `export interface SettingsFields {\n${names.map((name) => `  ${name}: ${typeOf(name)};\n`).join('')}}\n`;
  write(join(generated, 'settings.ts'), [...types, index].join('\n'));
}

/** `folder` holds the linked module. */
export async function generateSources(folder) {
  generateModule(folder);
  generateEnums();
  await generateSettings();
}
