// A rigid-body engine has no tilemap, so the level gives it a seam-free outline.
import { defaultLegend, Level } from 'ledgenav';
import { attachPlanck, collisionOutline } from 'ledgenav/planck';
import { Box, Chain, World } from 'planck';
import { context, fitTo, loop, onPointer, paintBody, paintLevel, status } from '../shared/stage.js';

const STEP = 1 / 60;
const CRATES = [
  { size: 0.7, runSpeed: 7, jumpHeight: 4.2, color: '#ffd678' },
  { size: 0.9, runSpeed: 5.5, jumpHeight: 3.4, color: '#ff8f7a' },
  { size: 1.3, runSpeed: 4.5, jumpHeight: 2.6, color: '#7ac8ff' },
];
const level = Level.fromAscii(
  String.raw`
..................................
..................................
..................................
..................................
..............................G...
...........====...........ab######
......................../#########
.....====......../##\..=##########
................/####\............
..............ab######cd..........
......../\...=##########\.....==..
......./##\...###########\........
.S...ab####\..############cd......
##################################
##################################`.trim(),
  {
    legend: {
      ...defaultLegend,
      a: 'slopeGentleUpLow',
      b: 'slopeGentleUpHigh',
      c: 'slopeGentleDownHigh',
      d: 'slopeGentleDownLow',
      S: { marker: 'S' },
      G: { marker: 'G' },
    },
  },
);

const physics = new World({ gravity: { x: 0, y: -36 } });
const ground = physics.createBody();
const { loops, oneWays } = collisionOutline(level, { yAxis: 'up' });
for (const points of loops) ground.createFixture(new Chain(points, true));
const oneWay = oneWays.map((points) => ground.createFixture(new Chain(points)));

const nav = attachPlanck(physics, { level, oneWay });
const start = nav.graph.marker('S')!.position;
const crates = CRATES.map(({ size, color, ...abilities }, i) => {
  const body = physics.createDynamicBody({ x: start.x + i, y: start.y + size });
  body.createFixture(new Box(size / 2, size / 2), { density: 1, filterGroupIndex: -1 });
  return { body, size, color, agent: nav.addAgent(body, abilities) };
});

function sendTo({ x, y }: { x: number; y: number }): void {
  crates.forEach(({ agent }, i) => agent.setDestination({ x: x + 1.2 * (1 - i), y }, { allowPartial: true }));
}

fitTo(nav.graph);
sendTo(nav.graph.marker('G')!.position);
onPointer('click', sendTo);

let due = 0;
loop((seconds) => {
  for (due += seconds; due >= STEP; due -= STEP) physics.step(STEP);
  paintLevel(nav.graph);
  nav.drawDebug(context, { links: false });
  for (const { body, size, color, agent } of crates) paintBody(nav.positionOf(body), size, -size, agent.facing, color);
  status.value = crates.map(({ agent }) => agent.status).join(' · ');
});
