// Rewrites TMX, TSX and TX files in the form of Tiled's JSON, so that one reader serves both.

import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { Fields, invalid, messageOf } from './fields.js';
import { parseJson, type SourceFile } from './files.js';
import { checkNesting, fileLimits, pastLimit } from './limits.js';

type Json = Record<string, unknown>;

const layerTypes = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['group', 'group'],
]);

function elements(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && (!name || child.name === name),
  );
}

function element(parent: XmlElement, name: string): XmlElement | undefined {
  return elements(parent, name)[0];
}

function propertiesOf(owner: XmlElement): Json[] {
  return elements(element(owner, 'properties'), 'property').map((property) => {
    const { type, value } = property.attributes;
    return { ...property.attributes, value: type === 'class' ? propertiesOf(property) : (value ?? property.text) };
  });
}

function common(owner: XmlElement): Json {
  return { ...owner.attributes, properties: propertiesOf(owner) };
}

function objectOf(object: XmlElement): Json {
  const json = common(object);
  for (const { name, attributes } of elements(object)) {
    if (name === 'polygon' || name === 'polyline') {
      const pairs = (attributes.points ?? '').split(/\s+/).filter(Boolean);
      json[name] = pairs.map((pair) => pair.split(',')).map(([x, y]) => ({ x, y }));
    } else if (['ellipse', 'capsule', 'point', 'text'].includes(name)) json[name] = true;
  }
  return json;
}

function cellsOf(holder: XmlElement, encoding: string | undefined): unknown {
  return encoding ? holder.text : elements(holder, 'tile').map((tile) => tile.attributes.gid ?? 0);
}

function dataOf(layer: XmlElement): Json {
  const data = element(layer, 'data');
  if (!data) return {};
  const { encoding } = data.attributes;
  const chunks = elements(data, 'chunk').map((chunk) => ({
    ...chunk.attributes,
    data: cellsOf(chunk, encoding),
  }));
  return { ...data.attributes, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data, encoding) }) };
}

function layersOf(parent: XmlElement): Json[] {
  return elements(parent)
    .filter((layer) => layerTypes.has(layer.name))
    .map((layer) => ({
      ...common(layer),
      ...dataOf(layer),
      type: layerTypes.get(layer.name),
      objects: elements(layer, 'object').map(objectOf),
      layers: layersOf(layer),
    }));
}

function tileOf(tile: XmlElement): Json {
  const image = element(tile, 'image')?.attributes;
  const objects = elements(element(tile, 'objectgroup'), 'object').map(objectOf);
  return { ...common(tile), imagewidth: image?.width, imageheight: image?.height, objectgroup: { objects } };
}

function tilesetOf(tileset: XmlElement): Json {
  const tileoffset = element(tileset, 'tileoffset')?.attributes;
  return { ...common(tileset), type: 'tileset', tileoffset, tiles: elements(tileset, 'tile').map(tileOf) };
}

function rootOf(root: XmlElement, file: string): Json {
  const tilesets = elements(root, 'tileset').map(tilesetOf);
  if (root.name === 'map') return { ...common(root), type: 'map', tilesets, layers: layersOf(root) };
  if (root.name === 'tileset') return tilesetOf(root);
  if (root.name !== 'template') invalid(file, `<${root.name}> does not start a file of Tiled's`);
  return { type: 'template', tileset: tilesets[0], object: elements(root, 'object').map(objectOf)[0] };
}

function checkDepth(parent: XmlElement, depth: number, file: string): void {
  // A map, a layer, an object and its properties take a few elements of their own.
  checkNesting(depth - 8, file);
  for (const child of parent.children) {
    if (child instanceof XmlElement) checkDepth(child, depth + 1, file);
  }
}

function parseRoot(text: string, file: string): XmlElement {
  try {
    return parseXml(text.trimStart()).root ?? invalid(file, 'the file is empty');
  } catch (error) {
    if (error instanceof RangeError) {
      pastLimit(file, `nesting is deeper than the limit of ${fileLimits.nesting}`);
    }
    return invalid(file, `the XML is not well formed: ${messageOf(error)}`);
  }
}

/** Parses a file of JSON, or of Tiled's XML. */
export function parseFile({ name, content }: SourceFile): Fields {
  if (typeof content !== 'string') return new Fields(content, name);
  if (!/^\s*</.test(content)) return new Fields(parseJson(content, name), name);
  const root = parseRoot(content, name);
  checkDepth(root, 0, name);
  return new Fields(rootOf(root, name), name);
}
