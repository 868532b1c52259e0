// Run under --wasm-max-mem-pages. Makes each public call while the heap is all but full, and prints the tally as JSON.
import { outcomeOf } from '../../fuzz/probe.mjs';
import { isMute, needsEngine, openScene, soundArguments } from '../../fuzz/sound-calls.mjs';
import { api, publicCalls } from '../../fuzz/surface.mjs';
import { createRandom } from '../../support/random.mjs';
import { seeds } from '../../support/scale.mjs';
import { assertAlive } from '../api/busy-world.mjs';

const LEVELS = [256, 64].map((side) => api.Level.fromShapes([], { width: side, height: side }));
const TAGS = [1000, 60, 1].map((length) => 'x'.repeat(length));

/** Fills the heap with ever smaller things, and frees `spare` of the last. */
function fillHeap(ballast, spare) {
  const adders = [
    ...LEVELS.map((level) => () => ballast.addGraph(level)),
    ...TAGS.map((tag) => () => ballast.addTarget({ position: { x: 0, y: 0 }, tag })),
  ];
  for (const add of adders) {
    try {
      for (;;) add();
    } catch (error) {
      if (error.code !== 'outOfMemory') throw error;
    }
  }
  for (const target of ballast.targets.toReversed().slice(0, spare)) ballast.removeTarget(target);
}

console.warn = () => {};
const tally = { answered: 0, starved: 0, faults: [] };
const calls = publicCalls.filter((call) => !needsEngine(call) && !isMute(call) && !call.name.startsWith('Emitter'));

for (const seed of seeds(1)) {
  const random = createRandom(seed);
  for (const call of calls) {
    const [scene, ballast] = [openScene(), new api.World()];
    const [object, args] = [call.on && scene[call.on], soundArguments(call, scene)];
    try {
      fillHeap(ballast, random.pick([0, 0, 2, 8, 20, 40]));
      const { result, refusal } = await outcomeOf(() => call.invoke(object, args));
      if (result?.dispose) scene.own(result);
      tally[refusal ? 'starved' : 'answered']++;
      if (refusal && refusal.code !== 'outOfMemory') throw refusal;
      for (let i = 0; i < 5; i++) await outcomeOf(() => scene.world.step());
      ballast.dispose();
      if (!scene.world.isDisposed) {
        assertAlive(scene.world, 'once there is room again');
        scene.world.loadState(scene.world.saveState());
      }
    } catch (error) {
      tally.faults.push(`seed ${seed}, ${call.name}: ${error.stack}`);
    }
    ballast.dispose();
    scene.dispose();
  }
}
console.log(JSON.stringify(tally));
