import type { Point } from './check.js';
import type { CellShape } from './level-cell.js';
import type { LevelPlacement } from './level-input.js';

// Every position here is in world units with y down; `Level.toWorld` gives it for y up.

export type LevelProperties = Readonly<Record<string, unknown>>;

/** A named spot: a letter of an ASCII level, a Tiled object or an LDtk entity. */
export interface Marker {
  readonly name: string;
  /** The Tiled class or LDtk identifier, where there is one. */
  readonly class?: string;
  /** The cell that a body standing at `position` has its feet in. */
  readonly cell: { readonly col: number; readonly row: number };
  /** The feet: the bottom centre. */
  readonly position: Point;
  readonly properties: LevelProperties;
}

/** A moving platform that the level's file describes. */
export interface LevelPlatform {
  readonly name: string;
  /** The middle of the platform's top at each stop. */
  readonly stops: readonly Point[];
  readonly width: number;
  readonly height: number;
  /** World units per second. */
  readonly speed: number;
  /** Seconds at each stop. */
  readonly wait: number;
}

/** A patrol route that the level's file describes. */
export interface LevelRoute {
  readonly name: string;
  readonly points: readonly Point[];
  /** Whether the last point leads back to the first. */
  readonly loop: boolean;
}

/** A custom link, such as a teleporter, that the level's file describes. */
export interface LevelLink {
  readonly name: string;
  readonly from: Point;
  readonly to: Point;
  /** Seconds. */
  readonly cost: number;
  readonly bidirectional: boolean;
}

/** How a file was turned into cells. */
export interface LevelReport {
  readonly format: 'tiled' | 'ldtk';
  /** The rules that were applied. Passing them as `rules` gives the same level. */
  readonly rules: object;
  /** One sentence for each thing that a convention, rather than a given rule, decided. */
  readonly chosen: readonly string[];
  /** What looked as if it might matter and was left out or approximated. */
  readonly warnings: readonly string[];
  /** The names of all levels in the file. */
  readonly levels: readonly string[];
}

/** What `new Level` takes. A Level, or a structured clone of one, has this form too. */
export interface LevelData extends LevelPlacement {
  /** The version of this form, for when it is stored as JSON. */
  version?: 1;
  width: number;
  height: number;
  cells: ArrayLike<number>;
  flags?: ArrayLike<number>;
  areas?: ArrayLike<number>;
  shapes?: readonly Partial<CellShape>[];
  areaNames?: readonly string[];
  markers?: readonly (Pick<Marker, 'name' | 'position'> & Partial<Marker>)[];
  platforms?: readonly LevelPlatform[];
  routes?: readonly LevelRoute[];
  links?: readonly LevelLink[];
  report?: LevelReport | null;
}
