import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { messageOf } from '../levels/fields.js';
import { loadLevel } from '../levels/index.js';
import { LedgenavError } from '../src/index.js';
import { ExitCode, usageError, type Arguments, type Command } from './command.js';
import { describeError, print, printJson } from './output.js';
import { loadAndReport, openProject } from './project.js';

const host = '127.0.0.1';
const viewerFolder = fileURLToPath(new URL('../viewer/', import.meta.url));

function answer(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' }).end(body);
}

/** The level is read again for each request, so reloading the page shows what the editor has saved since. */
async function sendProject(part: 'level' | 'config', args: Arguments, response: ServerResponse): Promise<void> {
  try {
    const { file, config, loadOptions } = await openProject(args.files[0], args);
    answer(
      response,
      200,
      'application/json',
      JSON.stringify(part === 'level' ? await loadLevel(file, loadOptions) : config),
    );
  } catch (error) {
    const { message } = describeError(error);
    print([`ledgenav: ${message}`], process.stderr);
    answer(response, 500, 'text/plain', message);
  }
}

/** Serves the viewer, the level and the config. Nothing else on the disk can be asked for. */
function createViewerServer(args: Arguments): Server {
  const serveViewer = sirv(viewerFolder);
  return createServer((request: IncomingMessage, response) => {
    // Another site can point its own name at this address; the browser then sends that name.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? '')) {
      answer(response, 403, 'text/plain', 'This server answers only as localhost.');
    } else if (request.url === '/opened/level.json') void sendProject('level', args, response);
    else if (request.url === '/opened/config.json') void sendProject('config', args, response);
    else serveViewer(request, response);
  });
}

async function serve(args: Arguments): Promise<number> {
  const port = args.integer('port') ?? 0;
  if (port < 0 || port > 65535) usageError(`--port must be from 0 to 65535, not ${port}`);
  await loadAndReport(await openProject(args.files[0], args));
  if (!existsSync(viewerFolder))
    throw new LedgenavError('fileNotFound', `${viewerFolder} is missing; npm run build makes it`);
  const server = createViewerServer(args).listen(port, host);
  await once(server, 'listening').catch((error: unknown) =>
    usageError(`port ${port} cannot be used: ${messageOf(error)}`),
  );
  const query = `level=opened/level.json&title=${encodeURIComponent(basename(args.files[0]))}`;
  const url = `http://${host}:${(server.address() as AddressInfo).port}/?${query}`;
  if (args.has('json')) printJson({ ok: true, url });
  else print([`The viewer is at ${url}`, 'Reload the page to see a changed level. Ctrl+C stops.']);
  return ExitCode.ok;
}

export const view: Command = {
  summary: 'Serve the viewer with this level, to this machine only.',
  takesManyFiles: false,
  options: { port: { value: 'number', help: 'The port to listen on. Default: any that is free.' } },
  run: serve,
};
