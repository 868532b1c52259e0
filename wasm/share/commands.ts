// What can be done to a scene, as plain data.
import { isRecord, readChoice, readFields, readInteger, readName, refuse, type Point } from '../src/check.js';
import type { CellDescription } from '../src/level.js';

/** A position, or the name of a marker. */
export type ScenePlace = Point | string;
/** A member's options, as JSON holds them. */
export type SceneSettings = Readonly<Record<string, unknown>>;

/** `profile`, `graph`, `agent` and `target` are ids. Without `graph`, it is the graph at the position. */
export type Addition =
  | { kind: 'profile' | 'flyingProfile' }
  | { kind: 'zone'; graph?: string }
  | { kind: 'agent'; profile: string; position?: ScenePlace; graph?: string }
  | { kind: 'target'; position?: ScenePlace; agent?: string }
  | {
      kind: 'enemy';
      type: string;
      profile: string;
      position: ScenePlace;
      graph?: string;
      target?: string;
      patrol?: readonly ScenePlace[];
    }
  | { kind: 'platform'; stops: readonly ScenePlace[]; graph?: string }
  | { kind: 'link'; from: ScenePlace; to: ScenePlace; graph?: string };

/** The kinds of thing that a scene can have. */
export type MemberKind = Addition['kind'];

/** Changes to the scene itself. They outlast a rewind, and can be undone. */
export type Edit =
  | ({ do: 'add'; settings?: SceneSettings } & Addition)
  | { do: 'remove' }
  /** Replaces all settings. */
  | { do: 'set'; settings: SceneSettings }
  | { do: 'use'; profile: string }
  | { do: 'place'; position: ScenePlace }
  | { do: 'patrol'; points: readonly ScenePlace[] }
  | { do: 'fill'; col: number; row: number; width: number; height: number; cell: CellDescription };

/** What a player or a game's code does. Acting after a rewind replaces what came later. */
export type Input = { do: 'goTo'; to: ScenePlace } | { do: 'stop' } | { do: 'press'; buttons: SceneSettings };

/** `id` names the graph, profile or actor that it is about. */
export type Command = Readonly<(Edit | Input) & { id: string }>;
/** A command, and the step before which it is applied. */
export type TimedCommand = Command & { readonly step: number };

const FIELDS: Record<Command['do'], string[]> = {
  add: ['kind', 'settings'],
  remove: [],
  set: ['settings'],
  use: ['profile'],
  place: ['position'],
  patrol: ['points'],
  fill: ['col', 'row', 'width', 'height', 'cell'],
  goTo: ['to'],
  stop: [],
  press: ['buttons'],
};

const KIND_FIELDS: Record<MemberKind, string[]> = {
  profile: [],
  zone: ['graph'],
  flyingProfile: [],
  platform: ['stops', 'graph'],
  link: ['from', 'to', 'graph'],
  agent: ['profile', 'position', 'graph'],
  target: ['position', 'agent'],
  enemy: ['type', 'profile', 'position', 'graph', 'target', 'patrol'],
};

/** Each may refer to those before it. */
export const memberKinds = Object.keys(KIND_FIELDS) as MemberKind[];

export const isLevelId = (id: string): boolean => /^level \d+$/.test(id);
export const isInput = (command: Command): boolean => ['goTo', 'stop', 'press'].includes(command.do);

const MOST_DEPTH = 32;

/** Refuses what JSON would drop or turn into something else. It writes Infinity as null, which settings read back. */
export function checkStorable(value: unknown, field: string, depth = 0): void {
  if (depth > MOST_DEPTH) refuse(field, `nested at most ${MOST_DEPTH} deep`, value);
  if (Number.isNaN(value) || ['bigint', 'symbol', 'function'].includes(typeof value))
    refuse(field, 'plain data', value);
  if (typeof value !== 'object' || value === null) return;
  for (const [key, item] of Object.entries(value)) checkStorable(item, `${field}.${key}`, depth + 1);
}

/** Checks the names of a command's fields. Their values are checked by the calls that they go to. */
export function readCommand(value: unknown, field: string): Command {
  if (!isRecord(value)) refuse(field, 'an object', value);
  readChoice(value.do, `${field}.do`, Object.keys(FIELDS));
  readName(value.id, `${field}.id`);
  if (value.do === 'add') readChoice(value.kind, `${field}.kind`, memberKinds);
  if (value.do === 'fill') {
    for (const start of ['col', 'row']) readInteger(value[start], `${field}.${start}`);
    for (const side of ['width', 'height']) readInteger(value[side], `${field}.${side}`, 1);
  }
  checkStorable(value, field);
  const settings = value.do === 'set' ? value.settings : (value.settings ?? {});
  if (!isRecord(settings)) refuse(`${field}.settings`, 'an object', value.settings);
  const ofKind = value.do === 'add' ? KIND_FIELDS[value.kind as MemberKind] : [];
  return readFields(value, field, ['do', 'id', ...FIELDS[value.do as Command['do']], ...ofKind]) as Command;
}
