import { runAnimationFrame } from './dom.mjs';
import { attachKaplay } from 'ledgenav/kaplay';
import { boxAt, polygonsOf } from './parts.mjs';

const { default: kaplay } = await import('kaplay');
const k = kaplay({ global: false, width: 800, height: 600, loadingScreen: false });
let time = 0;
const frame = (fps) => runAnimationFrame((time += 1000 / fps));

k.scene('level', () => {});
k.onError((error) => {
  throw error;
});

async function changeScene() {
  k.go('level');
  for (let i = 0; i < 3; i++) frame(60, await new Promise(setImmediate));
}

export async function start({ level, cell, gravity, fps, toWorld }) {
  await changeScene();
  k.setGravity(gravity);
  const polygon = (points, role) => {
    const area = k.area({ shape: new k.Polygon(points.map(({ x, y }) => k.vec2(x, y))), collisionIgnore: ['level'] });
    const isSensor = role === 'ladder' || role === 'hazard';
    return k.add([k.pos(), area, ...(isSensor ? [] : [k.body({ isStatic: true })]), role, 'level']);
  };
  for (const [role, polygons] of Object.entries(polygonsOf(level))) for (const one of polygons) polygon(one, role);
  const box = (feet, width, height, body) => {
    const area = k.area({ shape: new k.Rect(k.vec2(), width * cell, height * cell), collisionIgnore: ['mover'] });
    return k.add([
      k.pos(toWorld(feet).x, toWorld(feet).y),
      k.anchor('bot'),
      area,
      k.body(body),
      ...(body.isStatic ? [] : ['mover']),
    ]);
  };
  return {
    k,
    close: changeScene,
    attach: (options) => attachKaplay(k, { oneWay: 'oneWay', ladder: 'ladder', hazard: 'hazard', ...options }),
    frame: () => frame(fps),
    spawn: (feet, { width, height }, { drag = 0 } = {}) => box(feet, width, height, { drag }),
    platform: ({ x, y }, width) => box({ x, y: y + 0.5 }, width, 0.5, { isStatic: true }),
    block(col, row) {
      const object = polygon(boxAt(toWorld({ x: col, y: row }), cell, cell), 'solid');
      return () => object.destroy();
    },
    feet(object) {
      const [, , right, left] = object.worldArea().pts;
      return { x: (left.x + right.x) / 2, y: left.y };
    },
    setVelocity: (object, { x, y }) => (object.vel = k.vec2(x * cell, y * cell)),
    destroy: (object) => object.destroy(),
  };
}
