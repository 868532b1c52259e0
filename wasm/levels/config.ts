import {
  LedgenavError,
  type Legend,
  type LevelPlacement,
  type ProfileOptions,
  type WorldOptions,
} from '../src/index.js';
import { readFields, readFlag, readName, readRecord, refuse } from '../src/check.js';
import { readCellSize } from '../src/level-input.js';
import { fromContent, fromLocation, parseJson, type FileContent, type SourceFile } from './files.js';
import { listOf, readRules, type OneOrMore, type Rules } from './rules.js';
import { isLocation } from './source.js';

/** The contents of ledgenav.config.json, which the API, the command and the viewer all read. */
export interface Config extends LevelPlacement {
  /** The version of this format. */
  version?: 1;
  /** What in a level's file is solid, one-way and so on. */
  rules?: Rules;
  /** For levels drawn with characters. */
  legend?: Legend;
  /** Options of `new World`. */
  world?: WorldOptions;
  /** Settings of `world.addProfile`, by name. */
  profiles?: Readonly<Record<string, ProfileOptions>>;
  /** Options of `checkLevel`. */
  check?: { spawn?: string; goals?: OneOrMore<string>; allowTraps?: boolean };
}

/** A config, its file's path or URL, or that file's contents. */
export type ConfigSource = Config | URL | FileContent;

export function checkConfig(value: unknown): Config {
  const known = ['$schema', 'version', 'rules', 'legend', 'cellSize', 'origin', 'world', 'profiles', 'check'];
  const config = readFields(value, 'the config', known);
  if ((config.version ?? 1) !== 1) refuse('version', '1, the newest that this ledgenav reads', config.version);
  readRules(config.rules ?? {});
  readCellSize(config.cellSize);
  readRecord(config.world ?? {}, 'world');
  for (const [name, profile] of Object.entries(readRecord(config.profiles ?? {}, 'profiles'))) {
    readRecord(profile, `profiles.${name}`);
  }
  const check = readFields(config.check ?? {}, 'check', ['spawn', 'goals', 'allowTraps']);
  readFlag(check.allowTraps, 'check.allowTraps');
  if (check.spawn !== undefined) readName(check.spawn, 'check.spawn');
  for (const goal of listOf(check.goals)) readName(goal, 'check.goals');
  return config;
}

export function parseConfig({ name, content }: SourceFile): Config {
  const value = typeof content === 'string' ? parseJson(content, name) : content;
  try {
    return checkConfig(value);
  } catch (error) {
    throw error instanceof LedgenavError ? new LedgenavError(error.code, `${name}: ${error.message}`) : error;
  }
}

/** Reads and checks a config file from a path, URL, text, bytes, `File` or object. */
export async function loadConfig(source: ConfigSource): Promise<Config> {
  return parseConfig(
    await (isLocation(source) ? fromLocation(source.toString(), 'the config') : fromContent(source, 'config')),
  );
}
