import { isRecord, readFields, readFinite, readFlag, readName, readText, refuse } from './check.js';

/** The values of `Level.cells`. A value of `firstShape + i` stands for `Level.shapes[i]`. */
export const CellCode = Object.freeze({ empty: 0, solid: 1, oneWay: 2, firstShape: 3 });

/** The bits of `Level.flags`. Those from `springHalfCell` up hold the height of a spring in half cells. */
export const CellFlag = Object.freeze({ ladder: 1, hazard: 2, springHalfCell: 4 });

/** What fills a cell. Slopes and partial cells are 'shaped'. */
export type CellKind = 'empty' | 'solid' | 'oneWay' | 'shaped';

/** A trapezoid inside a cell. Lengths are 0..1 of the cell; heights go up from its bottom. */
export interface CellShape {
  /** Where it starts. */
  readonly left: number;
  /** Where it ends. */
  readonly right: number;
  /** The height of its bottom. */
  readonly underside: number;
  /** Height of the surface at `left`. */
  readonly heightLeft: number;
  /** Height of the surface at `right`. */
  readonly heightRight: number;
  /** Whether only its surface stops a body, and only from above. */
  readonly oneWay: boolean;
}

/** Surface heights at the left and right. "Up" rises to the right. */
const slopeHeights = {
  slope45Up: [0, 1],
  slope45Down: [1, 0],
  slopeGentleUpLow: [0, 0.5],
  slopeGentleUpHigh: [0.5, 1],
  slopeGentleDownHigh: [1, 0.5],
  slopeGentleDownLow: [0.5, 0],
} as const;

/**
 * The usual slope tiles. "Up" rises to the right, and a gentle slope takes two cells.
 * @useDeclaredType
 */
export type SlopeKind = keyof typeof slopeHeights;
/** A cell that one word describes. */
export type CellName = 'empty' | 'solid' | 'oneWay' | 'ladder' | 'hazard' | SlopeKind;

/** What one cell holds: a name, or an object that combines several things. */
export type CellDescription =
  | CellName
  | {
      kind?: CellName;
      /** Fields left out are those of a full cell. */
      shape?: Partial<CellShape>;
      ladder?: boolean;
      hazard?: boolean;
      /** Throws a body that stands in or on the cell this many cells up: a multiple of 0.5, at most 31.5. */
      spring?: number;
      area?: string;
      marker?: string;
    };

/** A checked cell description. `shape` is set exactly when `code` is `CellCode.firstShape`. */
export interface CellData {
  /** A `CellCode`. */
  readonly code: number;
  /** The trapezoid of a shaped cell. */
  readonly shape: CellShape | null;
  /** `CellFlag` bits. */
  readonly flags: number;
  /** The name of its area. */
  readonly area: string | null;
  /** The name of its marker. */
  readonly marker: string | null;
}

const cellNames = ['empty', 'solid', 'oneWay', 'ladder', 'hazard', ...Object.keys(slopeHeights)];
const fullCell = { left: 0, right: 1, underside: 0, heightLeft: 1, heightRight: 1 };
const shapeLengths = Object.keys(fullCell) as (keyof typeof fullCell)[];

/** Checks a shape and fills in its missing fields. */
export function readShape(value: unknown, field: string): CellShape {
  const given = readFields(value, field, [...shapeLengths, 'oneWay']);
  const shape = { ...fullCell, oneWay: readFlag(given.oneWay, `${field}.oneWay`) };
  for (const key of shapeLengths) {
    const length = readFinite(given[key] ?? fullCell[key], `${field}.${key}`);
    if (length < 0 || length > 1) refuse(`${field}.${key}`, 'from 0 to 1', length);
    shape[key] = length;
  }
  const { left, right, underside, heightLeft, heightRight } = shape;
  if (right <= left) refuse(`${field}.right`, `above left (${left})`, right);
  if (underside > Math.min(heightLeft, heightRight) || underside >= Math.max(heightLeft, heightRight)) {
    refuse(`${field}.underside`, 'below the surface', underside);
  }
  return Object.freeze(shape);
}

function readCellName(value: unknown, field: string): CellName {
  if (typeof value === 'string' && cellNames.includes(value)) return value as CellName;
  return refuse(field, `one of ${cellNames.join(', ')}`, value);
}

function shapeOf(kind: CellName, given: unknown, field: string): CellShape | null {
  if (given !== undefined) {
    if (kind !== 'solid' && kind !== 'oneWay') {
      refuse(`${field}.kind`, 'solid or oneWay beside a shape', kind);
    }
    const shape = readShape(given, `${field}.shape`);
    return kind === 'oneWay' ? Object.freeze({ ...shape, oneWay: true }) : shape;
  }
  if (kind === 'solid' || kind === 'oneWay') return { ...fullCell, oneWay: kind === 'oneWay' };
  if (kind === 'empty' || kind === 'ladder' || kind === 'hazard') return null;
  const [heightLeft, heightRight] = slopeHeights[kind];
  return Object.freeze({ ...fullCell, heightLeft, heightRight, oneWay: false });
}

function codeOf(shape: CellShape | null): number {
  if (!shape) return CellCode.empty;
  if (shapeLengths.some((key) => shape[key] !== fullCell[key])) return CellCode.firstShape;
  return shape.oneWay ? CellCode.oneWay : CellCode.solid;
}

function springFlags(value: unknown, field: string): number {
  const halfCells = 2 * readFinite(value ?? 0, `${field}.spring`);
  if (!Number.isInteger(halfCells) || halfCells < 0 || halfCells > 63) {
    refuse(`${field}.spring`, 'a height in cells, from 0 to 31.5 in steps of 0.5', value);
  }
  return halfCells * CellFlag.springHalfCell;
}

/** Turns a cell description into data. `field` names the description in an error. */
export function readCell(description: unknown, field = 'cell'): CellData {
  readText(field, 'field');
  const given = isRecord(description)
    ? readFields(description, field, ['kind', 'shape', 'ladder', 'hazard', 'spring', 'area', 'marker'])
    : { kind: readCellName(description, field) };
  const impliedKind = given.shape === undefined ? 'empty' : 'solid';
  const kind = readCellName(given.kind ?? impliedKind, `${field}.kind`);
  const shape = shapeOf(kind, given.shape, field);
  const code = codeOf(shape);
  const ladder = readFlag(given.ladder, `${field}.ladder`) || kind === 'ladder';
  const hazard = readFlag(given.hazard, `${field}.hazard`) || kind === 'hazard';
  return {
    code,
    shape: code === CellCode.firstShape ? shape : null,
    flags: (ladder ? CellFlag.ladder : 0) | (hazard ? CellFlag.hazard : 0) | springFlags(given.spring, field),
    area: given.area === undefined ? null : readName(given.area, `${field}.area`),
    marker: given.marker === undefined ? null : readName(given.marker, `${field}.marker`),
  };
}
