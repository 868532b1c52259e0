import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root } from './run.mjs';

/** Each folder of core/src may include only itself and those to its left. */
const LAYERS = ['terrain', 'motion', 'bake', 'search', 'agent', 'enemy', 'world', 'debug'];

const layerOf = (file) => LAYERS.indexOf(/^core\/src\/([^/]+)\//.exec(file)?.[1]);

function includeProblem(file, included) {
  if (/^emscripten\b|^(iostream|sstream|format|print)$/.test(included)) return 'the core does not use this header';
  const target = posix.join(included.startsWith('.') ? posix.dirname(file) : 'core/src', included);
  if (layerOf(target) <= layerOf(file)) return undefined;
  return file.startsWith('core/include/')
    ? 'a public header includes no private one'
    : `the order is ${LAYERS.join(' < ')}`;
}

/** A message for each include in these core files that points the wrong way. */
export function layerProblems(files) {
  return files.flatMap((file) =>
    [...readFileSync(join(root, file), 'utf8').matchAll(/^#include ["<](.+?)[">]/gm)].flatMap(([, included]) => {
      const problem = includeProblem(file, included);
      return problem ? `${file} includes ${included}: ${problem}` : [];
    }),
  );
}
