// Fills wasm/generated with all that the TypeScript takes from the C++, so that none of it is copied by hand.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, filesUnder, root, write } from './run.mjs';

const generated = join(root, 'wasm/generated');
const lowerFirst = (name) => name[0].toLowerCase() + name.slice(1);
const upperFirst = (name) => name[0].toUpperCase() + name.slice(1);

function generateModule(folder) {
  // Emscripten's own ES module names a .wasm file, which users' bundlers would look for; its plain script does not.
  const [factory] = readFileSync(join(folder, 'native.js'), 'utf8').split(/if ?\(typeof exports ?===? ?['"]object/);
  write(join(generated, 'native.js'), `${factory}\nexport default createNative;\n`);
  write(join(generated, 'native.d.ts'), readFileSync(join(folder, 'native.d.ts')));
}

/** Runs a TypeScript module of the checkout and returns its exports. */
async function importSource(file) {
  const { outputFiles } = await build({ entryPoints: [join(root, file)], bundle: true, format: 'esm', write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

async function generateBinary(folder) {
  const wasm = readFileSync(join(folder, 'native.wasm'));
  const inline = (name, file) => `export const ${name}: string = '${readFileSync(join(folder, file), 'base64')}';\n`;
  const texts = inline('packedWasm', 'native.packed') + inline('unpackerWasm', 'packer/unpack.wasm');
  write(join(generated, 'binary.ts'), `${texts}export const wasmSize = ${wasm.length};\n`);
  const { unpackWasm } = await importSource('wasm/src/unpack.ts');
  if (!wasm.equals(unpackWasm())) fail('The packed WebAssembly does not unpack to what was linked.');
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
  const tables = (await importSource('wasm/src/settings-table.ts')).settingsTables();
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
  await generateBinary(folder);
  generateEnums();
  await generateSettings();
}
