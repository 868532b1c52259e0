/**
 * `ledgenav/matter`. Matter.js.
 * @module matter
 */
import { isRecord, readPositive, refuse } from '../src/check.js';
import { MatterPort, type MatterEngine } from './matter-port.js';
import { checkOptions, Navigation, type NavigationOptions } from './navigation.js';
import type { Roles } from './scenery.js';

export * from './common.js';

/** The roles select static bodies or their parts. A test gets the body. */
export interface MatterOptions extends Roles<object>, NavigationOptions {
  /** Seconds in each `Engine.update`. Default 1/60, as for Matter's own Runner. */
  timeStep?: number;
}

/** Call it once the level's static bodies are in the engine's world. */
export function attachMatter(engine: object, options: MatterOptions = {}): Navigation<object> {
  if (!isRecord(engine) || !engine.world || !engine.pairs) refuse('engine', 'a Matter.Engine', engine);
  checkOptions(options, ['timeStep']);
  const timeStep = readPositive(options.timeStep ?? 1 / 60, 'timeStep');
  return new Navigation(new MatterPort<object>(engine as unknown as MatterEngine, options, timeStep), options);
}
