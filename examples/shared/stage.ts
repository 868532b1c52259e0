// The canvas of the examples that have no engine to draw for them.
import type { Graph, Point } from 'ledgenav';

export const canvas = document.querySelector('canvas')!;
export const context = canvas.getContext('2d')!;
export const status = document.querySelector('output')!;

const PIXELS_PER_CELL = 32;

/** Sizes the canvas to a graph, and makes the context take world units. */
export function fitTo(graph: Graph): void {
  const { x, y, width, height } = graph.bounds;
  const scale = PIXELS_PER_CELL / graph.cellSize.x;
  [canvas.width, canvas.height] = [width * scale, height * scale];
  if (graph.world.yAxis === 'down') context.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
  else context.setTransform(scale, 0, 0, -scale, -x * scale, (y + height) * scale);
}

export function onPointer(event: 'click' | 'mousemove', listener: (at: Point) => void): void {
  canvas.addEventListener(event, ({ offsetX, offsetY }) => {
    const zoom = canvas.width / canvas.clientWidth;
    listener(
      context
        .getTransform()
        .inverse()
        .transformPoint({ x: offsetX * zoom, y: offsetY * zoom }),
    );
  });
}

/** Calls `frame` with the seconds since the last one. */
export function loop(frame: (seconds: number) => void, last = performance.now()): void {
  requestAnimationFrame((now) => {
    frame(Math.min(Math.max(now - last, 0) / 1000, 0.1));
    loop(frame, now);
  });
}

export function trace(points: readonly Point[]): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
}

export function stroke(points: readonly Point[], color: string, width: number): void {
  trace(points);
  Object.assign(context, { strokeStyle: color, lineWidth: width, lineCap: 'round', lineJoin: 'round' }).stroke();
}

/** A rounded box with an eye. `height` is negative where y points up. */
export function paintBody(feet: Point, width: number, height: number, facing: number, color: string): void {
  context.fillStyle = color;
  context.beginPath();
  context.roundRect(feet.x - width / 2, feet.y - height, width, height, 0.15);
  context.fill();
  context.fillStyle = '#161a30';
  context.beginPath();
  context.arc(feet.x + (facing * width) / 4, feet.y - height * 0.72, 0.09, 0, 2 * Math.PI);
  context.fill();
}

/** The sky and the cells of a graph whose cells are 1 unit square. */
export function paintLevel(graph: Graph): void {
  const { level, bounds } = graph;
  const down = graph.world.yAxis === 'down' ? 1 : -1;
  context.fillStyle = '#1c2240';
  context.fillRect(bounds.x, bounds.y, bounds.width, bounds.height);
  for (let i = 0; i < level.cells.length; i++) {
    const [col, row] = [i % level.width, Math.floor(i / level.width)];
    const base = graph.positionOf(col, row);
    const at = (x: number, height: number) => ({ x: base.x - 0.5 + x, y: base.y - down * height });
    const { heightLeft = 1, heightRight = 1 } = level.shapeAt(col, row) ?? {};
    const [kind, top] = [level.kindAt(col, row), [at(0, heightLeft), at(1, heightRight)]];
    if (level.isLadder(col, row)) {
      for (const x of [0.25, 0.75]) stroke([at(x, 0), at(x, 1)], '#a98553', 0.07);
      for (const y of [0.5, 1]) stroke([at(0.25, y), at(0.75, y)], '#a98553', 0.07);
    } else if (kind === 'oneWay') {
      stroke([at(0, 0.92), at(1, 0.92)], '#c9a066', 0.16);
    } else if (kind !== 'empty') {
      trace([...top, at(1, 0), at(0, 0)]);
      context.fillStyle = '#3d4673';
      context.fill();
      if (level.kindAt(col, row - 1) === 'empty') stroke(top, '#6fcf97', 0.08);
    }
  }
}
