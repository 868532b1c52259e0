// npm run lint [-- files or folders]. TypeScript is checked against the last build's generated types.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { layerProblems } from './lib/layers.mjs';
import { buildProject } from './lib/project.mjs';
import { attempt, fail, root } from './lib/run.mjs';
import { isCpp, isScript, sourceFiles } from './lib/sources.mjs';
import { tidy } from './lib/tidy.mjs';
import { installPackages, nativeTools } from './lib/toolchain.mjs';

installPackages();
const env = nativeTools();
const files = sourceFiles(process.argv.slice(2));
const cpp = files.filter(isCpp);
const scripts = files.filter(isScript);
const hasTypeScript = scripts.some((file) => file.endsWith('.ts'));
if (hasTypeScript && !existsSync(join(root, 'dist/esm'))) await buildProject({ dev: true, viewer: false });

const layers = layerProblems(cpp.filter((file) => file.startsWith('core/')));
for (const problem of layers) console.error(problem);

const results = {
  layers: layers.length === 0,
  'clang-tidy': cpp.length === 0 || (await tidy(cpp)),
  eslint: scripts.length === 0 || attempt('eslint', ['--max-warnings=0', ...scripts], { env }),
  tsc: !hasTypeScript || attempt('tsc', [], { env }),
};
const failed = Object.keys(results).filter((name) => !results[name]);
if (failed.length > 0) fail(`Failed: ${failed.join(', ')}`);
