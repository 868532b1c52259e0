// Works out what a set of files is, and opens it.
import { describeBaked } from 'ledgenav';
import { loadConfig, type Config } from 'ledgenav/levels';
import { isSceneFile, readSceneFile, readSceneHtml, sceneFromLevel, shareLimits } from 'ledgenav/share';
import { configOf, LevelSource } from './level-source.js';
import type { Viewer } from './viewer.js';

export type Files = Map<string, File>;

export const NOT_READ = /\.(png|jpe?g|gif|webp|bmp|ase(prite)?|ogg|wav|mp3)$|(^|\/)\./i;
const CONFIG = /(^|\/)ledgenav\.config.*\.json$/i;
const JSON_PART = /"(tilecount|tiles|object)"\s*:/;
const JSON_LEVEL = /"(layers|levels|cells)"\s*:/;

async function textOf(file: File): Promise<string> {
  if (file.size > shareLimits.bytes)
    throw new Error(`${file.name} is larger than the limit of ${shareLimits.bytes / 2 ** 20} MB.`);
  return file.text();
}

/** Adds the file's name to an error's message. */
async function naming<T>(file: File, read: () => Promise<T>): Promise<T> {
  return read().catch((error: Error) => {
    throw error.message.startsWith(file.name) ? error : new Error(`${file.name}: ${error.message}`);
  });
}

function take(files: Files, pattern: RegExp): File | undefined {
  const path = [...files.keys()].find((name) => pattern.test(name));
  const file = files.get(path ?? '');
  files.delete(path ?? '');
  return file;
}

/** The paths of those files that are levels, as against tilesets and templates. */
async function findLevels(files: Files): Promise<string[]> {
  const [levels, others]: string[][] = [[], []];
  for (const [path, file] of files) {
    const json = /\.json$/i.test(path) ? await file.slice(0, 2 ** 24).text() : '';
    if (JSON_LEVEL.test(json) || /\.(tmx|tmj|ldtk)$/i.test(path)) levels.push(path);
    else if (!JSON_PART.test(json) && !/\.(tsx|tsj|tx|tj)$/i.test(path)) others.push(path);
  }
  return (levels.length > 0 ? levels : others).sort();
}

/** Baked data on its own is for the scene that is open. */
function useBaked(viewer: Viewer, name: string, baked: Uint8Array): void {
  const { width, height } = describeBaked(baked);
  const onReady = () => {
    if (viewer.session.world.graphs.some((graph) => graph.isUsingBakedData))
      return viewer.notice.info(`The links are now those of ${name}.`);
    viewer.notice.error(
      `${name} does not fit this scene, so the level was baked instead. It is for a level of ${width} by ${height} cells; the cells, the profiles and the physics must all be the same.`,
    );
  };
  viewer.open(viewer.toScene(), { baked, onReady });
}

/** A config on its own is for the level that is open. */
async function useConfig(viewer: Viewer, config: Config): Promise<void> {
  if (!viewer.source)
    return viewer.open({ ...sceneFromLevel(viewer.graphAt().toLevel(), config), title: viewer.title });
  viewer.source.config = config;
  await viewer.source.open(viewer);
}

async function openScene(viewer: Viewer, file: File, baked?: Uint8Array): Promise<boolean> {
  const isPage = /\.html?$/i.test(file.name);
  if (!isPage && !(/\.json$/i.test(file.name) && isSceneFile(await file.slice(0, 2 ** 24).text()))) return false;
  const scene = await naming(file, async () => (isPage ? readSceneHtml : readSceneFile)(await textOf(file)));
  viewer.open({ ...scene, title: scene.title ?? file.name }, { baked });
  viewer.source = undefined;
  return true;
}

/** Opens whatever the files are. Tilesets that come after their level, which asked for them, join it. */
export async function openFiles(viewer: Viewer, given: Files): Promise<void> {
  const files = new Map([...given].filter(([path]) => !NOT_READ.test(path)));
  if (files.size === 0)
    throw new Error(
      'That holds no level. Open a Tiled map, an LDtk project, a level in plain text, a scene file or baked data.',
    );
  const [bakedFile, configFile] = [take(files, /\.nav$/i), take(files, CONFIG)];
  const baked = bakedFile && new Uint8Array(await bakedFile.arrayBuffer());
  const info = bakedFile && (await naming(bakedFile, () => Promise.resolve().then(() => describeBaked(baked!))));
  const config = configFile && (await loadConfig(configFile));
  if (files.size === 0) return config ? useConfig(viewer, config) : useBaked(viewer, bakedFile!.name, baked!);

  const levels = await findLevels(files);
  const { source } = viewer;
  if (levels.length === 0 && source) {
    return new LevelSource(
      source.name,
      new Map([...source.files, ...files]),
      config ?? source.config,
      source.others,
    ).open(viewer, baked);
  }
  const name = levels.at(0) ?? [...files.keys()][0];
  if (await openScene(viewer, files.get(name)!, baked)) return;
  // A level that is saved in its editor and dropped again keeps its rules and profiles.
  const kept = name.split('/').at(-1) === viewer.title ? configOf(viewer) : undefined;
  const bakedFor = info && {
    profiles: Object.fromEntries(info.profiles.map((profile, i) => [`profile ${i + 1}`, { ...profile }])),
  };
  await new LevelSource(name, files, config ?? bakedFor ?? kept ?? {}, levels).open(viewer, baked);
}
