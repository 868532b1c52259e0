import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Level, memoryUsage } from 'ledgenav';
import { attachPhaser } from 'ledgenav/phaser';
import { layersOf, startScene } from './rigs/phaser.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const level = Level.fromAscii(['......', '......', '......', '....##', '##..##'], { cellSize: 32 });

for (const name of ['phaser3', 'phaser']) {
  test(`${name}: 1,000 scene restarts leave memory flat`, async (t) => {
    const navigations = [];
    const { scene, frame, close } = await startScene(name, { arcade: { gravity: { y: 1200 } } }, (own) => {
      const box = (x, y) => own.physics.add.existing(own.add.zone(x, y, 20, 20));
      const nav = attachPhaser(own, { solid: layersOf(own, level).solid.setCollision(0) });
      nav.addEnemy(box(16, 118), { type: 'chaser', target: box(170, 86) });
      nav.addAgent(box(48, 118)).setDestination({ x: 170, y: 96 });
      navigations.push(new WeakRef(nav));
    });
    t.after(close);
    async function restart(times) {
      for (let i = 0; i < times; i++) {
        scene.scene.restart();
        frame(60);
        frame(60);
      }
      await setImmediate();
      collectGarbage();
      const listeners = scene.events.eventNames().map((event) => scene.events.listenerCount(event));
      return { ...memoryUsage(), listeners, alive: navigations.filter((nav) => nav.deref()).length };
    }
    const early = await restart(50);
    const late = await restart(1000);
    assert.equal(navigations.length, 1051);
    assert.deepEqual([late.heapBytes, late.listeners], [early.heapBytes, early.listeners]);
    assert.ok(late.usedBytes - early.usedBytes < 4096, `${late.usedBytes - early.usedBytes} bytes more`);
    assert.ok(late.alive <= 2, `${late.alive} navigations are still held`);
  });
}
