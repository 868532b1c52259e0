import type { Point } from '../src/check.js';
import { flipPoint, mapOutline, tileIdMask, unitSquare, type MapObject, type Outline } from './document.js';
import { Fields } from './fields.js';
import { readClass, readProperties, readReferences } from './tiled-properties.js';
import { localShape, placeOutline } from './tiled-shapes.js';
import { findTile, type TiledTile, type Tileset } from './tiled-tileset.js';

export interface Template {
  readonly object: Fields;
  /** The tile of a tile object, which is numbered by the template's own tileset. */
  readonly tile: TiledTile | null;
}

type Geometry = Pick<MapObject, 'form' | 'outline' | 'tileOutlines'>;

function tileGeometry(object: Fields, tile: TiledTile): Geometry {
  const width = object.number('width', 0) || tile.picture.x;
  const height = object.number('height', 0) || tile.picture.y;
  const shift = {
    x: tile.offset.x / tile.picture.x - tile.alignment.x,
    y: tile.offset.y / tile.picture.y - tile.alignment.y,
  };
  const flips = object.number('gid');
  const stretch = (outline: Outline) =>
    mapOutline(outline, (point) => {
      const { x, y } = flipPoint(point, flips);
      return { x: (x + shift.x) * width, y: (y + shift.y) * height };
    });
  return { form: 'box', outline: stretch(unitSquare), tileOutlines: tile.outlines.map(stretch) };
}

/** An object inherits from its template, and both from their tile. */
export function readObject(
  instance: Fields,
  template: Template | undefined,
  tilesets: readonly Tileset[],
  offset: Point,
): MapObject {
  const object = template ? new Fields({ ...template.object.raw, ...instance.raw }, instance.where) : instance;
  const ownTileId = instance.number('gid', 0) & tileIdMask;
  const tile = ownTileId ? findTile(tilesets, ownTileId, instance.where) : (template?.tile ?? null);
  const geometry = tile ? tileGeometry(object, tile) : { ...localShape(object), tileOutlines: [] };
  const sources = template ? [template.object, instance] : [instance];
  const className = sources.map(readClass).filter(Boolean).at(-1);
  return {
    id: instance.number('id', 0),
    name: object.text('name'),
    classes: className ? [className] : (tile?.classes ?? []),
    properties: {
      ...tile?.properties,
      ...(template && readProperties(template.object)),
      ...readProperties(instance),
    },
    references: [...new Set(sources.flatMap(readReferences))],
    form: geometry.form,
    tile,
    outline: placeOutline(geometry.outline, object, offset),
    tileOutlines: geometry.tileOutlines.map((outline) => placeOutline(outline, object, offset)),
    anchor: { x: object.number('x', 0) + offset.x, y: object.number('y', 0) + offset.y },
  };
}
