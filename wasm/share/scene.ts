// A scene is a start, and what was done after it. Playing that gives the same world on every machine.
import { isRecord, readFields, readInteger, readName, readRecord, readText, refuse } from '../src/check.js';
import { LedgenavError } from '../src/error.js';
import { Level, type LevelData } from '../src/level.js';
import { World, type WorldOptions } from '../src/world.js';
import { damaged, fromBase64, toBase64 } from './bytes.js';
import { checkStorable, isInput, isLevelId, readCommand, type Command, type TimedCommand } from './commands.js';
import { requireWithin } from './limits.js';

/** A world as plain data, with a recording of what was done in it. */
export interface Scene {
  /** Its name in the viewer. */
  readonly title?: string;
  /** A few sentences on what to look at. */
  readonly about?: string;
  /** Options of `new World`. */
  readonly world?: WorldOptions;
  /** One for each graph. Their ids are "level 1", "level 2" and so on. */
  readonly levels: readonly Level[];
  /** The profiles and actors at the start. */
  readonly setup?: readonly Command[];
  /** From `world.saveState()`: the exact state of the actors of `setup`, such as being in mid-jump. */
  readonly state?: Uint8Array;
  /** The recording, in order. Its steps count from the start. */
  readonly commands?: readonly TimedCommand[];
  /** The moment to show. */
  readonly step?: number;
  /** The last step of the recording, if that is after the moment and all commands. */
  readonly length?: number;
  /** `world.stateHash()` at that moment, by which a replay that went another way is noticed. */
  readonly hash?: string;
  /** The viewer's camera and overlays. */
  readonly view?: Readonly<Record<string, unknown>>;
}

const FILE_VERSION = 1;
const KEYS = ['title', 'about', 'world', 'levels', 'setup', 'state', 'commands', 'step', 'length', 'hash', 'view'];

function readList(value: unknown, field: string): unknown[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? Array.from(value) : refuse(field, 'a list', value);
}

/** A level in a scene is a Level, its JSON, or `rows` of characters with the options of `Level.fromAscii`. */
function readLevels(list: unknown): Level[] {
  const given = readList(list, 'levels');
  requireWithin('graphs', given.length, 'levels');
  let cells = 0;
  return given.map((value, i) => {
    if (!isRecord(value)) refuse(`levels[${i}]`, 'a level', value);
    const { rows, ...options } = value;
    const level =
      value instanceof Level
        ? value
        : rows
          ? Level.fromAscii(rows as string[], options)
          : new Level(value as unknown as LevelData);
    requireWithin('cells', (cells += level.width * level.height), 'cells');
    return level;
  });
}

function readRecording(list: unknown): TimedCommand[] {
  let last = 0;
  return readList(list, 'commands').map((value, i) => {
    if (!isRecord(value)) refuse(`commands[${i}]`, 'an object', value);
    const { step, ...command } = value;
    last = readInteger(step, `commands[${i}].step`, last);
    return { step: last, ...readCommand(command, `commands[${i}]`) };
  });
}

function checkCost(levels: readonly Level[], commands: readonly Command[], steps: number): void {
  const added = commands.flatMap((command) => (command.do === 'add' ? command : []));
  const profiles = new Set(added.filter(({ kind }) => kind === 'profile').map(({ id }) => id));
  const bakes = commands.filter((command) => profiles.has(command.id) && command.do !== 'remove').length;
  const filled = commands.reduce(
    (sum, command) => sum + (command.do === 'fill' ? command.width * command.height : 0),
    0,
  );
  const cells = levels.reduce((sum, level) => sum + level.width * level.height, 0);
  requireWithin('commands', commands.length, 'commands');
  requireWithin('profiles', profiles.size, 'profiles');
  requireWithin('steps', steps, 'steps of recording');
  requireWithin('actorSteps', steps * added.length, 'steps of recording times actors');
  requireWithin('bakedCells', cells * bakes + filled * profiles.size, 'cells to bake');
}

