// Playwright drives only its own patched Firefox, so the installed one is given a page that posts its result back.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import sirv from 'sirv';
import { root, which } from '../../scripts/lib/run.mjs';

export const firefoxPath = process.env.FIREFOX ?? which('firefox-esr') ?? which('firefox');

/** The test's server is also the proxy, and forwards nothing, so Firefox's own requests stay on this machine. */
function createProfile(port) {
  const folder = mkdtempSync(join(tmpdir(), 'ledgenav-firefox-'));
  const proxy = {
    type: 1,
    http: '127.0.0.1',
    http_port: port,
    ssl: '127.0.0.1',
    ssl_port: port,
    failover_direct: false,
    allow_bypass: false,
  };
  const preferences = [
    ...Object.entries(proxy).map(([name, value]) => [`network.proxy.${name}`, value]),
    ['network.dns.disabled', true],
    ['network.trr.mode', 5],
    ['network.connectivity-service.enabled', false],
    ['network.captive-portal-service.enabled', false],
  ];
  writeFileSync(
    join(folder, 'user.js'),
    preferences.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`).join(''),
  );
  return folder;
}

/** Opens a page of the checkout in headless Firefox, with `?post`, and returns the JSON that it posts to /result. */
export async function resultInFirefox(path, signal) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const files = sirv(root, { dev: true });
  const server = createServer((request, response) => {
    if (request.url === '/result') json(request).then(resolve, reject);
    else if (request.url.startsWith('/')) return files(request, response);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const profile = createProfile(port);
  const args = ['--headless', '--no-remote', '--profile', profile, `http://127.0.0.1:${port}/${path}?post`];
  const browser = spawn(firefoxPath, args, { stdio: 'ignore', signal, env: { ...process.env, HOME: profile } });
  const exited = once(browser, 'close').then(([code]) => reject(new Error(`Firefox ended with ${code}`)), reject);
  try {
    return await promise;
  } finally {
    browser.kill();
    await exited;
    server.closeAllConnections();
    server.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
