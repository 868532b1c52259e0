// A classic script: no modules, no bundler and no server.
const { Level, World, debugActors, drawDebug } = window.ledgenav;

const CELL = 32;
const ROWS = [
  '..............................',
  '..............................',
  '.........................G....',
  '......................###H###.',
  '..====.......====........H....',
  '.........##.......##.....H....',
  '.........................H....',
  '####.....................H....',
  '......====...........=====....',
  '..............###.............',
  '..............###.............',
  '..........==..###...==.....###',
  '..............###..........###',
  '.S.....##.....###.........####',
  '#########...########..########',
  '#########...########..########',
];
const COLORS = { '#': '#3d4673', '=': '#c9a066', H: '#6b5636' };

const world = new World();
const graph = world.addGraph(Level.fromAscii(ROWS, { cellSize: CELL }));
const profile = world.addProfile({ width: 24, height: 28, runSpeed: 200, jumpHeight: 112 });
const blob = world.addAgent({ profile, position: graph.marker('S').position });

const canvas = document.querySelector('canvas');
const context = canvas.getContext('2d');
blob.on('statusChanged', (status) => (document.querySelector('output').value = status));
blob.setDestination(graph.marker('G').position);
canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  const zoom = canvas.width / canvas.clientWidth;
  blob.setDestination({ x: offsetX * zoom, y: offsetY * zoom }, { allowPartial: true });
});

function fill(color, x, y, width, height) {
  context.fillStyle = color;
  context.fillRect(x, y, width, height);
}

function paint() {
  fill('#1c2240', 0, 0, canvas.width, canvas.height);
  ROWS.forEach((cells, row) => {
    [...cells].forEach((cell, col) => {
      if (cell in COLORS) fill(COLORS[cell], col * CELL, row * CELL, CELL, cell === '=' ? 6 : CELL);
    });
  });
  drawDebug(context, debugActors(world, { bodies: false, labels: false }));
  const { x, y } = blob.drawPosition;
  fill('#6fcf97', x - 12, y - 28, 24, 28);
  fill('#161a30', x - 2 + 6 * blob.facing, y - 22, 4, 6);
}

let last = performance.now();
requestAnimationFrame(function frame(now) {
  world.update(Math.max(now - last, 0) / 1000);
  last = now;
  paint();
  requestAnimationFrame(frame);
});