/** Checks a scene's form and size, and returns it with nothing empty in it. Commands' values are checked as it is played. */
export function readScene(value: unknown): Scene {
  const given = readFields(value, 'scene', KEYS);
  for (const key of ['title', 'about', 'hash']) if (given[key] !== undefined) readName(given[key], key);
  for (const key of ['world', 'view']) checkStorable(readRecord(given[key] ?? {}, key), key);
  new World(given.world ?? {}).dispose();
  const state = typeof given.state === 'string' ? fromBase64(given.state, 'state') : given.state;
  if (state !== undefined && !(state instanceof Uint8Array)) refuse('state', 'a Uint8Array', state);
  const levels = readLevels(given.levels);
  const setup = readList(given.setup, 'setup').map((command, i) => readCommand(command, `setup[${i}]`));
  const commands = readRecording(given.commands);
  const step = readInteger(given.step ?? 0, 'step', 0);
  checkCost(
    levels,
    [...setup, ...commands],
    Math.max(step, readInteger(given.length ?? 0, 'length', 0), commands.at(-1)?.step ?? 0),
  );
  for (const { id } of setup.filter((command) => command.do !== 'add' && !isInput(command))) {
    if (!isLevelId(id))
      refuse('the id of an edit in setup', "a level's, as the members are added there with their settings", id);
  }
  return {
    ...given,
    levels,
    setup,
    state,
    commands: commands.length > 0 ? commands : undefined,
    step: step || undefined,
  };
}

/** A level's data without its cells, its loading report, or anything that has its default. */
export function levelOutline(level: Level): object {
  const { width, height, cellSize, origin, shapes, areaNames, platforms, routes, links } = level;
  const markers = level.markers.map((marker) => ({
    ...marker,
    cell: undefined,
    properties: Object.keys(marker.properties).length > 0 ? marker.properties : undefined,
  }));
  const lists = Object.entries({ shapes, areaNames, markers, platforms, routes, links });
  return {
    width,
    height,
    ...((cellSize.x !== 1 || cellSize.y !== 1) && { cellSize }),
    ...((origin.x !== 0 || origin.y !== 0) && { origin }),
    ...Object.fromEntries(lists.filter(([, list]) => list.length > 0)),
  };
}

export function parseSceneJson(text: string, what: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    damaged(`${what} does not hold valid JSON: ${(error as Error).message}`);
  }
  return isRecord(value) ? value : damaged(`${what} does not hold a scene`);
}

/** The text of a scene file, which is JSON with a line for each level and command. */
export function writeSceneFile(scene: Scene): string {
  const { levels, state, ...rest } = readScene(scene);
  const plane = (values: Uint8Array) => (values.some(Boolean) ? Array.from(values) : undefined);
  const stored = levels.map((level) => ({
    ...levelOutline(level),
    cells: Array.from(level.cells),
    flags: plane(level.flags),
    areas: plane(level.areas),
  }));
  const fields = { ledgenavScene: FILE_VERSION, ...rest, levels: stored, state: state && toBase64(state) };
  const format = (value: unknown) =>
    Array.isArray(value)
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : JSON.stringify(value);
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `  "${key}": ${format(value)}`,
  );
  const text = `{\n${lines.join(',\n')}\n}\n`;
  requireWithin('bytes', text.length, 'characters');
  return text;
}

/** Whether some text is meant as a scene file, as against a level's or a config's JSON. */
export const isSceneFile = (text: string): boolean => /"ledgenavScene"\s*:/.test(readText(text, 'text'));

/** Reads a scene file's text, or its parsed JSON. */
export function readSceneFile(file: string | object): Scene {
  if (typeof file === 'string') requireWithin('bytes', file.length, 'characters');
  else if (!isRecord(file)) refuse('file', 'text or parsed JSON', file);
  const { ledgenavScene: version, ...scene } = typeof file === 'string' ? parseSceneJson(file, 'the scene file') : file;
  if (typeof version !== 'number') damaged('this is not a scene file: it has no "ledgenavScene" number');
  if (version !== FILE_VERSION) {
    throw new LedgenavError(
      'unsupportedVersion',
      `the scene file is of version ${version}, and this ledgenav reads version ${FILE_VERSION}`,
    );
  }
  return readScene(scene);
}
