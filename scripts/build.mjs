// npm run build [-- --dev] [-- --no-viewer]
import { parseArgs } from 'node:util';
import { buildProject } from './lib/project.mjs';

const { values } = parseArgs({ options: { dev: { type: 'boolean' }, 'no-viewer': { type: 'boolean' } } });
await buildProject({ dev: values.dev, viewer: !values['no-viewer'] });
