import { context } from 'esbuild';
import { join } from 'node:path';
import { root } from './run.mjs';

/** Serves an example to this machine only, bundling its main.ts again on each reload. */
export async function serveExample(name, port) {
  const server = await context({
    absWorkingDir: root,
    entryPoints: [`examples/${name}/main.ts`],
    outdir: `examples/${name}`,
    write: false,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
  });
  const served = await server.serve({ servedir: join(root, 'examples'), host: '127.0.0.1', ...(port && { port }) });
  return { url: `http://127.0.0.1:${served.port}/${name}/`, close: () => server.dispose() };
}
