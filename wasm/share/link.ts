// A scene in the fragment of a URL: `#v1.<length>.<checksum>.<base64url>`. The data is four deflated blocks: the scene
// as JSON without its cells and state, the kinds and the lengths of its runs of cells, and the state. Version 2 has the
// same blocks, each as its length and then squeezed.
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { isRecord, readFields, readInteger, refuse } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import { checkLevelSize } from '../src/level-input.js';
import type { Level } from '../src/level.js';
import { ByteReader, ByteWriter, damaged, fromBase64, toBase64 } from './bytes.js';
import { readRuns, runStyles, writeRuns, type RunStreams } from './cell-runs.js';
import { requireWithin, shareLimits } from './limits.js';
import { squeeze, unsqueeze } from './predictive-coder.js';
import { levelOutline, parseSceneJson, readScene, type Scene } from './scene.js';

/** Options of `toShareLink` and `writeShareLink`. */
export interface LinkOptions {
  /** The address of a viewer. Default: that of `npm start`, http://127.0.0.1:8000/. */
  base?: string | URL;
}

const NEWEST_VERSION = 2;
/** Between these lengths, version 2 may bring a fragment within the 2,000 characters that chat programs take. */
const [LONG_FRAGMENT, HOPELESS_FRAGMENT] = [1900, 2800];
/** The most that version 2 may unpack to, which bounds its time. */
const MOST_SQUEEZED_BYTES = 2 ** 15;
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
function checksumOf(text: string, version: number): string {
  // Each version starts from its own number, so that a changed version shows too.
  let hash = 0x811c9dc5 + version - 1;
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
function packCells(levels: readonly Level[]): { blocks: Uint8Array[]; streams: Uint8Array[] } {
  const isSmall = levels.reduce((sum, level) => sum + level.cells.length, 0) <= SMALL_LEVEL;
  const packings = runStyles.slice(0, isSmall ? undefined : 1).map((style) => {
    const runs = { kinds: new ByteWriter(), lengths: new ByteWriter() };
    for (const { cells, flags, areas, width } of levels)
      for (const plane of [cells, flags, areas]) writeRuns(plane, width, style, runs);
    const streams = [runs.kinds.bytes, runs.lengths.bytes];
    return { blocks: streams.map((bytes) => deflateSync(bytes, { level: isSmall ? 9 : 3 })), streams };
  });
  return packings.sort((a, b) => lengthOf(a.blocks) - lengthOf(b.blocks))[0];
}

/** The viewer saves its work often, with the same level each time. */
const packed = new WeakMap<Level, ReturnType<typeof packCells>>();

function fragmentOf(version: number, bytes: Uint8Array): string {
  const data = toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `v${version}.${data.length.toString(36)}.${checksumOf(data, version)}.${data}`;
}

/** The fragment of a link, without its `#`. */
export function packScene(given: Scene): string {
  const { levels, state = new Uint8Array(), ...rest } = readScene(given);
  const outline = strToU8(JSON.stringify({ world: rest.world, levels: levels.map(levelOutline), ...(rest as object) }));
  const cells = levels.length === 1 ? (packed.get(levels[0]) ?? packCells(levels)) : packCells(levels);
  if (levels.length === 1) packed.set(levels[0], cells);
  const parts = [outline, ...cells.streams, state];
  requireWithin('bytes', lengthOf(parts), 'bytes');
  const deflated = new ByteWriter().block(deflateSync(outline, { level: 9, dictionary }));
  for (const block of [...cells.blocks, deflateSync(state, { level: 9 })]) deflated.block(block);
  // Version 1 is quicker, and opens in older viewers.
  const fragment = fragmentOf(1, deflated.bytes);
  const isNearMiss = fragment.length > LONG_FRAGMENT && fragment.length < HOPELESS_FRAGMENT;
  if (!isNearMiss || lengthOf(parts) > MOST_SQUEEZED_BYTES) return fragment;
  const squeezed = new ByteWriter();
  parts.forEach((part, i) => squeezed.number(part.length).block(squeeze(part, i === 0 ? dictionary : undefined)));
  return squeezed.bytes.length < deflated.bytes.length ? fragmentOf(2, squeezed.bytes) : fragment;
}

/** A link that opens the scene in the viewer at `base`. All of it is in the fragment, which browsers send to no server. */
export function writeShareLink(scene: Scene, options: LinkOptions = {}): string {
  return `${readBase(options)}#${packScene(scene)}`;
}

function readFragment(link: string): { version: number; blocks: ByteReader } {
  // Mail wraps long lines, and a sentence may put its punctuation right after a link.
  const fragment = link.slice(link.indexOf('#') + 1).replace(/\s/g, '');
  const [, version, rest] =
    /^v(\d{1,4})(?:\.|$)(.*)/.exec(fragment) ??
    damaged('this is not a ledgenav share link: it has no part that starts with #v1. or #v2.');
  if (Number(version) < 1 || Number(version) > NEWEST_VERSION) {
    throw new LedgenavError(
      'unsupportedVersion',
      `the link is of version ${version}, and this ledgenav reads up to version ${NEWEST_VERSION}; it was altered, or needs a newer ledgenav`,
    );
  }
  const [length, checksum, tail = ''] = rest.split('.', 3);
  const [data] = /^[\w-]*/.exec(tail)!;
  const isIntact = checksumOf(data, Number(version)) === checksum;
  const missing = parseInt(length, 36) - tail.length;
  if (data === '' || (missing > 0 && !isIntact)) {
    damaged(`the link was cut short${missing > 0 && tail ? `: its last ${missing} characters are missing` : ''}`);
  }
  if (data.length.toString(36) !== length || !isIntact) damaged('the link was altered: its checksum does not match');
  const bytes = fromBase64(data.replaceAll('-', '+').replaceAll('_', '/'), 'the link');
  return { version: Number(version), blocks: new ByteReader(bytes) };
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

function unpackBlocks(version: number, blocks: ByteReader): Uint8Array[] {
  const room = { bytes: version === 1 ? shareLimits.bytes : MOST_SQUEEZED_BYTES };
  return [{ dictionary }, {}, {}, {}].map((options) => {
    if (version === 1) return inflateWithin(blocks.block(), room, options);
    const length = blocks.number();
    if ((room.bytes -= length) < 0) damaged('the link holds more than its version can');
    return unsqueeze(blocks.block(), length, options.dictionary);
  });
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
  const { version, blocks } = readFragment(String(link));
  const [text, kinds, lengths, state] = unpackBlocks(version, blocks);
  const outline = parseSceneJson(strFromU8(text), 'the link');
  const levels = withCells(outline.levels, { kinds: new ByteReader(kinds), lengths: new ByteReader(lengths) });
  return readScene({ ...outline, levels, state: state.length > 0 ? state : undefined });
}
