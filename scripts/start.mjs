// npm start [-- --dev] [-- --port 8000]
import { parseArgs } from 'node:util';
import { buildProject } from './lib/project.mjs';

const { values } = parseArgs({ options: { dev: { type: 'boolean' }, port: { type: 'string' } } });
await buildProject({ dev: values.dev });
const { serveViewer } = await import('./lib/viewer.mjs');
console.log(`The viewer is at ${await serveViewer(Number(values.port ?? process.env.PORT))}`);
