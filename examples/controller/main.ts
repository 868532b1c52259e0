import { Level, World } from 'ledgenav';
import { fitTo, loop, onPointer, paintBody, paintLevel, status, stroke } from '../shared/stage.js';
import { Robot } from './robot.js';

const world = new World();
const graph = world.addGraph(
  Level.fromAscii(
    `
............................
............................
............................
...G........................
##H###....====..............
..H...............###.......
..H.........................
..H.....................====
..H.........................
..H................###......
..H...........##...###......
..H.S.........##...###......
##########..################
##########..################`.trim(),
  ),
);
const robot = new Robot(graph.marker('S')!.position);
const profile = world.addProfile({ width: 0.8, height: 1.3, runSpeed: 7, jumpHeight: 3.3 });
const agent = world.addAgent({ profile, position: robot.position, controller: robot });

world.on('step', () => robot.update(world.timeStep));
agent.setDestination(graph.marker('G')!.position);
onPointer('click', (at) => agent.setDestination(at, { allowPartial: true }));

fitTo(graph);
loop((seconds) => {
  world.update(seconds);
  const { position, request, crouch, facing } = robot;
  paintLevel(graph);
  if (request) stroke([position, request.goal], '#ffd67880', 0.06);
  paintBody(position, 0.8 + 0.2 * crouch, 1.3 - 0.5 * crouch, facing, '#7ac8ff');
  status.value = request ? `${request.mode} ${request.animation?.name ?? ''}` : agent.status;
});
