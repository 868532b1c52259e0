import { LedgenavError, Level, type Legend, type LevelData, type LevelPlacement } from '../src/index.js';
import { readFields, readFlag, readInteger, readName, readPoint, refuse } from '../src/check.js';
import { readCellSize } from '../src/level-input.js';
import { placeLevel } from '../src/terrain.js';
import { composeTerrain } from './compose.js';
import { loadConfig, parseConfig, type Config, type ConfigSource } from './config.js';
import { decideRules } from './conventions.js';
import type { LevelDocument } from './document.js';
import { FeatureReader } from './features.js';
import { invalid, type Fields } from './fields.js';
import type { FileContent, FileSet, OpenLinked } from './files.js';
import { summarise, type LayerSummary } from './inventory.js';
import type { LdtkChoice } from './ldtk-layout.js';
import { readLdtk } from './ldtk.js';
import { listOf, readRules, type Rules } from './rules.js';
import { Selector } from './select.js';
import { isDrawing, openSource, type LevelSource } from './source.js';
import { parseFile } from './tiled-xml.js';
import { readTiled } from './tiled.js';

export interface LoadOptions extends LdtkChoice, LevelPlacement {
  /** What in the file is solid, one-way and so on. Default: found by convention. */
  rules?: Rules;
  /** Short for `rules.tileShapes`. */
  tileShapes?: boolean;
  /** Supplies `rules`, `legend`, `cellSize` and `origin` where they are not given here. */
  config?: ConfigSource;
  /** For levels drawn with characters. */
  legend?: Legend;
  /** The path or URL of a level that is given by its contents, so that its tilesets can be found. */
  base?: string | URL;
  /** Tilesets, templates and level files, by name or path. */
  files?: FileSet | Readonly<Record<string, FileContent>>;
  /** Which of a set of files is the level, if several could be. */
  file?: string;
}

const optionNames = 'rules tileShapes config legend cellSize origin level world depth base files file'.split(' ');

function checkOptions(options: LoadOptions): void {
  readFields(options, 'options', optionNames);
  readRules(options.rules ?? {});
  readFlag(options.tileShapes, 'tileShapes');
  readCellSize(options.cellSize ?? undefined);
  if (options.origin != null) readPoint(options.origin, 'origin');
  const checkKey = (key: unknown, field: string) =>
    typeof key === 'number' ? readInteger(key, field, 0) : readName(key, field);
  if (options.level !== undefined && listOf(options.level).length === 0)
    refuse('level', 'one level or more', options.level);
  for (const level of listOf(options.level)) checkKey(level, 'level');
  if (options.world !== undefined) checkKey(options.world, 'world');
  if (options.depth !== undefined) readInteger(options.depth, 'depth');
  if (options.file !== undefined) readName(options.file, 'file');
}

function readDocument(file: Fields, options: LoadOptions, open: OpenLinked): Promise<LevelDocument> {
  if (['levels', 'worlds', 'layerInstances'].some((key) => file.has(key))) return readLdtk(file, options, open);
  if (!file.has('layers') || !file.has('tilewidth')) {
    const part = file.has('object') ? 'template' : file.has('tilewidth') && 'tileset';
    invalid(
      file.where,
      part ? `this is a ${part}; load the map that uses it` : 'this is neither a Tiled map nor an LDtk project',
    );
  }
  const choice = (['level', 'world', 'depth'] as const).find((key) => options[key] !== undefined);
  if (choice)
    throw new LedgenavError('invalidArgument', `${file.where}: ${choice} is for LDtk; a Tiled map is one level`);
  return readTiled(file, open);
}

function buildLevel(document: LevelDocument, given: Rules): Level {
  const selector = new Selector(document.layers);
  const { rules, chosen, warnings } = decideRules(document, given, selector);
  const features = new FeatureReader(document, selector);
  return composeTerrain(document, rules, selector).with({
    ...features.read(rules),
    report: {
      format: document.format,
      rules,
      chosen: [...document.chosen, ...chosen],
      warnings: [...document.warnings, ...warnings, ...features.warnings],
      levels: document.levels,
    },
  });
}

/** A new cell size scales the file's pixels about (0, 0), as a game that scales its map does. */
function rescale(level: Level, { cellSize, origin }: LevelPlacement): Level {
  if (cellSize === undefined) return placeLevel(level, { origin });
  const size = readCellSize(cellSize);
  const scaled = { x: (level.origin.x * size.x) / level.cellSize.x, y: (level.origin.y * size.y) / level.cellSize.y };
  return placeLevel(level, { cellSize, origin: origin ?? scaled });
}

/** Adds the file's name to the errors of code that does not know it. */
function inFile(name: string, read: () => Level): Level {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof LedgenavError) || error.message.startsWith(name)) throw error;
    throw new LedgenavError(error.code, `${name}: ${error.message}`);
  }
}

/** Reads a Tiled map, an LDtk project, a level drawn with characters, or the JSON of a `Level`. */
export async function loadLevel(source: LevelSource, options: LoadOptions = {}): Promise<Level> {
  checkOptions(options);
  const { main, open, config: droppedConfig } = await openSource(source, options);
  let config: Config = {};
  if (options.config !== undefined) config = await loadConfig(options.config);
  else if (droppedConfig) config = parseConfig(droppedConfig);
  const placement = { cellSize: options.cellSize ?? config.cellSize, origin: options.origin ?? config.origin };

  if (isDrawing(main)) {
    const legend = options.legend ?? config.legend;
    return inFile(main.name, () => Level.fromAscii(main.content as string, { ...placement, legend }));
  }
  const file = parseFile(main);
  if (file.has('cells'))
    return inFile(main.name, () => rescale(new Level(file.raw as unknown as LevelData), placement));
  const document = await readDocument(file, options, open);
  const rules = {
    ...(options.rules ?? config.rules),
    ...(options.tileShapes !== undefined && { tileShapes: options.tileShapes }),
  };
  return inFile(main.name, () => rescale(buildLevel(document, rules), placement));
}

/** The layers of a Tiled or LDtk file, with all that rules can select them by. Other files have none. */
export async function listLayers(source: LevelSource, options: LoadOptions = {}): Promise<LayerSummary[]> {
  checkOptions(options);
  const { main, open } = await openSource(source, options);
  const file = isDrawing(main) ? null : parseFile(main);
  return file && !file.has('cells') ? (await readDocument(file, options, open)).layers.map(summarise) : [];
}
