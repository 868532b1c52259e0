import { context } from 'esbuild';
import { join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/lib/chromium.mjs';
import { root } from '../../scripts/lib/run.mjs';

const FLAGS = ['--enable-unsafe-swiftshader', '--disable-quic', '--disable-background-networking'];

/** Serves a folder (relative to the checkout) on a free loopback port. */
export async function serve(folder = '.') {
  const server = await context({});
  const { port } = await server.serve({ servedir: resolve(root, folder), host: '127.0.0.1', port: 0 });
  return { url: `http://127.0.0.1:${port}/`, close: () => server.dispose() };
}

/**
 * Starts headless Chromium and a server for `folder`. `open(path)` gives a page, whose `errors` collects its uncaught
 * exceptions and console errors. Call `close()` in an `after` hook.
 */
export async function launch(folder = '.') {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('No Chromium found: install it, or set CHROMIUM to its path.');
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const server = await serve(folder);
  return {
    browser,
    url: server.url,
    async open(path = '', options = {}) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => {
        if (message.type() === 'error' && !message.location().url.endsWith('/favicon.ico')) errors.push(message.text());
      });
      await page.goto(server.url + path);
      return Object.assign(page, { errors });
    },
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Saves build/screenshots/<name>.png and returns its bytes. */
export function screenshot(page, name) {
  return page.screenshot({ path: join(root, 'build/screenshots', `${name}.png`) });
}
