import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { write } from '../../scripts/lib/run.mjs';

/** Holds the test file's projects, outside the checkout. */
const scratch = mkdtempSync(join(tmpdir(), 'ledgenav-'));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** Makes a folder with these files. `run(command, ...args)` runs a program there and returns what it printed. */
export function project(name, files = {}) {
  const folder = join(scratch, name);
  for (const [file, content] of Object.entries({ '.keep': '', ...files })) write(join(folder, file), content);
  // The variables that `npm test` sets describe the checkout.
  const isOurs = (key) => /^npm_(package|lifecycle|config_local_prefix)|^NODE_TEST/.test(key);
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !isOurs(key)));
  const run = (command, ...args) => {
    try {
      return execFileSync(command, args, {
        cwd: folder,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
        maxBuffer: 1 << 26,
      }).trim();
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
    }
  };
  return { folder, run };
}
