// npm run docs [-- --check]
// Writes docs/api from the package's types. --check fails if that would change anything. Both need a build first.
import { rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { writeApiReference } from './lib/api-reference.mjs';
import { fail, filesUnder, readIfPresent, root } from './lib/run.mjs';

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
const folder = values.check ? 'build/api' : 'docs/api';
rmSync(join(root, folder), { recursive: true, force: true });
await writeApiReference(join(root, folder));

const pagesOf = (place) => filesUnder(place, /\.md$/).map((file) => relative(place, file));
const differs = (page) => readIfPresent(join(root, folder, page)) !== readIfPresent(join(root, 'docs/api', page));
const stale = [...new Set([folder, 'docs/api'].flatMap(pagesOf))].filter(differs);
if (stale.length > 0) fail(`Out of date in docs/api: ${stale.join(', ')}. Run \`npm run docs\`.`);
