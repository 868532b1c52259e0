// A level's cells as runs. Kinds and lengths go to separate streams, since each then deflates to a few bits a run.
import { damaged, type ByteReader, type ByteWriter } from './bytes.js';

/** The kind of a run that repeats the line before. Any other kind is one more than the value of its cells. */
const AS_BEFORE = 0;

export interface RunStreams<Stream> {
  readonly kinds: Stream;
  readonly lengths: Stream;
}

export interface RunStyle {
  /** Whether the lines are columns and not rows, which suits towers and shafts. */
  readonly byColumns: boolean;
  /** Cells by which repeating the line before must beat a plain run. Mixing the two makes both less regular. */
  readonly leastGain: number;
}

/** Any can be read back. Which is the shortest depends on the level. */
export const runStyles: readonly RunStyle[] = [false, true].flatMap((byColumns) =>
  [6, 1, 24].map((leastGain) => ({ byColumns, leastGain })),
);

function transposed(cells: Uint8Array | Uint16Array, width: number): Uint16Array {
  const height = cells.length / width;
  return new Uint16Array(cells.length).map((_, i) => cells[(i % height) * width + Math.floor(i / height)]);
}

export function writeRuns(
  rows: Uint8Array | Uint16Array,
  width: number,
  style: RunStyle,
  out: RunStreams<ByteWriter>,
): void {
  const [cells, line] = style.byColumns ? [transposed(rows, width), rows.length / width] : [rows, width];
  out.kinds.number(Number(style.byColumns));
  for (let start = 0, repeatEnd = 0; start < cells.length;) {
    let plainEnd = start + 1;
    while (plainEnd < cells.length && cells[plainEnd] === cells[start]) plainEnd++;
    repeatEnd = Math.max(repeatEnd, start);
    while (start >= line && repeatEnd < cells.length && cells[repeatEnd] === cells[repeatEnd - line]) repeatEnd++;
    const repeats = repeatEnd >= plainEnd + style.leastGain;
    const end = repeats ? repeatEnd : plainEnd;
    out.kinds.number(repeats ? AS_BEFORE : cells[start] + 1);
    out.lengths.number(end - start - 1);
    start = end;
  }
}

export function readRuns(width: number, height: number, from: RunStreams<ByteReader>): Uint16Array {
  const byColumns = from.kinds.number() !== 0;
  const line = byColumns ? height : width;
  const cells = new Uint16Array(width * height);
  for (let start = 0; start < cells.length;) {
    const kind = from.kinds.number();
    const end = start + from.lengths.number() + 1;
    if (end > cells.length || (kind === AS_BEFORE && start < line)) damaged("the link's cells do not fit its level");
    if (kind === AS_BEFORE) for (let i = start; i < end; i++) cells[i] = cells[i - line];
    else cells.fill(kind - 1, start, end);
    start = end;
  }
  return byColumns ? transposed(cells, line) : cells;
}
