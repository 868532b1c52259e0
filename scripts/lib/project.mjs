import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build, configureWasm } from './cmake.mjs';
import { root } from './run.mjs';
import { installPackages } from './toolchain.mjs';

/** Installs what is missing, then builds the WebAssembly module, the package and, if wanted, the viewer. */
export async function buildProject({ dev = false, viewer = true } = {}) {
  installPackages();
  const tree = configureWasm({ dev });
  build(tree);
  // These import esbuild, which a fresh checkout has only after installPackages().
  await (await import('./generate.mjs')).generateSources(join(tree.folder, 'wasm'));
  await (await import('./bundle.mjs')).bundlePackage();
  if (viewer && existsSync(join(root, 'web'))) await (await import('./viewer.mjs')).buildViewer();
}
