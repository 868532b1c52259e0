import { linkTypeNames, type LinkType } from '../generated/enums.js';
import { isRecord, readChoice, readFinite, readInteger, readPoint, readRecord, refuse, type Point } from './check.js';
import { send, type Reader } from './exchange.js';
import { native } from './native.js';

/** Before physics step `step` (from 0), hold `vx` from then on, and set `vy` once if given. */
export interface Move {
  /** Counted from take-off. */
  readonly step: number;
  /** In world units a second. */
  readonly vx: number;
  /** In world units a second, along the world's y axis. */
  readonly vy?: number;
}

/** One way from a node to another. */
export interface Link {
  /** The index of the node that it leaves. */
  readonly from: number;
  /** The index of the node that it leads to. */
  readonly to: number;
  /** How the body gets there. */
  readonly type: LinkType;
  /** Seconds from node to node, times area costs, plus the profile's penalty for the type. */
  readonly cost: number;
  /** Where the feet leave the ground. For a link that is not airborne: where they stand on the node. */
  readonly takeoff: Point;
  /** Where the feet meet the ground again, or stand on the other node. */
  readonly landing: Point;
  /** The launch velocity. `x` is the first sideways speed, which starts after `steerDelay` steps. */
  readonly velocity: Point;
  /** All the steps from `takeoff` to `landing`. A body with momentum spends the first `runUpSteps` on the ground. */
  readonly airSteps: number;
  /** How many of `airSteps` are a run-up. */
  readonly runUpSteps: number;
  /** The steps before the body first moves sideways. */
  readonly steerDelay: number;
  /** The whole recipe of an airborne link, from rest on `takeoff`. Empty for other links. */
  readonly moves: readonly Move[];
  /** On ride and custom links only: which one of the graph's it is. */
  readonly tag?: number;
}

/** The part of a link that says how to fly it. */
export type Flight = Pick<Link, 'type' | 'takeoff' | 'landing' | 'airSteps' | 'moves'>;

function readMove(reader: Reader): Move {
  const step = reader.integer();
  const vx = reader.number();
  const vy = reader.number();
  return Number.isNaN(vy) ? { step, vx } : { step, vx, vy };
}

export function readLink(reader: Reader): Link {
  const link = {
    from: reader.integer(),
    to: reader.integer(),
    type: linkTypeNames[reader.integer()],
    cost: reader.number(),
    takeoff: reader.point(),
    landing: reader.point(),
    velocity: reader.point(),
    airSteps: reader.integer(),
    runUpSteps: reader.integer(),
    steerDelay: reader.integer(),
    moves: reader.list(readMove),
  };
  const tag = reader.number();
  return link.type === 'ride' || link.type === 'custom' ? { ...link, tag } : link;
}

/** The tag of a link of this type; undefined for another link, or for none. */
export function tagOf(link: unknown, type: LinkType): number | undefined {
  if (link == null) return undefined;
  const given = readRecord(link, 'link');
  const isOfType = linkTypeNames[readChoice(given.type, 'link.type', linkTypeNames)] === type;
  return isOfType ? readInteger(given.tag, 'link.tag', 0, 2 ** 32 - 1) : undefined;
}

function moveNumbers(move: unknown, field: string): number[] {
  if (!isRecord(move)) refuse(field, 'an object with step and vx', move);
  const vy = move.vy === undefined ? NaN : readFinite(move.vy, `${field}.vy`);
  return [readInteger(move.step, `${field}.step`, 0), readFinite(move.vx, `${field}.vx`), vy];
}

/** Checks a user's link and hands it to the next binding's `sentLink()`. */
export function sendLink(link: unknown): void {
  if (!isRecord(link)) refuse('link', 'an object', link);
  if (!Array.isArray(link.moves)) refuse('link.moves', 'a list', link.moves);
  const moves = Array.from(link.moves, (move, i) => moveNumbers(move, `link.moves[${i}]`));
  const early = moves.findIndex(([step], i) => i > 0 && step < moves[i - 1][0]);
  if (early > 0) refuse(`link.moves[${early}].step`, 'no earlier than the move before', moves[early][0]);
  send([
    readChoice(link.type, 'link.type', linkTypeNames),
    ...[readPoint(link.takeoff, 'link.takeoff'), readPoint(link.landing, 'link.landing')].flatMap(({ x, y }) => [x, y]),
    readInteger(link.airSteps, 'link.airSteps', 0, native.maxAirSteps()),
    moves.length,
    ...moves.flat(),
  ]);
}
