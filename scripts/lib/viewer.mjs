import { build, context } from 'esbuild';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { thirdPartyLicences } from './bundle.mjs';
import { root, write } from './run.mjs';

const site = join(root, 'dist/viewer');

/** jsimgui names loaders for builds that the viewer does not use, one of them wrongly. */
const skipUnusedImGuiLoaders = {
  name: 'skip-unused-imgui-loaders',
  setup(bundler) {
    bundler.onResolve({ filter: /loader-(freetype|extensions)/ }, ({ path }) => ({ path, external: true }));
  },
};

/** The gallery is part of the script, so that a page saved with a scene has it too. */
const gallery = {
  name: 'gallery',
  setup(bundler) {
    const folder = join(root, 'examples/levels');
    bundler.onResolve({ filter: /^gallery$/ }, ({ path }) => ({ path, namespace: 'gallery' }));
    bundler.onLoad({ filter: /./, namespace: 'gallery' }, () => {
      const files = readdirSync(folder).filter((name) => name.endsWith('.scene.json'));
      return { contents: `[${files.sort().map((name) => readFileSync(join(folder, name), 'utf8'))}]`, loader: 'json' };
    });
  },
};

const options = {
  absWorkingDir: root,
  entryPoints: { main: 'web/src/main.ts' },
  outdir: site,
  bundle: true,
  format: 'esm',
  target: 'es2022',
  minify: true,
  sourcemap: true,
  metafile: true,
  external: ['node:*'],
  loader: { '.css': 'text' },
  plugins: [skipUnusedImGuiLoaders, gallery],
  logLevel: 'warning',
  // The package's entries import shared chunks that they do not use.
  logOverride: { 'ignored-bare-import': 'silent' },
};

/** Builds the static site in dist/viewer: the page, main.js, web/public/* and examples/levels as levels/. */
export async function buildViewer() {
  rmSync(site, { recursive: true, force: true });
  const copies = { 'web/index.html': 'index.html', 'web/public': '.', 'examples/levels': 'levels' };
  for (const [from, to] of Object.entries(copies)) {
    if (existsSync(join(root, from))) cpSync(join(root, from), join(site, to), { recursive: true });
  }
  const { metafile } = await build(options);
  write(join(site, 'THIRD_PARTY_LICENSES.txt'), thirdPartyLicences(metafile));
}

/** Serves the built site to this machine only, bundling web/src again on each reload. Returns its address. */
export async function serveViewer(port) {
  const server = await (await context(options)).serve({ servedir: site, host: '127.0.0.1', ...(port && { port }) });
  return `http://127.0.0.1:${server.port}/`;
}
