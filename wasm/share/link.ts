// A scene in the fragment of a URL: `#v1.<length>.<checksum>.<base64url>`. The data is four deflated blocks: the scene
// as JSON without its cells and state, the kinds and the lengths of its runs of cells, and the state.
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { isRecord, readFields, readInteger, refuse } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import { checkLevelSize } from '../src/level-input.js';
import type { Level } from '../src/level.js';
import { ByteReader, ByteWriter, damaged, fromBase64, toBase64 } from './bytes.js';
import { readRuns, runStyles, writeRuns, type RunStreams } from './cell-runs.js';
import { requireWithin, shareLimits } from './limits.js';
import { levelOutline, parseSceneJson, readScene, type Scene } from './scene.js';

/** Options of `toShareLink` and `writeShareLink`. */
export interface LinkOptions {
  /** The address of a viewer. Default: that of `npm start`, http://127.0.0.1:8000/. */
  base?: string | URL;
}

const VERSION = 1;
/** Phrases that most scenes hold, for deflate to refer to. It is part of the format: a change needs a new version. */
const dictionary = strToU8(
  '"cellSize":{"x":16,"y":16},"origin":{"x":0,"y":0},"shapes":[{"left":0,"right":1,"underside":0,"heightLeft":0,' +
    '"heightRight":1,"oneWay":false}],"areaNames":["markers":[{"name":"S","class":"properties":{}},"routes":[' +
    '"flyingProfile","platform","stops":[{"x":"link","from":{"x":"to":"enemy","type":"chaser","target","settings":{' +
    '"press","buttons":{"run":-1,"jump":true,"climb":"fill","col":"row":"cell":"solid","empty","set","remove",' +
    '"runSpeed":6,"jumpHeight":3.6,"gravity":40,"units":"cells","view":{"camera":{"x":"zoom":"overlays":{"title":"' +
    '{"world":{},"levels":[{"width":200,"height":40}],"setup":[{"do":"add","kind":"profile","id":"profile 1",' +
    '"settings":{}},{"do":"add","kind":"agent","id":"agent 1","profile":"profile 1","position":{"x":0.5,' +
    '"y":1}},{"do":"goTo","id":"agent 1","to":{"x":0.5,"y":1}}],"commands":[{"step":0,"hash":"',
);
/** Deflated bytes that are inflated between two checks of the size. They can grow about a thousandfold. */
const INFLATE_CHUNK = 4096;
/** Up to this many cells, time is spent on making the link short. */
const SMALL_LEVEL = 2 ** 16;

const lengthOf = (blocks: Uint8Array[]) => blocks.reduce((sum, block) => sum + block.length, 0);

/** 32-bit FNV-1a, which any one changed character changes. It shows damage, and is no defence against forgery. */
function checksumOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

function readBase(options: LinkOptions): string {
  const { base = 'http://127.0.0.1:8000/' } = readFields(options, 'options', ['base']);
  const text = base instanceof URL ? base.href : base;
  if (typeof text !== 'string' || !/^(https?|file):/i.test(text) || !URL.canParse(text)) {
    refuse('base', 'a whole address, such as "https://example.com/viewer/"', base);
  }
  return new URL(text).href.split('#')[0];
}

/** The kinds and the lengths of the levels' runs, deflated, in the style that makes them the shortest. */
function packCells(levels: readonly Level[]): { blocks: Uint8Array[]; size: number } {
  const isSmall = levels.reduce((sum, level) => sum + level.cells.length, 0) <= SMALL_LEVEL;
  const packings = runStyles.slice(0, isSmall ? undefined : 1).map((style) => {
    const runs = { kinds: new ByteWriter(), lengths: new ByteWriter() };
    for (const { cells, flags, areas, width } of levels)
      for (const plane of [cells, flags, areas]) writeRuns(plane, width, style, runs);
    const streams = [runs.kinds.bytes, runs.lengths.bytes];
    return { blocks: streams.map((bytes) => deflateSync(bytes, { level: isSmall ? 9 : 3 })), size: lengthOf(streams) };
  });
  return packings.sort((a, b) => lengthOf(a.blocks) - lengthOf(b.blocks))[0];
}

/** The viewer saves its work often, with the same level each time. */
const packed = new WeakMap<Level, ReturnType<typeof packCells>>();

