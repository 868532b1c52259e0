import { transform } from 'esbuild';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { filesUnder, root } from '../../scripts/lib/run.mjs';
import { assertPrinted, documentedPrograms } from '../snippets.mjs';

for (const { name, kind, code } of documentedPrograms()) {
  if (kind === 'fragment') {
    test(`${name} parses`, () => transform(code));
  } else if (kind === 'node') {
    test(`${name} runs`, () => {
      const env = { ...process.env, FORCE_COLOR: '0', NODE_TEST_CONTEXT: undefined };
      const options = { cwd: root, env, input: code, encoding: 'utf8', timeout: 60_000 };
      assertPrinted(code, execFileSync(process.execPath, ['--input-type=module'], options).split('\n'));
    });
  }
}

test('links between pages lead somewhere', () => {
  const broken = ['README.md', ...filesUnder('docs', /\.md$/)].flatMap((page) => {
    const prose = readFileSync(join(root, page), 'utf8').replace(/```[^]*?```|`.*?`/g, '');
    const targets = [...prose.matchAll(/\]\((?!\w+:)([^)#]+)/g)].map(([, target]) => target);
    return targets.filter((target) => !existsSync(join(root, dirname(page), target))).map((to) => `${page}: ${to}`);
  });
  assert.deepEqual(broken, []);
});
