// Matter.js, on its own and as Phaser bundles it. It measures time in milliseconds.
import { isRecord, refuse, type Point } from '../src/check.js';
import { Measured, requireUprightGravity, type EngineBody, type EnginePort, type Scenery } from './port.js';
import { classifier, isPassable, type Roles } from './scenery.js';

export interface MatterBody {
  parts: MatterBody[];
  parent: MatterBody;
  vertices: Point[];
  position: Point;
  positionPrev: { x: number; y: number };
  angle: number;
  anglePrev: number;
  area: number;
  deltaTime: number;
  isStatic: boolean;
  isSensor: boolean;
  isSleeping: boolean;
  sleepCounter: number;
  frictionAir: number;
  restitution: number;
  /** These three are Phaser's. */
  gravityScale?: Point;
  ignoreGravity?: boolean;
  gameObject?: { tile?: { tilemapLayer: object } };
}

interface Pair {
  bodyA: MatterBody;
  bodyB: MatterBody;
  isSensor: boolean;
}

interface Composite {
  bodies: MatterBody[];
  composites: Composite[];
  isModified: boolean;
}

type Listener = (event: { delta: number; pairs: Pair[] }) => void;

export interface MatterEngine {
  world: Composite;
  gravity: { x: number; y: number; scale?: number };
  pairs: { list: Pair[] };
  events?: Record<string, Listener[] | undefined> | null;
}

/** The step for which Matter states speeds and drag. */
const BASE_STEP = 1 / 60;

/** A compound body's first part is its hull. */
function partsOf(body: MatterBody): MatterBody[] {
  return body.parts.length > 1 ? body.parts.slice(1) : body.parts;
}

function bodiesOf({ bodies, composites }: Composite): MatterBody[] {
  return bodies.concat(composites.flatMap(bodiesOf));
}

class Body extends Measured implements EngineBody {
  /** From the body's position to its feet, and the angle and area for which that holds. */
  #fit = { x: NaN, y: NaN, angle: NaN, area: NaN };

  constructor(
    private readonly body: MatterBody,
    private readonly port: MatterPort<unknown>,
  ) {
    super();
  }

  get isDynamic(): boolean {
    return !this.body.isStatic;
  }

  get gravity(): number {
    requireUprightGravity(this.port.engine.gravity.x);
    return this.#pull;
  }

  get #pull(): number {
    const { y, scale = 0.001 } = this.port.engine.gravity;
    return this.body.ignoreGravity ? 0 : y * scale * 1e6 * (this.body.gravityScale?.y ?? 1);
  }

  get bounce(): number {
    return this.body.restitution;
  }

  read() {
    const { position, positionPrev, deltaTime, angle, area, isStatic } = this.body;
    if (!this.port.holds(this.body)) return 'destroyed';
    if (angle !== this.#fit.angle || area !== this.#fit.area) {
      const solid = partsOf(this.body).filter((part) => !part.isSensor);
      this.enclose(solid.length > 0 ? solid.flatMap((part) => part.vertices) : this.body.vertices, 1);
      this.#fit = { x: this.x - position.x, y: this.y - position.y, angle, area };
    }
    this.x = position.x + this.#fit.x;
    this.y = position.y + this.#fit.y;
    this.vx = ((position.x - positionPrev.x) * 1000) / deltaTime;
    this.vy = ((position.y - positionPrev.y) * 1000) / deltaTime;
    return isStatic ? 'disabled' : 'active';
  }

  /** A Matter body's velocity is the way from its previous position to its present one. */
  move(vx: number, vy: number): void {
    const { body } = this;
    const dt = this.port.timeStep;
    const scale = body.deltaTime / 1000 / (1 - (body.frictionAir * dt) / BASE_STEP);
    if (!Number.isNaN(vx)) body.positionPrev.x = body.position.x - vx * scale;
    body.positionPrev.y = body.position.y - (vy - this.#pull * dt) * scale;
    body.isSleeping = false;
    body.sleepCounter = 0;
  }

  configure(): void {
    const still = { inertia: Infinity, inverseInertia: 0, anglePrev: this.body.angle };
    Object.assign(this.body, still, { friction: 0, frictionStatic: 0, frictionAir: 0, restitution: 0 });
  }

  steer(): () => void {
    return this.port.steer(this.body);
  }
}

