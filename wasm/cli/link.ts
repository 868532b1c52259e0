import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { messageOf } from '../levels/fields.js';
import {
  fromScene,
  isSceneFile,
  readSceneFile,
  sceneFromLevel,
  writeSceneHtml,
  writeShareLink,
  type Scene,
} from '../share/index.js';
import { LedgenavError } from '../src/index.js';
import { usageError, type Arguments, type Command } from './command.js';
import { forEachFile, writeResult, type Outcome } from './output.js';
import { loadAndReport, openProject } from './project.js';

const LEVEL_OPTIONS = ['config', 'solid', 'rules', 'level', 'world', 'depth', 'profile', 'set'];

async function readSceneOf(file: string, args: Arguments): Promise<Scene> {
  // A file that cannot be read gets its message from the level's loader.
  const text = /\.json$/i.test(file) ? await readFile(file, 'utf8').catch(() => '') : '';
  if (isSceneFile(text)) {
    const unused = LEVEL_OPTIONS.find((name) => args.has(name));
    return unused ? usageError(`--${unused} is for levels, and ${file} is a scene`) : readSceneFile(text);
  }
  const project = await openProject(file, args);
  return { ...sceneFromLevel(await loadAndReport(project), project.config), title: basename(file) };
}

function readViewerScript(): Promise<string> {
  return readFile(new URL('../viewer/main.js', import.meta.url), 'utf8').catch((error: unknown) => {
    throw new LedgenavError('fileNotFound', `the viewer is missing; npm run build makes it: ${messageOf(error)}`);
  });
}

async function share(file: string, args: Arguments): Promise<Outcome> {
  const scene = await readSceneOf(file, args);
  // A bad profile is better found here than by whoever gets the link.
  (await fromScene(scene)).dispose();
  const page = args.one('html');
  if (page === undefined) {
    const link = writeShareLink(scene, { base: args.one('base') });
    return { ok: true, data: { link }, lines: [link] };
  }
  if (!/\.html?$/i.test(page)) usageError('--html must name a file that ends in .html');
  await writeResult(page, writeSceneHtml(scene, { viewerScript: await readViewerScript() }), args);
  return { ok: true, data: { output: page }, lines: [`${page}: opens from disk, with no server`] };
}

export const link: Command = {
  summary: 'Print a link that opens a level or a scene file in the viewer, or write a page that does.',
  takesManyFiles: false,
  options: {
    base: {
      value: 'url',
      help: 'The address of a viewer. Default: http://127.0.0.1:8000/, where npm start serves it.',
    },
    html: { value: 'file', help: 'Write one HTML file that holds the scene and the viewer, in place of a link.' },
  },
  run: (args) => forEachFile(args, (file) => share(file, args)),
};
