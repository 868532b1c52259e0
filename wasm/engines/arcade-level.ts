// The parts of Phaser that the adapter uses, which are the same in versions 3 and 4, and how it reads tile layers.
import { refuse, type Point } from '../src/check.js';
import type { LevelShape } from '../src/level.js';
import { refuseSetting, type Rectangle, type Scenery, type ShapeKind } from './port.js';

export interface Tile {
  index: number;
  x: number;
  y: number;
  collideUp: boolean;
  collideDown: boolean;
  collideLeft: boolean;
  collideRight: boolean;
  tilemapLayer: TileLayer;
}

export interface TileLayer {
  isTilemap: true;
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  layer: {
    name: string;
    width: number;
    height: number;
    baseTileWidth: number;
    baseTileHeight: number;
    orientation: number | string;
    data: (Tile | null)[][];
  };
}

export function isTileLayer(item: object): item is TileLayer {
  return 'isTilemap' in item && 'layer' in item;
}

export function gridOf({ layer, x, y, scaleX, scaleY }: TileLayer): { bounds: Rectangle; cellSize: Point } {
  if (layer.orientation && layer.orientation !== 'orthogonal') refuse(`layer "${layer.name}"`, 'orthogonal', 'skewed');
  const cellSize = { x: layer.baseTileWidth * scaleX, y: layer.baseTileHeight * scaleY };
  return { cellSize, bounds: { x, y, width: layer.width * cellSize.x, height: layer.height * cellSize.y } };
}

/** A box for each run of tiles of one kind. */
export function tileShapes(source: TileLayer, kindOf: (tile: Tile) => ShapeKind | undefined): LevelShape[] {
  const { bounds, cellSize } = gridOf(source);
  return source.layer.data.flatMap((tiles, row) => {
    const kinds = tiles.map((tile) => (tile && tile.index !== -1 ? kindOf(tile) : undefined));
    const runs: LevelShape[] = [];
    for (let col = 0, end = 1; col < kinds.length; col = end++) {
      while (end < kinds.length && kinds[end] === kinds[col]) end++;
      const [x, y] = [bounds.x + col * cellSize.x, bounds.y + row * cellSize.y];
      if (kinds[col]) runs.push({ kind: kinds[col], x, y, width: (end - col) * cellSize.x, height: cellSize.y });
    }
    return runs;
  });
}

/** The heights of a tile's top and underside. */
export function tileRows({ y, tilemapLayer }: Tile): { y: number; bottom: number } {
  const height = tilemapLayer.layer.baseTileHeight * tilemapLayer.scaleY;
  return { y: tilemapLayer.y + y * height, bottom: tilemapLayer.y + (y + 1) * height };
}

function collides(tile: Tile | null | undefined): boolean {
  return !!tile && (tile.collideUp || tile.collideDown || tile.collideLeft || tile.collideRight);
}

function isTopOnly(tile: Tile): boolean {
  return tile.collideUp && !tile.collideDown && !tile.collideLeft && !tile.collideRight;
}

/** Phaser takes the top face off a tile that has another above it, so there is no floor under such a one-way tile. */
export function isOneWayTile(tile: Tile): boolean {
  return isTopOnly(tile) && !collidesUnder(tile);
}

function collidesUnder({ x, y, tilemapLayer }: Tile): boolean {
  const under = tilemapLayer.layer.data[y + 1]?.[x];
  return collides(under) && (!isTopOnly(under!) || collidesUnder(under!));
}

/** Reads a layer of Arcade tiles. In a solid layer the tiles' own flags decide; in any other every tile counts. */
export function addArcadeLayer(scenery: Scenery, source: TileLayer, role: ShapeKind): void {
  scenery.grid ??= gridOf(source);
  const tiles = source.layer.data.flat();
  const hasCollision = tiles.some(collides);
  if (role === 'solid' && !hasCollision && tiles.some((tile) => tile && tile.index !== -1)) {
    refuseSetting(`no tile of layer "${source.layer.name}" collides`, 'call setCollision on it before attaching');
  }
  const kindOf = (tile: Tile) => {
    if (role === 'solid') return !collides(tile) ? undefined : isOneWayTile(tile) ? 'oneWay' : 'solid';
    return role === 'oneWay' && hasCollision && !collides(tile) ? undefined : role;
  };
  scenery.shapes = scenery.shapes.concat(tileShapes(source, kindOf));
}
