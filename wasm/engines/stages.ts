import type { Graph } from '../src/graph.js';
import type { Level } from '../src/level.js';
import type { World } from '../src/world.js';
import type { Confines, Scenery } from './port.js';
import type { Surveyor } from './scenery.js';

/** A graph, and the last reading of the engine that it has been given. */
interface Stage {
  graph: Graph;
  level: Level;
  confines?: Confines;
}

/** The graphs of an engine's level: the plain one, and one with walls round it for bodies that the engine confines. */
export class Stages {
  readonly plain: Graph;
  /** The engine's collision has changed since it was read. */
  isStale = false;
  readonly #stages = new Map<string, Stage>();

  constructor(
    private readonly world: World,
    private readonly surveyor: Surveyor,
    private readonly survey: () => Scenery,
  ) {
    this.plain = this.#add('').graph;
  }

  /** The graph for a body that is about to be steered. */
  graphFor(confines: Confines | undefined): Graph {
    if (this.isStale || this.surveyor.isUnsure) this.refresh();
    if (!confines || this.surveyor.isGiven) return this.plain;
    const key = JSON.stringify(confines);
    return (this.#stages.get(key) ?? this.#add(key, confines)).graph;
  }

  refresh(): void {
    this.plain.requireAlive();
    this.isStale = false;
    const scenery = this.survey();
    const stages = [...this.#stages.values()];
    const levels = stages.map(({ level, confines }) => this.surveyor.levelOf(scenery, confines, level));
    stages.forEach((stage, i) => {
      stage.graph.applyChanges(stage.level, levels[i]);
      stage.level = levels[i];
    });
  }

  get graphs(): Graph[] {
    return Array.from(this.#stages.values(), ({ graph }) => graph);
  }

  #add(key: string, confines?: Confines): Stage {
    const level = this.surveyor.levelOf(this.survey(), confines);
    // Platforms that a level's file describes are in the engine only if the game makes them.
    const graph = this.world.addGraph(level.platforms.length > 0 ? level.with({ platforms: [] }) : level);
    this.#stages.set(key, { graph, level, confines });
    return { graph, level, confines };
  }
}
