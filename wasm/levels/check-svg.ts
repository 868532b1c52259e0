import { refuse, type Point } from '../src/check.js';
import { CellCode, CellFlag, Graph, type Level } from '../src/index.js';
import type { Spot } from './check-markers.js';
import type { CheckReport } from './check.js';

// The picture's unit is one cell, with y down.

const colours = {
  sky: '#f4f6fa',
  solid: '#4a5261',
  oneWay: '#b07d3c',
  ladder: '#e3c04d',
  hazard: '#f08a7e',
  area: '#bfe0f5',
  reached: '#1f9d55',
  unreached: '#a9b0bc',
  trap: '#d01f2e',
  path: '#2563eb',
};

const brief = (value: number) => Number(value.toFixed(3));

/** Keeps a name as text. XML has no way to write control characters. */
function escapeText(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Path data for each row's runs of cells that pass the test, `thickness` high. */
function runsOf({ width, height }: Level, test: (index: number) => boolean, thickness = 1): string {
  const runs: string[] = [];
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const start = col;
      while (col < width && test(row * width + col)) col++;
      if (col > start) runs.push(`M${start} ${row}H${col}v${thickness}H${start}z`);
    }
  }
  return runs.join('');
}

function shapesOf(level: Level, oneWay: boolean): string {
  const outlines: string[] = [];
  level.cells.forEach((code, index) => {
    const shape = code >= CellCode.firstShape ? level.shapes[code - CellCode.firstShape] : null;
    if (shape?.oneWay !== oneWay) return;
    const at = (x: number, height: number) =>
      `${brief((index % level.width) + x)} ${brief(Math.floor(index / level.width) + 1 - height)}`;
    const below = (height: number) => (oneWay ? height - 0.25 : shape.underside);
    const { left, right, heightLeft, heightRight } = shape;
    outlines.push(
      `M${at(left, heightLeft)} ${at(right, heightRight)} ${at(right, below(heightRight))} ${at(left, below(heightLeft))}z`,
    );
  });
  return outlines.join('');
}

function drawTerrain(level: Level): string[] {
  const { cells, flags, areas } = level;
  const fill = (data: string, colour: string, opacity = 1) =>
    `<path d="${data}" fill="${colour}" opacity="${opacity}"/>`;
  return [
    fill(
      runsOf(level, (i) => areas[i] !== 0),
      colours.area,
    ),
    fill(
      runsOf(level, (i) => (flags[i] & CellFlag.ladder) !== 0),
      colours.ladder,
    ),
    fill(runsOf(level, (i) => cells[i] === CellCode.solid) + shapesOf(level, false), colours.solid),
    fill(runsOf(level, (i) => cells[i] === CellCode.oneWay, 0.25) + shapesOf(level, true), colours.oneWay),
    fill(
      runsOf(level, (i) => (flags[i] & CellFlag.hazard) !== 0),
      colours.hazard,
      0.7,
    ),
  ];
}

/** A picture of a check: the terrain, the nodes that are reached (green) and trapped (red), and the way to each goal. */
export function checkToSvg(graph: Graph, report: CheckReport): string {
  if (!(graph instanceof Graph)) refuse('graph', 'a Graph, from world.addGraph(level)', graph);
  if (![report?.problems, report?.goals, report?.traps, report?.reachable].every(Array.isArray)) {
    refuse('report', 'the result of checkLevel', report);
  }
  const { width, height, origin, cellSize } = graph;
  const at = ({ x, y }: Point) => {
    const rows = (y - origin.y) / cellSize.y;
    return [brief((x - origin.x) / cellSize.x), brief(graph.world.yAxis === 'up' ? height - rows : rows)];
  };
  const line = (data: string, colour: string, size: number) =>
    `<path d="${data}" fill="none" stroke="${colour}" stroke-width="${size}" stroke-linecap="round" stroke-linejoin="round"/>`;
  const dots = (nodes: readonly number[], colour: string, size: number) =>
    line(nodes.map((node) => `M${at(graph.node(node).position).join(' ')}h0`).join(''), colour, size);
  const label = ({ name, position }: Spot, colour: string) => {
    const [x, y] = at(position);
    const anchor = x < 3 ? 'start' : x > width - 3 ? 'end' : 'middle';
    const text = `<text x="${x}" y="${brief(y - 1.1)}" text-anchor="${anchor}" stroke="#fff" stroke-width="0.2" paint-order="stroke">`;
    return `<g fill="${colour}"><circle cx="${x}" cy="${brief(y - 0.5)}" r="0.4"/>${text}${escapeText(name)}</text></g>`;
  };
  const box = `-1 -2 ${width + 2} ${height + 3}`;
  const pixels = Math.min(24, Math.max(4, 1600 / width));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" width="${Math.round((width + 2) * pixels)}" font-family="sans-serif" font-size="0.8">`,
    `<title>${escapeText(report.problems.join(' ') || 'Every goal can be reached.')}</title>`,
    `<rect x="-1" y="-2" width="${width + 2}" height="${height + 3}" fill="${colours.sky}"/>`,
    ...drawTerrain(graph.toLevel()),
    dots(
      graph.nodes.map(({ index }) => index),
      colours.unreached,
      0.2,
    ),
    dots(report.reachable, colours.reached, 0.3),
    dots(
      report.traps.flatMap(({ nodes }) => nodes),
      colours.trap,
      0.5,
    ),
    ...report.goals
      .filter((goal) => goal.reachable)
      .map(({ points }) => line(`M${points.flatMap(at).join(' ')}`, colours.path, 0.08)),
    label(report.spawn, colours.path),
    ...report.goals.map((goal) => label(goal, goal.reachable ? colours.reached : colours.trap)),
    '</svg>\n',
  ].join('\n');
}