export class MatterPort<Item> implements EnginePort<Item> {
  readonly integrator = 1;
  readonly yAxis = 'down';
  readonly cellSize = 32;
  readonly stepCure =
    "update the engine by one fixed delta at a timeScale of 1, and give that as the adapter's timeStep";
  readonly #kindsOf: ReturnType<typeof classifier<object>>;
  readonly #steered = new Set<MatterBody>();
  #passable = new Set<MatterBody>();
  #present = new Set<MatterBody>();

  constructor(
    readonly engine: MatterEngine,
    roles: Roles<object>,
    readonly timeStep: number,
  ) {
    this.#kindsOf = classifier(roles);
  }

  protected unwrap(item: Item): MatterBody | undefined {
    return item as MatterBody;
  }

  protected bodies(): MatterBody[] {
    return bodiesOf(this.engine.world);
  }

  holds(body: MatterBody): boolean {
    return this.#present.has(body);
  }

  bodyOf(item: Item, field: string): EngineBody {
    const body = isRecord(item) ? this.unwrap(item) : undefined;
    if (!body?.positionPrev || !body.deltaTime) refuse(field, 'a body of Matter 0.19 or later', item);
    if (!this.holds(body)) this.#present = new Set(this.bodies());
    if (!this.holds(body)) refuse(field, "in the engine's world", 'outside it');
    return new Body(body, this);
  }

  survey(platforms: ReadonlySet<Item>): Scenery {
    const moving = new Set([...platforms].map((item) => this.unwrap(item)));
    const scenery: Scenery = { shapes: [] };
    this.#passable = new Set();
    for (const body of this.bodies()) {
      for (const part of body.isStatic || moving.has(body) ? partsOf(body) : []) {
        const kinds = moving.has(body) ? [] : this.#kindsOf([body, part], part.isSensor);
        if (moving.has(body) || isPassable(kinds)) this.#passable.add(part);
        for (const kind of kinds) scenery.shapes.push({ kind, polygon: part.vertices.map(({ x, y }) => ({ x, y })) });
      }
    }
    this.#filter(this.engine.pairs.list);
    return scenery;
  }

  steer(body: MatterBody): () => void {
    this.#steered.add(body);
    this.#filter(this.engine.pairs.list);
    return () => {
      this.#steered.delete(body);
      for (const pair of this.engine.pairs.list) {
        if (pair.bodyA.parent === body || pair.bodyB.parent === body) {
          pair.isSensor = pair.bodyA.isSensor || pair.bodyB.isSensor;
        }
      }
    };
  }

  connect(step: (seconds: number) => void): () => void {
    const listeners: Record<string, Listener> = {
      beforeUpdate: ({ delta }) => {
        if (this.engine.world.isModified) this.#present = new Set(this.bodies());
        step(delta / 1000);
      },
      collisionStart: ({ pairs }) => this.#filter(pairs),
    };
    const change = (update: (list: Listener[], own: Listener) => Listener[]) => {
      const events = (this.engine.events ??= {});
      for (const [name, own] of Object.entries(listeners)) events[name] = update(events[name] ?? [], own);
    };
    change((list, own) => [...list, own]);
    return () => change((list, own) => list.filter((other) => other !== own));
  }

  /** A sensor pair pushes neither body, and its events still reach the game. */
  #filter(pairs: Pair[]): void {
    const passes = (a: MatterBody, b: MatterBody) => this.#steered.has(a.parent) && this.#passable.has(b);
    for (const pair of pairs) pair.isSensor ||= passes(pair.bodyA, pair.bodyB) || passes(pair.bodyB, pair.bodyA);
  }
}
