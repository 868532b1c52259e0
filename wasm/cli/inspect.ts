import { readFile, stat } from 'node:fs/promises';
import { formatPoint } from '../levels/check.js';
import { listLayers, loadLevel } from '../levels/index.js';
import { describeLayer, shortList } from '../levels/inventory.js';
import {
  CellCode,
  CellFlag,
  describeBaked,
  describeSettings,
  type Graph,
  type Level,
  type Profile,
} from '../src/index.js';
import type { Arguments, Command } from './command.js';
import { forEachFile, plural, type Outcome } from './output.js';
import { openProject, withGraph } from './project.js';

function countCells({ cells, flags, areas }: Level): Record<string, number> {
  const count = (values: Uint8Array | Uint16Array, test: (value: number) => boolean) => {
    let total = 0;
    for (const value of values) if (test(value)) total++;
    return total;
  };
  return {
    solid: count(cells, (code) => code === CellCode.solid),
    oneWay: count(cells, (code) => code === CellCode.oneWay),
    shaped: count(cells, (code) => code >= CellCode.firstShape),
    ladder: count(flags, (bits) => (bits & CellFlag.ladder) !== 0),
    hazard: count(flags, (bits) => (bits & CellFlag.hazard) !== 0),
    area: count(areas, (area) => area !== 0),
  };
}

function symbolAt(level: Level, col: number, row: number): string {
  const shape = level.shapeAt(col, row);
  if (level.isHazard(col, row)) return '^';
  if (level.isLadder(col, row)) return 'H';
  if (shape && shape.heightLeft !== shape.heightRight) return shape.heightLeft < shape.heightRight ? '/' : '\\';
  if (shape) return shape.oneWay ? '-' : '+';
  return { empty: level.areaAt(col, row) ? '~' : '.', solid: '#', oneWay: '=', shaped: '+' }[level.kindAt(col, row)];
}

function draw(level: Level): string[] {
  const rowOf = (row: number) => Array.from({ length: level.width }, (_, col) => symbolAt(level, col, row)).join('');
  return Array.from({ length: level.height }, (_, row) => rowOf(row));
}

function countLinks(graph: Graph, profile: Profile) {
  const links = graph.links(profile);
  return { usableNodes: links.usableNodes().length, links: links.countByType() };
}

const counted = (counts: Readonly<Record<string, number>>) =>
  Object.entries(counts)
    .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
    .join(', ') || 'none';

const section = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? [`  ${title}:`, ...lines.map((line) => `    ${line}`)] : [];

/** Undefined for any other file, whose faults are the level loader's to report. */
async function inspectBaked(file: string): Promise<Outcome | undefined> {
  const bytes = await stat(file)
    .then((found) => (found.isFile() ? readFile(file) : undefined))
    .catch(() => undefined);
  // The byte after the letters is the version, where a level drawn in characters would have a printable one.
  if (bytes?.toString('latin1', 0, 4) !== 'LNAV' || bytes[4] >= 9) return undefined;
  const baked = describeBaked(bytes);
  const { version, width, height, nodeCount, linkCount, profiles } = baked;
  const defaults = describeSettings('profile');
  const changesOf = (profile: Record<string, unknown>) =>
    defaults.flatMap(({ name, default: usual }) => (profile[name] === usual ? [] : `${name} ${String(profile[name])}`));
  return {
    ok: true,
    data: { baked },
    lines: [
      `${file}: baked data of format ${version}, for a level of ${width} by ${height} cells`,
      `  ${plural(nodeCount, 'node')}, ${plural(linkCount, 'link')}, ${plural(bytes.length, 'byte')}`,
      ...section(
        'Profiles, in cells',
        profiles.map((profile) => changesOf({ ...profile }).join(', ') || 'the defaults'),
      ),
    ],
  };
}

async function inspectLevel(file: string, args: Arguments): Promise<Outcome> {
  const project = await openProject(file, args);
  const level = await loadLevel(file, project.loadOptions);
  const layers = await listLayers(file, project.loadOptions);
  const names = Object.keys(project.config.profiles);
  const { nodes, profiles } = await withGraph(project, level, names, (graph, added) => ({
    nodes: graph.nodeCount,
    profiles: Object.fromEntries(added.map((profile, i) => [names[i], countLinks(graph, profile)])),
  }));
  const { width, height, cellSize, origin, markers, platforms, routes, links, report } = level;
  const [cells, map] = [countCells(level), args.has('map') ? draw(level) : undefined];
  const features = { platforms, routes, links };
  const markerNames = markers.map(({ name, position }) => `${name} ${formatPoint(position)}`);
  return {
    ok: true,
    data: {
      config: project.configFile,
      width,
      height,
      cellSize,
      origin,
      cells,
      nodes,
      profiles,
      ...report,
      layers,
      markers,
      ...features,
      map,
    },
    lines: [
      `${file}: ${width} by ${height} cells of ${cellSize.x} by ${cellSize.y}, from ${formatPoint(origin)}`,
      ...(project.configFile ? [`  Config: ${project.configFile}`] : []),
      `  Cells: ${counted(cells)}`,
      ...(report?.levels.length ? [`  Levels: ${report.levels.join(', ')}`] : []),
      ...section('Layers', layers.map(describeLayer)),
      ...section('Chosen', report?.chosen ?? []),
      ...section('Warnings', report?.warnings ?? []),
      `  Markers: ${shortList(markerNames, 20) || 'none'}`,
      ...Object.entries(features).flatMap(([kind, list]) =>
        list.length > 0 ? `  From rules: ${list.length} ${kind}` : [],
      ),
      ...section(
        `Graph of ${plural(nodes, 'node')}`,
        Object.entries(profiles).map(
          ([name, own]) => `${name}: ${own.usableNodes} usable; links: ${counted(own.links)}`,
        ),
      ),
      ...section('Map', map ?? []),
    ],
  };
}

export const inspect: Command = {
  summary: 'Show what is in a level, what was taken as solid, and the graph that it gives; or describe baked data.',
  takesManyFiles: true,
  options: { map: { help: 'Also draw the cells with characters.' } },
  run: (args) => forEachFile(args, async (file) => (await inspectBaked(file)) ?? inspectLevel(file, args)),
};
