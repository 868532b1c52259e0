import { obstacleNames, type Obstacle } from '../generated/enums.js';
import type { Point } from './check.js';
import { asPoint, type Reader } from './exchange.js';
import type { Cell } from './node.js';
import type { ProfileOptions } from './profile.js';
import { describeSettings } from './settings.js';

export type { Obstacle };

/** A change to the profile that a bake has shown to get the body past the obstacle. */
export interface ProfileFix {
  /** The option to change. */
  readonly field: keyof ProfileOptions;
  /** In world units. For `areaCosts`, the costs without the infinite ones. */
  readonly value: number | boolean | Readonly<Record<string, number>>;
  /** The same in the profile's own units, ready for `profile.set`. */
  readonly changes: ProfileOptions;
  /** False if, on a level too large to bake whole for every trial, another obstacle lies further on. */
  readonly opensTrip: boolean;
}

/** What stops a trip, from `graph.explain`. */
export interface Explanation {
  /** True if nothing does. */
  readonly isReachable: boolean;
  /** The kind of obstacle. */
  readonly reason: Obstacle;
  /** The same in words, for people. */
  readonly message: string;
  /** By how much the body misses, in world units, where the reason is a distance; else 0. */
  readonly shortfall: number;
  /** Where the hop or the walk that fails starts. */
  readonly takeoff: Point;
  /** Where that hop or walk would end. */
  readonly landing: Point;
  /** The feet along the body's best try at it. */
  readonly arc: readonly Point[];
  /** What the body runs into. */
  readonly cell: Cell | null;
  /** The smallest change found; null if no single setting helps. */
  readonly fix: ProfileFix | null;
  /** Where a jump fails: the moves that would each do in place of `fix`, such as one more air jump or a dash. */
  readonly moveFixes: readonly ProfileFix[];
}

function readFix(reader: Reader, options: ProfileOptions, cellSize: Point): ProfileFix {
  const field = reader.string() as keyof ProfileOptions;
  const number = reader.number();
  const opensTrip = reader.flag();
  const setting = describeSettings('profile').find(({ name }) => name === field);
  if (!setting) {
    const value = Object.fromEntries(
      Object.entries(options.areaCosts ?? {}).filter(([, cost]) => Number.isFinite(cost)),
    );
    return { field, value, changes: { areaCosts: value }, opensTrip };
  }
  const value = setting.kind === 'flag' ? number !== 0 : number;
  const own = setting.axis && options.units === 'cells' ? number / cellSize[setting.axis] : value;
  return { field, value, changes: { [field]: own }, opensTrip };
}

/** @internal */
export function readExplanation(reader: Reader, options: ProfileOptions, cellSize: Point): Explanation {
  const reason = obstacleNames[reader.integer()];
  return {
    isReachable: reason === 'none',
    reason,
    message: reader.string(),
    shortfall: reader.number(),
    takeoff: reader.point(),
    landing: reader.point(),
    arc: reader.list(asPoint),
    cell: reader.flag() ? { col: reader.integer(), row: reader.integer() } : null,
    fix: reader.flag() ? readFix(reader, options, cellSize) : null,
    moveFixes: reader.list(() => readFix(reader, options, cellSize)),
  };
}
