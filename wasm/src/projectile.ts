import type { ImpactKind } from '../generated/enums.js';
import type { ProjectileFields } from '../generated/settings.js';
import type { Agent } from './agent.js';
import { readName, readPoint, refuse, type Point } from './check.js';
import { Reader, send, textNumbers } from './exchange.js';
import type { Graph } from './graph.js';
import { Member } from './member.js';
import { native } from './native.js';
import { readSettings, writeSettings, type UnitsOption } from './settings.js';
import type { Target } from './target.js';
import type { World } from './world.js';

/** Options of `world.addProjectile`. */
export interface ProjectileOptions extends Partial<ProjectileFields>, UnitsOption {
  /** The centre. Like the velocity, it is always in world units. */
  position: Point;
  /** At launch, a second. */
  velocity: Point;
  /** Default: the graph at the position. */
  graph?: Graph;
  /** What it was fired at, for the game's information: it hits whichever target is in its way. */
  target?: Target;
  /** It never hits a target that follows this agent. If the agent serves an enemy, a hit is that enemy's `attackHit`. */
  owner?: Agent;
  /** Targets that it passes through. */
  ignore?: Target | readonly Target[];
  /** Only targets with one of these tags are hit. Default: all. */
  hitTags?: readonly string[];
}

/** How a projectile ended. */
export interface Impact {
  /** What ended it. */
  readonly kind: ImpactKind;
  /** The projectile's centre. */
  readonly position: Point;
  /** What it hit, if that was a target. */
  readonly target: Target | undefined;
}

/** The events of a `Projectile`, with their listeners' arguments. */
export interface ProjectileEvents {
  /** Comes exactly once, however it ends. */
  impact: [impact: Impact];
}

const KEYS = ['position', 'velocity', 'graph', 'target', 'owner', 'ignore', 'hitTags'];

/** The numbers for a count of texts and the texts. */
export function nameNumbers(names: unknown, field: string): number[] {
  if (!Array.isArray(names)) refuse(field, 'a list of names', names);
  return [names.length, ...Array.from(names, (name, i) => textNumbers(readName(name, `${field}[${i}]`))).flat()];
}

function readFlight(reader: Reader) {
  return {
    position: reader.point(),
    drawPosition: reader.point(),
    velocity: reader.point(),
    heading: reader.point(),
    target: reader.number(),
    owner: reader.number(),
  };
}

/** A ball in flight. Once it has ended, it keeps its last position. */
export class Projectile extends Member<ProjectileEvents> {
  /** With their defaults, in world units. */
  readonly settings: Readonly<ProjectileFields>;
  #flight: ReturnType<typeof readFlight>;

  /** @internal */
  constructor(world: World, id: number) {
    super(world, 'projectile', id, ['impact']);
    const reader = new Reader(native.describeProjectile(world.address, id));
    this.#flight = readFlight(reader);
    this.settings = Object.freeze(readSettings('projectile', reader));
  }

  /** @internal */
  static add(world: World, options: ProjectileOptions): Projectile {
    const settings = writeSettings('projectile', options, KEYS);
    const { agents, targets } = world.actors;
    const { graph, target, owner, hitTags } = options;
    const [position, velocity] = [readPoint(options.position, 'position'), readPoint(options.velocity, 'velocity')];
    send([
      ...[position.x, position.y, velocity.x, velocity.y, ...settings],
      graph === undefined ? 0 : world.graphMembers.idOf(graph, 'graph'),
      target === undefined ? 0 : targets.idOf(target, 'target'),
      owner === undefined ? 0 : agents.idOf(owner, 'owner'),
      ...targets.idsOf(options.ignore, 'ignore'),
      // No target has this tag, so an empty list hits none.
      ...nameNumbers(hitTags?.length === 0 ? ['\0'] : (hitTags ?? []), 'hitTags'),
    ]);
    return world.combat.projectiles.add(new Projectile(world, native.launch(world.address)));
  }

  /** The centre. */
  get position(): Point {
    return Object.freeze(this.#read().position);
  }

  /** The position to draw after `world.update()`: between the last two steps. */
  get drawPosition(): Point {
    return Object.freeze(this.#read().drawPosition);
  }

  /** In world units a second. */
  get velocity(): Point {
    return Object.freeze(this.#read().velocity);
  }

  /** Radians from the x axis towards the y axis. Zero without `rotateToVelocity`. */
  get rotation(): number {
    const { x, y } = this.#read().heading;
    return Math.atan2(y, x);
  }

  /** In world units. */
  get radius(): number {
    return this.settings.radius;
  }

  /** What it was fired at. */
  get target(): Target | undefined {
    return this.world.actors.targets.get(this.#read().target);
  }

  /** The agent that fired it. */
  get owner(): Agent | undefined {
    return this.world.actors.agents.get(this.#read().owner);
  }

  /** @internal */
  end(impact: Impact): void {
    this.#flight = { ...this.#flight, position: impact.position, drawPosition: impact.position };
    this.emit('impact', impact);
  }

  #read() {
    const address = this.isRemoved ? 0 : native.describeProjectile(this.world.address, this.id);
    return address === 0 ? this.#flight : (this.#flight = readFlight(new Reader(address)));
  }
}
