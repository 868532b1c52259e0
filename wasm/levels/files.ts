import { LedgenavError } from '../src/index.js';
import { isRecord, quote, refuse } from '../src/check.js';
import { invalid, messageOf } from './fields.js';
import { checkFileSize } from './limits.js';

/** A file's text, its bytes, or its JSON already parsed. */
export type FileContent = string | ArrayBuffer | ArrayBufferView | Blob | object;

/** Files that belong together: dropped or picked `File`s, or contents by path. */
export type FileSet = ArrayLike<File> | ReadonlyMap<string, FileContent>;

/** A file that has been read. */
export interface SourceFile {
  /** Its path, URL or name: what messages call it and what its references start from. */
  readonly name: string;
  /** Text, or parsed JSON. */
  readonly content: string | object;
}

/** Opens a file that `from` refers to. `noun` says what it is, for messages. */
export type OpenLinked = (reference: string, from: string, noun: string) => Promise<SourceFile>;

const urlPattern = /^(https?|file|blob|data):/i;

function decode(bytes: ArrayBuffer | ArrayBufferView, name: string): string {
  checkFileSize(bytes.byteLength, name);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return invalid(name, 'the file is not UTF-8 text; save it as UTF-8');
  }
}

export async function fromContent(content: unknown, name: string): Promise<SourceFile> {
  if (content instanceof Blob) {
    checkFileSize(content.size, name);
    return { name, content: decode(await content.arrayBuffer(), name) };
  }
  if (content instanceof ArrayBuffer || ArrayBuffer.isView(content)) {
    return { name, content: decode(content, name) };
  }
  if (typeof content === 'string') checkFileSize(content.length, name);
  else if (!isRecord(content)) refuse(name, 'a path, URL, text, bytes, object or files', content);
  return { name, content };
}

/** As much of Node's `process` as is used. Importing its modules would make bundlers for the browser complain. */
interface NodeProcess {
  versions?: { node?: string };
  type?: string;
  getBuiltinModule?(name: 'node:fs/promises'): {
    stat(path: string | URL): Promise<{ size: number; isFile(): boolean }>;
    readFile(path: string | URL): Promise<Uint8Array>;
  };
}

const nodeProcess = () => (globalThis as { process?: NodeProcess }).process;

/** A page in Electron has `process` too, but its paths are URLs. */
const isNode = () => nodeProcess()?.versions?.node !== undefined && nodeProcess()?.type !== 'renderer';

async function readFromDisk(location: string): Promise<Uint8Array> {
  const disk = nodeProcess()?.getBuiltinModule?.('node:fs/promises');
  if (!disk) throw new Error('reading a path needs Node');
  const path = urlPattern.test(location) ? new URL(location) : location;
  const status = await disk.stat(path);
  if (!status.isFile()) throw new Error('it is not a file');
  checkFileSize(status.size, location);
  return disk.readFile(path);
}

async function download(location: string): Promise<Blob> {
  const response = await fetch(location);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      checkFileSize((received += chunk.length), location);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(meter)).blob();
}

/** Reads a path or URL. `subject` starts the message if that fails. */
export async function fromLocation(location: string, subject: string): Promise<SourceFile> {
  const isOnDisk = isNode() && (!urlPattern.test(location) || /^file:/i.test(location));
  try {
    return await fromContent(await (isOnDisk ? readFromDisk : download)(location), location);
  } catch (error) {
    if (error instanceof LedgenavError) throw error;
    const isAbsent = isRecord(error) && error.code === 'ENOENT';
    const cause = isAbsent ? 'there is no such file' : messageOf(error);
    throw new LedgenavError('fileNotFound', `${subject} cannot be read from ${location}: ${cause}`);
  }
}

/** Follows a reference, which editors write as a plain path with the separators of their system. */
function joinPath(from: string, reference: string): string {
  const path = reference.replaceAll('\\', '/');
  if (/^([a-z]:)?\//i.test(path)) return path;
  const joined: string[] = [];
  for (const part of [...from.split(/[/\\]/).slice(0, -1), ...path.split('/')]) {
    if (part === '..' && joined.length > 0 && joined.at(-1) !== '..') {
      if (joined.at(-1) !== '') joined.pop();
    } else if (part !== '.') joined.push(part);
  }
  return joined.join('/');
}

/** A reference is always a path beside `from`: a map cannot send the reader to another host. */
function locate(from: string, reference: string): string {
  if (isNode() && !urlPattern.test(from)) return joinPath(from.replace(/^(?![/\\]|\w:)/, './'), reference);
  const page = (globalThis as { location?: { href: string } }).location?.href;
  const base = new URL(from, page);
  const parts = reference.split(/[/\\]+/).map(encodeURIComponent);
  return new URL(parts.join('/'), base).href;
}

export function isFileSet(value: unknown): value is FileSet {
  if (value instanceof Map || Array.isArray(value)) return true;
  return typeof FileList !== 'undefined' && value instanceof FileList;
}

/** The contents of a set of files by path. */
export function listFiles(files: unknown, field: string): Map<string, unknown> {
  if (files instanceof Map) return new Map(files as Map<string, unknown>);
  if (!isFileSet(files)) {
    return new Map(Object.entries(isRecord(files) ? files : refuse(field, 'a set of files', files)));
  }
  const byPath = new Map<string, unknown>();
  for (const file of Array.from(files as ArrayLike<unknown>)) {
    if (!(file instanceof Blob && 'name' in file)) refuse(`each of ${field}`, 'a File', file);
    const path = (file as File).webkitRelativePath || (file as File).name;
    if (byPath.has(path)) invalid(path, 'two of the files have this name');
    byPath.set(path, file);
  }
  return byPath;
}

/** Dropped files lose their folders, so the one whose path ends most like the reference is meant. */
function closestPath(paths: Iterable<string>, wanted: string): string | undefined {
  const partsOf = (path: string) => path.normalize().toLowerCase().split(/[/\\]/).reverse();
  const wantedParts = partsOf(wanted);
  let [best, bestLength]: [string[], number] = [[], 1];
  for (const path of paths) {
    if (path === wanted) return path;
    const parts = partsOf(path);
    const differs = parts.findIndex((part, i) => part !== wantedParts[i]);
    const length = differs < 0 ? parts.length : differs;
    if (length > bestLength) [best, bestLength] = [[], length];
    if (length === bestLength) best.push(path);
  }
  if (best.length > 1) invalid(wanted, `it could be any of ${best.map(quote).join(', ')}`);
  return best[0];
}

/** Looks among `files`, then, if the level has a location, beside the file that refers. */
export function linkedFileOpener(files: Map<string, unknown>, hasLocation: boolean): OpenLinked {
  return async (reference, from, noun) => {
    const subject = `${from}: the ${noun} ${quote(reference)}`;
    const wanted = joinPath(from, reference);
    const path = closestPath(files.keys(), wanted);
    if (path !== undefined) return fromContent(files.get(path), hasLocation ? wanted : path);
    if (hasLocation && !/^(blob|data):/i.test(from)) {
      return fromLocation(locate(from, reference), subject);
    }
    const advice = 'give it with the level, in the files option, or set base to where the level lies';
    throw new LedgenavError('fileNotFound', `${subject} is missing; ${advice}`);
  };
}

export function parseJson(text: string, file: string): unknown {
  if (text.trim() === '') invalid(file, 'it is empty');
  try {
    return JSON.parse(text.trimStart());
  } catch (error) {
    return invalid(file, `the JSON is not well formed: ${messageOf(error)}`);
  }
}
