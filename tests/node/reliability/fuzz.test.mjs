// The first seeds of each JavaScript target of `npm run fuzz`.
import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { runSeed } from '../../fuzz/seeded.mjs';
import { seeds } from '../../support/scale.mjs';

mock.method(console, 'warn', () => {});

for (const [name, count] of Object.entries({ levels: 500, share: 150, calls: 60 })) {
  test(`fuzzing ${name} gives nothing worse than a LedgenavError`, async () => {
    const target = await import(`../../fuzz/${name}.mjs`);
    let accepted = 0;
    for (const seed of seeds(count)) {
      accepted += await runSeed(target, seed).catch((cause) => {
        throw new Error(`npm run fuzz -- ${name} --seed ${seed} --runs 1`, { cause });
      });
    }
    assert.ok(accepted > count / 20, `only ${accepted} inputs got past the checks`);
  });
}
