import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { createTools } from './tools.mjs';

const [{ file, settings }] = await once(process, 'message');
const benchmark = await import(pathToFileURL(file));
await benchmark.default(createTools(settings, (row) => process.send(row)));
