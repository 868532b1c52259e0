import { build } from 'esbuild';
import { gzipSync } from 'node:zlib';

/** What a game in `folder` adds to its download, in kB, if it uses all of the main entry: minified and gzipped. */
export async function gzippedKilobytes(folder) {
  const stdin = { contents: "export * from 'ledgenav';", resolveDir: folder };
  const options = { stdin, bundle: true, minify: true, format: 'esm', charset: 'utf8', write: false };
  return gzipSync((await build(options)).outputFiles[0].contents, { level: 9 }).length / 1000;
}
