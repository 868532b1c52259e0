import { existsSync } from 'node:fs';
import { fail, run, which } from './run.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** The browser for tests: the CHROMIUM variable, else one that is installed, else undefined. */
export function findChromium() {
  return process.env.CHROMIUM ?? [...NAMES.map((name) => which(name)), MAC_CHROME].find((f) => f && existsSync(f));
}

/** Installs Chromium where that needs no password, as in a container; elsewhere says what to do. */
export function installChromium() {
  if (process.getuid?.() !== 0 || !which('apt-get')) {
    fail('The browser tests need Chromium or Chrome: install one, or set CHROMIUM to its path.');
  }
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], { env });
}
