import { attachMatter } from 'ledgenav/matter';
import Matter from 'matter-js';
import { boxAt, polygonsOf } from './parts.mjs';

const { Bodies, Body, Composite, Engine, Events, Runner, Vertices } = Matter;

export function start({ level, cell, gravity, fps, toWorld }) {
  const engine = Engine.create({ gravity: { y: gravity / 1000 } });
  const runner = Runner.create({ maxFrameTime: 1e9, maxUpdates: 8 });
  const add = (body) => (Composite.add(engine.world, body), body);
  const addStatic = (vertices, label) => {
    const isSensor = label === 'ladder' || label === 'hazard';
    return add(Body.create({ position: Vertices.centre(vertices), vertices, label, isSensor, isStatic: true }));
  };
  for (const [role, polygons] of Object.entries(polygonsOf(level))) for (const one of polygons) addStatic(one, role);
  const roles = Object.fromEntries(['oneWay', 'ladder', 'hazard'].map((role) => [role, (body) => body.label === role]));
  const moving = new Map();
  Events.on(engine, 'beforeUpdate', () => moving.forEach((step, body) => Body.translate(body, step, true)));
  let time = 0;
  return {
    engine,
    close() {},
    attach: (options) => attachMatter(engine, { ...roles, ...options }),
    frame: () => Runner.tick(runner, engine, (time += 1000 / fps)),
    spawn(feet, { width, height }, { drag = 0.6, bounce = 0 } = {}) {
      const { x, y } = toWorld({ x: feet.x, y: feet.y - height / 2 });
      const options = { frictionAir: drag / 60, restitution: bounce, collisionFilter: { group: -1 } };
      return add(Bodies.rectangle(x, y, width * cell, height * cell, options));
    },
    platform: ({ x, y }, width) => addStatic(boxAt(toWorld({ x: x - width / 2, y }), width * cell, cell / 2)),
    block(col, row) {
      const body = addStatic(boxAt(toWorld({ x: col, y: row }), cell, cell));
      return () => Composite.remove(engine.world, body);
    },
    feet: (body) => ({ x: body.position.x, y: Math.max(...body.vertices.map(({ y }) => y)) }),
    setVelocity(body, { x, y }) {
      const perStep = { x: (x * cell) / 60, y: (y * cell) / 60 };
      if (body.isStatic) moving.set(body, perStep);
      else Body.setVelocity(body, perStep);
    },
    destroy: (body) => Composite.remove(engine.world, body),
  };
}
