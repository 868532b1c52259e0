// A graph's cells on their way across the boundary. `terrain.cpp` is the other end.
import { refuse, type Point } from './check.js';
import { Reader, send, sendBytes, textNumbers } from './exchange.js';
import { Level, readCell, type CellShape, type LevelPlacement } from './level.js';
import { native } from './native.js';

function shapeNumbers({ left, right, underside, heightLeft, heightRight, oneWay }: CellShape): number[] {
  return [left, right, underside, heightLeft, heightRight, Number(oneWay)];
}

function readShape(reader: Reader): CellShape {
  return {
    left: reader.number(),
    right: reader.number(),
    underside: reader.number(),
    heightLeft: reader.number(),
    heightRight: reader.number(),
    oneWay: reader.flag(),
  };
}

export function requireLevel(level: unknown): void {
  if (!(level instanceof Level)) refuse('level', 'a Level, such as Level.fromAscii(text)', level);
}

/** The level at another cell size or origin, with its markers, platforms, routes and links moved along. */
export function placeLevel(level: Level, { cellSize, origin }: LevelPlacement): Level {
  requireLevel(level);
  if (cellSize === undefined && origin === undefined) return level;
  const placement = { cellSize: cellSize ?? level.cellSize, origin: origin ?? level.origin };
  const placed = new Level({ width: 1, height: 1, cells: [0], ...placement });
  const scale = { x: placed.cellSize.x / level.cellSize.x, y: placed.cellSize.y / level.cellSize.y };
  const move = ({ x, y }: Point) => ({
    x: placed.origin.x + (x - level.origin.x) * scale.x,
    y: placed.origin.y + (y - level.origin.y) * scale.y,
  });
  return new Level({
    ...level,
    ...placement,
    markers: level.markers.map((marker) => ({ ...marker, position: move(marker.position) })),
    platforms: level.platforms.map((platform) => ({
      ...platform,
      stops: platform.stops.map(move),
      width: platform.width * scale.x,
      height: platform.height * scale.y,
      speed: platform.speed * scale.x,
    })),
    routes: level.routes.map((route) => ({ ...route, points: route.points.map(move) })),
    links: level.links.map((link) => ({ ...link, from: move(link.from), to: move(link.to) })),
  });
}

/** Copies a level into a C++ World, and returns the new graph's handle. */
export function addTerrain(worldAddress: number, level: Level, maxSearchNodes: number): number {
  const { origin, cellSize, shapes, areaNames } = level;
  const header = new Float64Array([
    ...[origin.x, origin.y, cellSize.x, cellSize.y, maxSearchNodes],
    ...[shapes.length, ...shapes.flatMap(shapeNumbers)],
    ...[areaNames.length, ...areaNames.flatMap(textNumbers)],
  ]);
  sendBytes(header, level.cells, level.flags, level.areas);
  try {
    return native.addGraph(worldAddress, level.width, level.height, header.byteLength);
  } finally {
    // Lets go of the large buffer now.
    send([]);
  }
}

/** Checks a cell's description and hands it to the next binding. */
export function sendCell(description: unknown): void {
  const { code, flags, area, shape, marker } = readCell(description);
  if (marker !== null) refuse('cell.marker', 'left out, as markers belong to the Level', marker);
  send([code, flags, ...textNumbers(area ?? ''), ...(shape ? shapeNumbers(shape) : [])]);
}

/** `level` with the cells that a C++ Graph has now. */
export function withCurrentCells(level: Level, graphAddress: number): Level {
  const packed = new Uint32Array(new Reader(native.allCells(graphAddress)).bytes().buffer);
  const palettes = new Reader(native.palettes(graphAddress));
  return new Level({
    ...level,
    shapes: palettes.list(readShape),
    areaNames: palettes.list((reader) => reader.string()),
    cells: new Uint16Array(packed),
    flags: packed.map((cell) => (cell >>> 16) & 0xff),
    areas: packed.map((cell) => cell >>> 24),
  });
}
