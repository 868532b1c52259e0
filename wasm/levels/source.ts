import { LedgenavError } from '../src/index.js';
import { quote, refuse } from '../src/check.js';
import {
  fromContent,
  fromLocation,
  isFileSet,
  linkedFileOpener,
  listFiles,
  type FileContent,
  type FileSet,
  type OpenLinked,
  type SourceFile,
} from './files.js';
import { shortList } from './inventory.js';
import { parseFile } from './tiled-xml.js';

/** A path (in Node), a URL, a file's text, bytes or parsed JSON, a `File`, or a set of files. */
export type LevelSource = URL | Response | FileContent | FileSet;

export const configName = 'ledgenav.config.json';

export interface OpenedSource {
  readonly main: SourceFile;
  readonly open: OpenLinked;
  /** The config file among a set of files. */
  readonly config: SourceFile | undefined;
}

/** A string with a line break, or that starts as XML or JSON does, is a file's text rather than its path. */
export function isLocation(source: unknown): source is string | URL {
  return source instanceof URL || (typeof source === 'string' && !/^\s*[<{]|[\r\n]/.test(source));
}

/** Anything that is neither XML nor JSON is a level drawn with characters. */
export function isDrawing({ name, content }: SourceFile): boolean {
  if (typeof content !== 'string' || /\.(tmx|tmj|tsx|tsj|json|xml|ldtkl?)$/i.test(name)) return false;
  return !/^\s*(<[?!a-z]|\{\s*["}])/.test(content);
}

const baseName = (path: string) => path.split(/[/\\]/).at(-1) ?? path;

async function holdsLevel(path: string, content: unknown): Promise<boolean> {
  if (/\.(tmx|tmj|ldtk)$/i.test(path)) return true;
  if (!/\.(json|xml)$/i.test(path) || baseName(path) === configName) return false;
  const file = parseFile(await fromContent(content, path));
  return ['layers', 'levels', 'cells'].some((key) => file.has(key));
}

/** The level among a set of files, which also holds its tilesets, pictures and so on. */
async function findMain(files: Map<string, unknown>, wanted: string | undefined): Promise<string> {
  const paths = [...files.keys()];
  let levels = paths.filter((path) => path === wanted || baseName(path) === wanted);
  if (wanted === undefined) {
    for (const path of paths) if (await holdsLevel(path, files.get(path))) levels.push(path);
    if (levels.length === 0) levels = paths.length === 1 ? paths : paths.filter((path) => /\.(ldtkl|txt)$/i.test(path));
  }
  if (levels.length === 1) return levels[0];
  const names = shortList((levels.length > 0 ? levels : paths).map(quote)) || 'no files';
  if (levels.length > 1)
    throw new LedgenavError('ambiguousLevel', `${names} are all levels; pick one with the file option`);
  throw new LedgenavError('fileNotFound', `there is no level${wanted ? ` ${quote(wanted)}` : ''} among ${names}`);
}

export async function openSource(
  source: unknown,
  options: { base?: unknown; files?: unknown; file?: string | undefined },
): Promise<OpenedSource> {
  const files = listFiles(options.files ?? {}, 'files');
  if (options.base !== undefined && !isLocation(options.base)) refuse('base', 'a path or a URL', options.base);
  const base = options.base?.toString();
  const opened = (main: SourceFile, hasLocation: boolean, config?: SourceFile) => ({
    main,
    open: linkedFileOpener(files, hasLocation),
    config,
  });

  if (source === '') refuse('source', 'a path, URL, text, bytes, object or files', source);
  if (isLocation(source)) return opened(await fromLocation(source.toString(), 'the level'), true);
  if (typeof Response !== 'undefined' && source instanceof Response) {
    if (!source.ok) throw new LedgenavError('fileNotFound', `${source.url}: the server answered ${source.status}`);
    return opened(await fromContent(await source.blob(), base ?? (source.url || 'level')), Boolean(base ?? source.url));
  }
  if (!isFileSet(source)) {
    const name = source instanceof Blob && 'name' in source ? String(source.name) : 'level';
    return opened(await fromContent(source, base ?? name), base !== undefined);
  }
  const dropped = listFiles(source, 'source');
  for (const [path, content] of dropped) files.set(path, content);
  const main = await findMain(dropped, options.file);
  const config = [...dropped.keys()].find((path) => baseName(path) === configName);
  return opened(
    await fromContent(files.get(main), main),
    false,
    config === undefined ? undefined : await fromContent(files.get(config), config),
  );
}
