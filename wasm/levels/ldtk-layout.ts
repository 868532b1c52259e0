import type { Rectangle } from '../src/bounds.js';
import { LedgenavError } from '../src/index.js';
import { quote } from '../src/check.js';
import { invalid, type Fields } from './fields.js';

/** Which part of an LDtk project to load. */
export interface LdtkChoice {
  /** A level's identifier, iid or index, or a list to stitch. Default: the whole layout. */
  level?: string | number | readonly (string | number)[] | undefined;
  /** A world's identifier or index. Default: the world of `level`, else the first. */
  world?: string | number | undefined;
  /** The `worldDepth` whose levels are stitched. Default 0, or the first level's. */
  depth?: number | undefined;
}

export interface PlacedLevel {
  readonly level: Fields;
  readonly box: Rectangle;
}

const nameOf = (fields: Fields) => fields.text('identifier');
const depthOf = (level: Fields) => level.number('worldDepth', 0);
const levelsOf = (world: Fields) => world.children('levels', 'level');

function find(list: readonly Fields[], wanted: string | number): Fields | undefined {
  if (typeof wanted === 'number') return list[wanted];
  return (
    list.find((item) => nameOf(item) === wanted || item.text('iid') === wanted) ??
    list.find((item) => nameOf(item).toLowerCase() === wanted.toLowerCase())
  );
}

function notFound(file: string, noun: string, wanted: unknown, known: readonly unknown[]): never {
  const message = `${file} has no ${noun} ${quote(wanted)}; it has ${known.map(quote).join(', ')}`;
  throw new LedgenavError('invalidArgument', message);
}

/** Linear layouts store no positions: their levels follow each other. */
function placeLevels(world: Fields, levels: readonly Fields[]): PlacedLevel[] {
  const layout = world.text('worldLayout');
  let along = 0;
  return levels.map((level) => {
    const size = { width: level.positive('pxWid'), height: level.positive('pxHei') };
    const start = along;
    along += layout === 'LinearVertical' ? size.height : size.width;
    if (layout === 'LinearVertical') return { level, box: { x: 0, y: start, ...size } };
    if (layout === 'LinearHorizontal' || !level.has('worldX')) return { level, box: { x: start, y: 0, ...size } };
    return { level, box: { x: level.number('worldX'), y: level.number('worldY'), ...size } };
  });
}

function chooseWorld(project: Fields, worlds: readonly Fields[], choice: LdtkChoice): Fields {
  if (choice.world !== undefined) {
    return find(worlds, choice.world) ?? notFound(project.where, 'world', choice.world, worlds.map(nameOf));
  }
  const [wanted] = [choice.level].flat();
  const holders = typeof wanted === 'string' ? worlds.filter((world) => find(levelsOf(world), wanted)) : worlds;
  if (typeof wanted === 'string' && holders.length > 1) {
    const names = holders.map(nameOf).join(', ');
    const problem = `the worlds ${names} each have a level ${quote(wanted)}; set the world option`;
    throw new LedgenavError('ambiguousLevel', `${project.where}: ${problem}`);
  }
  return holders[0] ?? notFound(project.where, 'level', wanted, worlds.flatMap(levelsOf).map(nameOf));
}

function chooseDepth(levels: readonly Fields[], choice: LdtkChoice, file: string, chosen: string[]): Fields[] {
  const depths = [...new Set(levels.map(depthOf))];
  const depth = choice.depth ?? (depths.includes(0) ? 0 : depths[0]);
  const picked = levels.filter((level) => depthOf(level) === depth);
  if (picked.length === 0) notFound(file, 'depth', depth, depths);
  if (levels.length > 1) {
    const part = depths.length > 1 ? ` at depth ${depth} (of depths ${depths.join(', ')})` : '';
    chosen.push(`The ${picked.length} levels${part} are stitched into one; the level option picks one.`);
  }
  return picked;
}

/** The levels to load and where each lies. A level alone lies at (0, 0). */
export function chooseLevels(project: Fields, choice: LdtkChoice) {
  const listed = project.children('worlds', 'world');
  const worlds = listed.length > 0 ? listed : [project];
  const world = chooseWorld(project, worlds, choice);
  const levels = levelsOf(world);
  if (levels.length === 0) invalid(world.where, 'there are no levels');

  const chosen: string[] = [];
  if (worlds.length > 1 && choice.world === undefined) {
    chosen.push(`The world is ${nameOf(world)}, of ${worlds.map(nameOf).join(', ')}.`);
  }
  const named = (wanted: string | number) =>
    find(levels, wanted) ?? notFound(project.where, 'level', wanted, levels.map(nameOf));
  const picked = new Set(
    choice.level === undefined ? chooseDepth(levels, choice, project.where, chosen) : [choice.level].flat().map(named),
  );
  const placed = placeLevels(world, levels)
    .filter(({ level }) => picked.has(level))
    .map(({ level, box }) => ({ level, box: picked.size === 1 ? { ...box, x: 0, y: 0 } : box }));
  return { placed, chosen, names: worlds.flatMap(levelsOf).map(nameOf) };
}
