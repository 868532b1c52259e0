// Paints cells.
import type { CellDescription, Graph, Point } from 'ledgenav';
import { clamp } from './camera.js';
import { cellUnder } from './draw/terrain.js';
import type { Drag } from './ui/pointer.js';
import type { Viewer } from './viewer.js';

export const brushes = {
  Solid: 'solid',
  Empty: 'empty',
  'One-way': 'oneWay',
  Ladder: 'ladder',
  Hazard: 'hazard',
  Spring: { spring: 7 },
  'Half tile': { shape: { heightLeft: 0.5, heightRight: 0.5 } },
  'Slope up': 'slope45Up',
  'Slope down': 'slope45Down',
  'Gentle up, low': 'slopeGentleUpLow',
  'Gentle up, high': 'slopeGentleUpHigh',
  'Gentle down, high': 'slopeGentleDownHigh',
  'Gentle down, low': 'slopeGentleDownLow',
  'Area: mud': { area: 'mud' },
} satisfies Record<string, CellDescription>;

/** A graph's id in its scene. */
export const idOf = (graph: Graph) => `level ${graph.world.graphs.indexOf(graph) + 1}`;

export class Brush {
  kind: keyof typeof brushes = 'Solid';
  /** In cells. */
  springHeight = brushes.Spring.spring;
  paintsRectangles = false;

  constructor(private readonly viewer: Viewer) {}

  /** Paints the cells between two corners, as far as they are in the level. False if none is. */
  fill(from: Point, to: Point, joinsLast: boolean): boolean {
    const graph = this.viewer.graphAt(from);
    const [a, b] = [cellUnder(graph, from), cellUnder(graph, to)];
    const span = (p: number, q: number, size: number) => [
      clamp(Math.min(p, q), 0, size),
      clamp(Math.max(p, q) + 1, 0, size),
    ];
    const [[col, right], [row, bottom]] = [span(a.col, b.col, graph.width), span(a.row, b.row, graph.height)];
    if (col === right || row === bottom) return false;
    const id = idOf(graph);
    const cell = this.kind === 'Spring' ? { spring: this.springHeight } : brushes[this.kind];
    this.viewer.perform({ do: 'fill', id, col, row, width: right - col, height: bottom - row, cell }, joinsLast);
    return true;
  }

  /** Paints every cell on the way, however fast the pointer moves. */
  dragStroke(start: Point): Drag {
    const graph = this.viewer.graphAt(start);
    const painted = new Set<string>();
    let [last, hasPainted] = [start, false];
    const move = (to: Point) => {
      const count =
        Math.ceil(2 * Math.hypot((to.x - last.x) / graph.cellSize.x, (to.y - last.y) / graph.cellSize.y)) || 1;
      for (let i = 0; i <= count; i++) {
        const at = { x: last.x + ((to.x - last.x) * i) / count, y: last.y + ((to.y - last.y) * i) / count };
        const key = JSON.stringify(cellUnder(graph, at));
        if (!painted.has(key)) hasPainted = this.fill(at, at, hasPainted) || hasPainted;
        painted.add(key);
      }
      last = to;
    };
    return { move, end: move };
  }
}
