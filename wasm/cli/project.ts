// From a command line to a level, its profiles and its baked graph.

import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Place } from '../levels/check-markers.js';
import { parseJson } from '../levels/files.js';
import { loadConfig, loadLevel, type Config, type LoadOptions } from '../levels/index.js';
import { readRules } from '../levels/rules.js';
import { configName } from '../levels/source.js';
import { quote } from '../src/check.js';
import { LedgenavError, World, type Graph, type Level, type Profile } from '../src/index.js';
import { usageError, type Arguments } from './command.js';
import { print, Progress } from './output.js';

export interface Project {
  readonly file: string;
  readonly configFile: string | null;
  /** With the command line's rules and settings in it. */
  readonly config: Config & Required<Pick<Config, 'profiles'>>;
  readonly loadOptions: LoadOptions;
}

/** The config beside the level or in a folder above it, else the one in the current folder. */
function findConfig(file: string): string | null {
  for (let folder = dirname(resolve(file)); ; folder = dirname(folder)) {
    if (existsSync(join(folder, configName))) return join(folder, configName);
    if (folder === dirname(folder)) return existsSync(configName) ? resolve(configName) : null;
  }
}

function readSetting(text: string): [string, unknown] {
  const [, name, value] = /^(\w+)=(.+)$/s.exec(text) ?? usageError(`--set takes name=value, not ${quote(text)}`);
  if (!Number.isNaN(Number(value))) return [name, Number(value)];
  return [name, /^([{[]|true$|false$)/.test(value) ? parseJson(value, `--set ${name}`) : value];
}

function chooseProfiles(config: Config, args: Arguments): Project['config']['profiles'] {
  const listed = config.profiles ?? {};
  const known = Object.keys(listed).length > 0 ? listed : { default: {} };
  const changes = Object.fromEntries(args.all('set').map(readSetting));
  const names = args.has('profile') ? args.all('profile') : Object.keys(known);
  const unknown = names.find((name) => !Object.hasOwn(known, name));
  if (unknown !== undefined)
    usageError(`there is no profile ${quote(unknown)}; there are ${Object.keys(known).join(', ')}`);
  return Object.fromEntries(names.map((name) => [name, { ...known[name], ...changes }]));
}

export async function openProject(file: string, args: Arguments): Promise<Project> {
  const configFile = args.one('config') ?? findConfig(file);
  const stored = configFile === null ? {} : await loadConfig(configFile);
  const givenRules = args.one('rules');
  const rules = {
    ...(givenRules === undefined ? stored.rules : readRules(parseJson(givenRules, '--rules'))),
    ...(args.has('solid') && { solid: { layer: args.all('solid') } }),
  };
  const config = { ...stored, rules, profiles: chooseProfiles(stored, args) };
  const level = args.has('level') ? args.all('level') : undefined;
  return {
    file,
    configFile,
    config,
    loadOptions: { config, level, world: args.one('world'), depth: args.integer('depth') },
  };
}

/** Loads the level, and tells what conventions chose, as a result may rest on a wrong choice. */
export async function loadAndReport({ file, loadOptions }: Project): Promise<Level> {
  const level = await loadLevel(file, loadOptions);
  const notes = [...(level.report?.chosen ?? []), ...(level.report?.warnings ?? [])];
  print(
    notes.map((note) => `${file}: note: ${note}`),
    process.stderr,
  );
  return level;
}

/** The profile that stands for the player: the one named so, else the first. */
export function playerOf({ config }: Project, args: Arguments): string {
  if (args.all('profile').length > 1) usageError('this command takes one --profile');
  return Object.hasOwn(config.profiles, 'player') ? 'player' : Object.keys(config.profiles)[0];
}

function addProfile(world: World, { config }: Project, name: string): Profile {
  try {
    return world.addProfile(config.profiles[name]);
  } catch (error) {
    throw error instanceof LedgenavError
      ? new LedgenavError(error.code, `profile ${quote(name)}: ${error.message}`)
      : error;
  }
}

/** Bakes the level for the named profiles and lends the graph to `use`. */
export async function withGraph<T>(
  project: Project,
  level: Level,
  names: readonly string[],
  use: (graph: Graph, profiles: Profile[]) => T | Promise<T>,
): Promise<T> {
  using world = new World(project.config.world);
  const progress = new Progress(`Baking ${project.file}`);
  const graph = world.addGraph(level);
  const profiles = names.map((name) => addProfile(world, project, name));
  await graph.bakeAsync({ budgetMs: 50, onProgress: (fraction) => progress.show(fraction) });
  progress.end();
  return await use(graph, profiles);
}

/** "x,y" is a position, and anything else a marker's name. */
export function readPlace(text: string): Place {
  const pair = /^\s*(-?[\d.]+)\s*,\s*(-?[\d.]+)\s*$/.exec(text);
  return pair ? { x: Number(pair[1]), y: Number(pair[2]) } : text;
}
