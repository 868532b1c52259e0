import type { Point } from './check.js';
import type { CellShape } from './level-cell.js';
import type { LevelPlacement } from './level-input.js';

// Every position here is in world units with y down; `Level.toWorld` gives it for y up.

/** The custom properties that an editor has stored, by name. */
export type LevelProperties = Readonly<Record<string, unknown>>;

/** A named spot: a letter of an ASCII level, a Tiled object or an LDtk entity. */
export interface Marker {
  /** Its letter, or its name in the editor. */
  readonly name: string;
  /** The Tiled class or LDtk identifier, where there is one. */
  readonly class?: string;
  /** The cell that a body standing at `position` has its feet in. */
  readonly cell: { readonly col: number; readonly row: number };
  /** The feet: the bottom centre. */
  readonly position: Point;
  /** Those that it has in the editor. */
  readonly properties: LevelProperties;
}

/** A moving platform that the level's file describes. */
export interface LevelPlatform {
  /** Its name in the editor. */
  readonly name: string;
  /** The middle of the platform's top at each stop. */
  readonly stops: readonly Point[];
  /** In world units. */
  readonly width: number;
  /** In world units. Only its top carries bodies. */
  readonly height: number;
  /** World units per second. */
  readonly speed: number;
  /** Seconds at each stop. */
  readonly wait: number;
}

/** A patrol route that the level's file describes. */
export interface LevelRoute {
  /** Its name in the editor. */
  readonly name: string;
  /** In the order of their visits. */
  readonly points: readonly Point[];
  /** Whether the last point leads back to the first. */
  readonly loop: boolean;
}

/** A custom link, such as a teleporter, that the level's file describes. */
export interface LevelLink {
  /** Its name in the editor. */
  readonly name: string;
  /** Where it starts. */
  readonly from: Point;
  /** Where it leads. */
  readonly to: Point;
  /** Seconds. */
  readonly cost: number;
  /** Whether it also leads back. */
  readonly bidirectional: boolean;
}

/** How a file was turned into cells. */
export interface LevelReport {
  /** The editor that wrote the file. */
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
  /** In cells. */
  width: number;
  /** In cells. */
  height: number;
  /** A `CellCode` for each cell, row by row from the top left. */
  cells: ArrayLike<number>;
  /** `CellFlag` bits for each cell. Default: none. */
  flags?: ArrayLike<number>;
  /** For each cell, 0 or one more than an index into `areaNames`. */
  areas?: ArrayLike<number>;
  /** What the codes from `CellCode.firstShape` on stand for. Fields left out are those of a full cell. */
  shapes?: readonly Partial<CellShape>[];
  /** What `areas` refers to. */
  areaNames?: readonly string[];
  /** Named spots. */
  markers?: readonly (Pick<Marker, 'name' | 'position'> & Partial<Marker>)[];
  /** Moving platforms. */
  platforms?: readonly LevelPlatform[];
  /** Patrol routes. */
  routes?: readonly LevelRoute[];
  /** Custom links. */
  links?: readonly LevelLink[];
  /** How `loadLevel` read the file. */
  report?: LevelReport | null;
}
