// npm run example -- <name> [--dev] [--port 8000]
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { buildProject } from './lib/project.mjs';
import { fail, root, run } from './lib/run.mjs';

const NAMES = ['phaser', 'canvas', 'slopes', 'tactics', 'controller', 'headless'];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { dev: { type: 'boolean' }, port: { type: 'string' } },
});
const [name] = positionals;
if (!NAMES.includes(name)) fail(`Name an example: npm run example -- <${NAMES.join(' | ')}>`);

await buildProject({ dev: values.dev, viewer: false });
if (name === 'headless') {
  run(process.execPath, ['--test', '--test-reporter=spec', 'examples/headless/level.test.mjs']);
} else if (name === 'canvas') {
  console.log(`Open ${pathToFileURL(join(root, 'examples/canvas/index.html'))}`);
} else {
  const { serveExample } = await import('./lib/examples.mjs');
  console.log(`The example is at ${(await serveExample(name, Number(values.port ?? process.env.PORT))).url}`);
}
