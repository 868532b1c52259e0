import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { capture, fail, root } from './run.mjs';

/** The files that git tracks or would track, under the given paths or in the whole checkout. */
export function sourceFiles(paths = []) {
  const listed = capture('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...paths]);
  const files = listed.split('\0').filter((file) => file && existsSync(join(root, file)));
  return files.length > 0 ? files : fail(`No source files in ${paths.join(', ')}`);
}

export const isCpp = (file) => /\.[ch]pp$/.test(file);
export const isScript = (file) => /\.(ts|[cm]?js)$/.test(file);
