// The ```js blocks of README.md and docs/*.md, as programs. docs/development.md has the conventions.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, root } from '../scripts/lib/run.mjs';

/** Each program is `{ name, kind, code }`; its kind is 'node', 'browser' or 'fragment'. */
export function documentedPrograms() {
  const programs = [];
  for (const page of ['README.md', ...filesUnder('docs', /\.md$/)]) {
    const text = readFileSync(join(root, page), 'utf8');
    let previous;
    for (const { 2: tag, 3: code, index } of text.matchAll(/^( *)```(?:js|javascript)\b *(.*)\n([^]*?)^\1```$/gm)) {
      const name = `${page}:${text.slice(0, index).split('\n').length}`;
      assert.ok(['', 'continued', 'browser', 'fragment'].includes(tag), `${name}: unknown tag "${tag}"`);
      if (tag === 'continued') {
        assert.ok(previous, `${name} has no block to continue`);
        previous.code += code;
      } else {
        programs.push({ name, kind: tag || 'node', code });
        if (tag !== 'fragment') previous = programs.at(-1);
      }
    }
  }
  return programs;
}

/** Checks that the lines promised by `// prints: …` comments were printed, in that order. */
export function assertPrinted(code, lines) {
  let next = 0;
  for (const [, promised] of code.matchAll(/\/\/ prints: (.*)$/gm)) {
    next = lines.indexOf(promised.trim(), next) + 1;
    assert.ok(next > 0, `"${promised}" was not printed. The output:\n${lines.join('\n')}`);
  }
}