/** The fragment of a link, without its `#`. */
export function packScene(given: Scene): string {
  const { levels, state = new Uint8Array(), ...rest } = readScene(given);
  const outline = strToU8(JSON.stringify({ world: rest.world, levels: levels.map(levelOutline), ...(rest as object) }));
  const cells = levels.length === 1 ? (packed.get(levels[0]) ?? packCells(levels)) : packCells(levels);
  if (levels.length === 1) packed.set(levels[0], cells);
  requireWithin('bytes', outline.length + cells.size + state.length, 'bytes');
  const out = new ByteWriter();
  for (const block of [
    deflateSync(outline, { level: 9, dictionary }),
    ...cells.blocks,
    deflateSync(state, { level: 9 }),
  ])
    out.block(block);
  const data = toBase64(out.bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `v${VERSION}.${data.length.toString(36)}.${checksumOf(data)}.${data}`;
}

/** A link that opens the scene in the viewer at `base`. All of it is in the fragment, which browsers send to no server. */
export function writeShareLink(scene: Scene, options: LinkOptions = {}): string {
  return `${readBase(options)}#${packScene(scene)}`;
}

function checkedData(link: string): string {
  // Mail wraps long lines, and a sentence may put its punctuation right after a link.
  const fragment = link.slice(link.indexOf('#') + 1).replace(/\s/g, '');
  const [, version, rest] =
    /^v(\d{1,4})(?:\.|$)(.*)/.exec(fragment) ??
    damaged('this is not a ledgenav share link: it has no part that starts with #v1.');
  if (Number(version) !== VERSION) {
    throw new LedgenavError(
      'unsupportedVersion',
      `the link is of version ${version}, and this ledgenav reads version ${VERSION}; it was altered, or needs a newer ledgenav`,
    );
  }
  const [length, checksum, tail = ''] = rest.split('.', 3);
  const [data] = /^[\w-]*/.exec(tail)!;
  const missing = parseInt(length, 36) - tail.length;
  if (data === '' || (missing > 0 && checksumOf(data) !== checksum)) {
    damaged(`the link was cut short${missing > 0 && tail ? `: its last ${missing} characters are missing` : ''}`);
  }
  if (data.length.toString(36) !== length || checksumOf(data) !== checksum)
    damaged('the link was altered: its checksum does not match');
  return data;
}

function inflateWithin(
  deflated: Uint8Array,
  room: { bytes: number },
  options: { dictionary?: Uint8Array } = {},
): Uint8Array {
  const out = new ByteWriter();
  const stream = new Inflate(options, (part) => {
    if ((room.bytes -= part.length) >= 0) out.raw(part);
  });
  for (let at = 0; at < deflated.length; at += INFLATE_CHUNK) {
    try {
      stream.push(deflated.subarray(at, at + INFLATE_CHUNK), at + INFLATE_CHUNK >= deflated.length);
    } catch {
      damaged('the link cannot be inflated');
    }
    if (room.bytes < 0)
      throw new LedgenavError('limitExceeded', `the link unpacks to more than the limit of ${shareLimits.bytes} bytes`);
  }
  return out.bytes;
}

function withCells(outlines: unknown, runs: RunStreams<ByteReader>): object[] {
  if (!Array.isArray(outlines)) refuse('levels', 'a list', outlines);
  requireWithin('graphs', outlines.length, 'levels');
  let total = 0;
  return outlines.map((outline: unknown) => {
    if (!isRecord(outline)) refuse('each of levels', 'an object', outline);
    const [width, height] = [readInteger(outline.width, 'width', 1), readInteger(outline.height, 'height', 1)];
    checkLevelSize(width, height);
    requireWithin('cells', (total += width * height), 'cells');
    const [cells, flags, areas] = [0, 1, 2].map(() => readRuns(width, height, runs));
    return { ...outline, cells, flags, areas };
  });
}

/** Reads a link, or just its fragment. It fetches nothing. */
export function readShareLink(link: string | URL): Scene {
  if (typeof link !== 'string' && !(link instanceof URL)) refuse('link', 'a string or a URL', link);
  requireWithin('bytes', String(link).length, 'characters');
  const blocks = new ByteReader(
    fromBase64(checkedData(String(link)).replaceAll('-', '+').replaceAll('_', '/'), 'the link'),
  );
  const room = { bytes: shareLimits.bytes };
  const outline = parseSceneJson(strFromU8(inflateWithin(blocks.block(), room, { dictionary })), 'the link');
  const [kinds, lengths, state] = [0, 1, 2].map(() => inflateWithin(blocks.block(), room));
  const levels = withCells(outline.levels, { kinds: new ByteReader(kinds), lengths: new ByteReader(lengths) });
  return readScene({ ...outline, levels, state: state.length > 0 ? state : undefined });
}
