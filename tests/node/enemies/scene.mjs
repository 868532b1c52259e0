import { Level, World } from 'ledgenav';

/** A level whose `E` is an enemy and whose `P` is its target, with a log of the enemy's events by step. */
export function scene(t, rows, options, { world: worldOptions, placement } = {}) {
  const world = new World(worldOptions);
  t.after(() => world.dispose());
  const graph = world.addGraph(Level.fromAscii(rows.join('\n'), placement));
  const at = (name) => {
    const row = rows.findIndex((line) => line.includes(name));
    return graph.positionOf(rows[row].indexOf(name), row);
  };
  const player = world.addTarget({ position: at('P') });
  const enemy = world.addEnemy({ position: at('E'), target: player, ...options });
  const states = [];
  const hits = [];
  enemy.on('stateChanged', (state) => states.push([state, world.stepCount]));
  enemy.on('attackHit', () => hits.push(world.stepCount));
  const run = (steps, each) => {
    for (let i = 0; i < steps; i++) {
      each?.(i);
      world.step();
    }
  };
  /** Steps until the condition, or the enemy's state, holds, and returns how many steps that took. */
  const until = (wanted, limit = 1800) => {
    const holds = typeof wanted === 'string' ? () => enemy.state === wanted : wanted;
    let steps = 0;
    for (; !holds(); steps++) {
      if (steps === limit) throw new Error(`still ${enemy.state} after ${limit} steps, waiting for ${wanted}`);
      world.step();
    }
    return steps;
  };
  return { world, graph, player, enemy, states, hits, at, run, until };
}

/** An open floor, 40 cells wide, with the enemy and the target at these columns. */
export function floorWith(enemyCol, playerCol) {
  const line = [...'.'.repeat(40)];
  line[enemyCol] = 'E';
  line[playerCol] = 'P';
  return [...Array(7).fill('.'.repeat(40)), line.join(''), '#'.repeat(40)];
}

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const shifted = ({ x, y }, dx, dy = 0) => ({ x: x + dx, y: y + dy });
