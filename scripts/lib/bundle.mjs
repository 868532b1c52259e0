import { build, transform } from 'esbuild';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { basename, join, relative } from 'node:path';
import { fail, root, run, write } from './run.mjs';

const dist = join(root, 'dist');
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const common = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2022',
  external: ['node:*'],
  logLevel: 'warning',
};

function sourceOf(name) {
  const candidates = name === 'index' ? ['wasm/src/index.ts'] : [`wasm/${name}/index.ts`, `wasm/engines/${name}.ts`];
  const found = candidates.find((file) => existsSync(join(root, file)));
  return found ?? fail(`package.json exports "${name}", which needs ${candidates.join(' or ')}`);
}

/** Entry name to source file, for each of package.json's `exports` that has an `import` condition. */
export function libraryEntries() {
  const names = Object.values(manifest.exports).flatMap((entry) => (entry.import ? basename(entry.import, '.js') : []));
  return Object.fromEntries(names.map((name) => [name, sourceOf(name)]));
}

/** Entries share their code through chunks, so there is one WebAssembly module and one copy of each class. */
async function bundleModules(entries) {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: { ...entries, ...(manifest.bin && { cli: 'wasm/cli/main.ts' }) },
    // The command's libraries need Node, while all else resolves as for a browser.
    external: [...common.external, ...builtinModules],
    alias: { ...common.alias, 'when-exit': './node_modules/when-exit/dist/node/index.js' },
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[hash]',
    minify: true,
    // Node prints the whole source line of an uncaught error.
    lineLimit: 500,
    outdir: 'dist/esm',
    write: false,
    metafile: true,
  });
  for (const { path, text } of outputFiles) {
    write(path, text);
    const name = relative(join(dist, 'esm'), path);
    if (name === 'cli.js') chmodSync(path, 0o755);
    else write(join(dist, 'cjs', name), (await transform(text, { format: 'cjs', platform: 'node' })).code);
  }
  write(join(dist, 'cjs/package.json'), '{ "type": "commonjs", "sideEffects": false }\n');
  return metafile;
}

/** The classic script holds every entry under the one global. */
function bundleClassicScript(entries) {
  const contents = Object.values(entries).map((file) => `export * from './${file}';`);
  return build({
    ...common,
    stdin: { contents: contents.join('\n'), resolveDir: root },
    format: 'iife',
    globalName: 'ledgenav',
    minify: true,
    outfile: 'dist/ledgenav.global.js',
  });
}

function emitTypes(entries) {
  const types = join(dist, 'esm/types');
  run(process.execPath, ['node_modules/.bin/tsc', '-p', 'wasm/tsconfig.types.json', '--outDir', types]);
  for (const unused of ['cli', 'generated/binary.d.ts']) rmSync(join(types, unused), { recursive: true, force: true });
  cpSync(join(root, 'wasm/generated/native.d.ts'), join(types, 'generated/native.d.ts'));
  cpSync(types, join(dist, 'cjs/types'), { recursive: true });
  for (const [name, source] of Object.entries(entries)) {
    const text = `export * from './types/${relative('wasm', source).replace(/\.ts$/, '.js')}';\n`;
    for (const format of ['esm', 'cjs']) write(join(dist, format, `${name}.d.ts`), text);
  }
}

/** The licences of the npm packages that went into a bundle. */
export function thirdPartyLicences({ inputs }) {
  const folders = Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const notice = (folder) => {
    const { name, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
    const file = readdirSync(join(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} (${license})\n\n${file ? readFileSync(join(root, folder, file), 'utf8') : ''}`;
  };
  return [...new Set(folders)].sort().map(notice).join('\n\n');
}

/** Builds the npm package into dist/ from the TypeScript and the generated sources. */
export async function bundlePackage() {
  for (const format of ['esm', 'cjs']) rmSync(join(dist, format), { recursive: true, force: true });
  const entries = libraryEntries();
  const [metafile] = await Promise.all([bundleModules(entries), bundleClassicScript(entries)]);
  write(join(dist, 'THIRD_PARTY_LICENSES.txt'), thirdPartyLicences(metafile));
  emitTypes(entries);
}
