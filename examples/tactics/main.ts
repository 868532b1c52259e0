// Turns need no agent and no clock: a link's cost is its price in action points.
import { Level, World, type Path, type Point } from 'ledgenav';
import { context, fitTo, loop, onPointer, paintBody, paintLevel, status, stroke } from '../shared/stage.js';

const POINTS_PER_TURN = 8;
/** With this run speed, a second of travel is a point, and so is a cell of walking. */
const PACE = { runSpeed: 1, climbSpeed: 0.75, gravity: 1.1, maxFallSpeed: 5 };
/** How many points are played back in a second. */
const PLAYBACK = 7;

const world = new World({ timeStep: 0.1 });
const graph = world.addGraph(
  Level.fromAscii(
    `
..........................
..........................
.......................G..
..........====......##H###
......................H...
....###.........###...H...
......................H...
........####H##.......H...
==..........H.......====..
............H.............
...==.......H.....##......
.S..........H.....##....T.
##########################`.trim(),
  ),
);

function unit(marker: string, color: string, jumpHeight: number) {
  const profile = world.addProfile({ ...PACE, height: 0.95, jumpHeight, linkPenalties: { jump: 1 } });
  return { color, profile, position: graph.marker(marker)!.position, route: [] as Point[] };
}

const [hero, troll] = [unit('S', '#ffd678', 3.3), unit('T', '#ff8f7a', 2.3)];
const gem = graph.marker('G')!.position;
let [points, hovered] = [POINTS_PER_TURN, hero.position];

const isAt = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y) < 0.6;
const isWaiting = () => hero.route.length + troll.route.length > 0;
const outcome = () => (isAt(hero.position, gem) ? 'You have the gem' : isAt(hero.position, troll.position) && 'Caught');

/** The feet at each moment of a path. */
function routeOf({ profile }: typeof hero, path: Path): Point[] {
  const corners = path.links.flatMap((link, i) => [...graph.motion(profile).sampleLink(link), path.points[i + 1]]);
  return corners.flatMap((to, i) => {
    const from = corners[i - 1] ?? path.points[0];
    const count = Math.ceil(Math.abs(to.x - from.x) / 0.11) || Math.ceil(Math.abs(to.y - from.y) / 0.3);
    const along = (share: number) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    return Array.from({ length: count }, (_, step) => along((step + 1) / count));
  });
}

/** As much of the way to a place as the points pay for. */
function affordable({ profile, position }: typeof hero, to: Point, budget: number): Path {
  return graph.findPath(profile, position, to, { allowPartial: true }).truncateByCost(budget);
}

onPointer('mousemove', (at) => (hovered = at));
onPointer('click', (at) => {
  if (isWaiting() || outcome()) return;
  const path = affordable(hero, at, points);
  points -= path.cost;
  hero.route = routeOf(hero, path);
});
document.querySelector('button')!.addEventListener('click', () => {
  if (isWaiting() || outcome()) return;
  troll.route = routeOf(troll, affordable(troll, hero.position, POINTS_PER_TURN));
  points = POINTS_PER_TURN;
});

function paintChoices(): void {
  context.fillStyle = '#ffd67830';
  for (const { node } of graph.nodesWithinCost(hero.profile, hero.position, points)) {
    const { col, row } = graph.node(node).cell;
    context.fillRect(col + 0.05, row + 0.05, 0.9, 0.9);
  }
  stroke(routeOf(hero, affordable(hero, hovered, Infinity)), '#ffffff30', 0.08);
  stroke(routeOf(hero, affordable(hero, hovered, points)), '#ffd678', 0.1);
}

fitTo(graph);
let due = 0;
loop((seconds) => {
  for (due += seconds * PLAYBACK; due >= world.timeStep; due -= world.timeStep) {
    for (const each of [hero, troll]) each.position = each.route.shift() ?? each.position;
  }
  paintLevel(graph);
  stroke(
    [
      { x: gem.x, y: gem.y - 0.6 },
      { x: gem.x, y: gem.y - 0.4 },
    ],
    '#7af0ff',
    0.4,
  );
  if (!isWaiting() && !outcome()) paintChoices();
  for (const { position, color } of [hero, troll]) paintBody(position, 0.8, 0.95, Math.sign(gem.x - position.x), color);
  status.value = outcome() || (isWaiting() ? 'Moving' : `${points.toFixed(1)} action points`);
});
