// Flight paths against grid pathfinders, on the same cells and the same reachable pairs. The peers' paths are left
// unsmoothed, and whatever they prepare for a level is not timed.
import EasyStar from 'easystarjs';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import PathFinding from 'pathfinding';
import { createRandom } from '../support/random.mjs';
import { generated, onFresh, open } from './lib/workloads.mjs';

const SKY = 1;

/** Rows of 1 for blocked, under one row of sky. */
function blockedCells(level) {
  const isBlocked = (col, row) =>
    row >= 0 && (['solid', 'shaped'].includes(level.kindAt(col, row)) || level.isHazard(col, row));
  return Array.from({ length: level.height + SKY }, (_, y) =>
    Array.from({ length: level.width }, (_, x) => Number(isBlocked(x, y - SKY))),
  );
}

function easyStar(rows) {
  const finder = new EasyStar.js();
  finder.setGrid(rows);
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return (cells) => {
    let found;
    finder.findPath(...cells, (path) => (found = path));
    finder.calculate();
    return found;
  };
}

/** A search spoils its grid. The usual cure is a clone for each query; clearing only the nodes that it touched is far quicker. */
function jumpPoints(rows) {
  const grid = new PathFinding.Grid(rows);
  const finder = PathFinding.JumpPointFinder({ diagonalMovement: PathFinding.DiagonalMovement.OnlyWhenNoObstacles });
  const touched = [];
  grid.getNodeAt = (x, y) => touched[touched.push(grid.nodes[y][x]) - 1];
  return (cells) => {
    for (const node of touched.splice(0)) Object.assign(node, { opened: false, closed: false, parent: null, h: 0 });
    return finder.findPath(...cells, grid);
  };
}

function l1(rows) {
  const planner = createPlanner(
    ndarray(Uint8Array.from(rows.flat()), [rows[0].length, rows.length], [1, rows[0].length]),
  );
  return (cells) => {
    const path = [];
    planner.search(...cells, path);
    return path;
  };
}

const feet = (x, y) => ({ x: x + 0.5, y: y - SKY + 0.9 });
const lengthOf = (path) =>
  path.slice(1).reduce((sum, [x, y], i) => sum + Math.hypot(x - path[i][0], y - path[i][1]), 0);
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

function pickPairs(rows, count, search) {
  const random = createRandom(7);
  const free = rows.flatMap((row, y) => row.flatMap((isBlocked, x) => (isBlocked ? [] : [[x, y]])));
  const pairs = [];
  while (pairs.length < count) {
    const cells = [...random.pick(free), ...random.pick(free)];
    if (search(cells).length > 2) pairs.push(cells);
  }
  return pairs;
}

export default function ({ report, race, time, quick }) {
  for (const kind of quick ? ['ledges', 'mazes'] : ['ledges', 'islands', 'caves', 'towers', 'mazes']) {
    const { name, level } = generated(kind, 512, 128);
    const { world, graph } = open(level);
    const space = graph.freeSpace(world.addFlyingProfile());
    const rows = blockedCells(level);
    const peers = {
      EasyStar: easyStar(rows),
      'PathFinding.js jump points': jumpPoints(rows),
      'l1-path-finder': l1(rows),
    };
    const pairs = pickPairs(rows, 50, peers['l1-path-finder']);
    const ours = ([x, y, toX, toY]) => space.findPath(feet(x, y), feet(toX, toY));
    if (!pairs.every((cells) => ours(cells).found)) throw new Error(`${name}: a peer found a path that we did not`);

    const contenders = Object.entries({ ours, ...peers }).map(([key, search]) => [key, () => pairs.map(search)]);
    const times = race(Object.fromEntries(contenders));
    for (const peerName of Object.keys(peers)) {
      const [mine, peer] = [times.ours / pairs.length, times[peerName] / pairs.length];
      report({ name: `Flight path, ${name}`, ours: mine, peer, peerName, atLeast: peerName.startsWith('l1') ? 2 : 10 });
    }
    const onGrid = total(pairs.map(peers['PathFinding.js jump points']).map(lengthOf));
    const value = (100 * total(pairs.map((cells) => ours(cells).length))) / onGrid;
    report({ name: `Flight length over the shortest 8-way path, ${name}`, value, unit: '%' });
    world.dispose();
  }

  const { name, level } = generated('ledges', 512, 128);
  const here = feet(0, 0);
  const build = ({ world, graph }) => graph.freeSpace(world.addFlyingProfile()).canReach(here, here);
  report({ name: `Free space, first query, ${name}`, value: time(onFresh(level, build)), unit: 'ms' });
  const { world, graph } = open(level);
  const space = graph.freeSpace(world.addFlyingProfile());
  let edits = 0;
  const edit = () => {
    graph.setCell(++edits % 512, 64, edits % 3 ? 'empty' : 'solid');
    space.canReach(here, here);
  };
  report({ name: `Free space, an edit and a query, ${name}`, value: time(edit), unit: 'ms' });
  world.dispose();
}
