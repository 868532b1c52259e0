/**
 * `ledgenav/planck`. Planck.js.
 * @module planck
 */
import { isRecord, readChoice, readPositive, refuse, type Point } from '../src/check.js';
import { checkOptions, Navigation, type NavigationOptions } from './navigation.js';
import { addOutline, circlePoints, Measured, requireUprightGravity } from './port.js';
import type { EngineBody, EnginePort, Outline, Scenery } from './port.js';
import { classifier, isPassable, type Roles } from './scenery.js';

export * from './common.js';

interface Shape {
  m_type: 'circle' | 'edge' | 'polygon' | 'chain';
  m_radius: number;
  m_p: Point;
  m_vertex1: Point;
  m_vertex2: Point;
  m_vertices: Point[];
  m_count: number;
}

interface Fixture {
  getNext(): Fixture | null;
  getBody(): PlanckBody;
  getShape(): Shape;
  isSensor(): boolean;
  getRestitution(): number;
  setRestitution(value: number): void;
  setFriction(value: number): void;
}

interface Contact {
  getFixtureA(): Fixture;
  getFixtureB(): Fixture;
  setEnabled(flag: boolean): void;
  resetFriction(): void;
}

interface PlanckBody {
  m_destroyed: boolean;
  getNext(): PlanckBody | null;
  getWorld(): PlanckWorld;
  getFixtureList(): Fixture | null;
  getContactList(): { contact: Contact; next: ReturnType<PlanckBody['getContactList']> } | null;
  getPosition(): Point;
  getWorldPoint(local: Point): Point;
  getLinearVelocity(): Point;
  setLinearVelocity(velocity: Point): void;
  getGravityScale(): number;
  getLinearDamping(): number;
  setLinearDamping(value: number): void;
  setFixedRotation(flag: boolean): void;
  setAwake(flag: boolean): void;
  isActive(): boolean;
  isStatic(): boolean;
  isDynamic(): boolean;
}

interface PlanckWorld {
  getGravity(): Point;
  getBodyList(): PlanckBody | null;
  on(event: string, listener: (argument: never) => void): void;
  off(event: string, listener: (argument: never) => void): void;
}

/** The roles select static bodies or their fixtures. A test gets the fixture. */
export interface PlanckOptions extends Roles<object>, NavigationOptions {
  /** Seconds in each `world.step`. Default 1/60. */
  timeStep?: number;
  /** Default: against gravity. */
  yAxis?: 'down' | 'up';
}

/** Planck moves no body further than this in a step, in units of a polygon's skin. */
const MAX_TRANSLATION = 200;
const DEFAULT_SKIN = 0.01;

function linked<Node extends { getNext(): Node | null }>(first: Node | null): Node[] {
  const nodes: Node[] = [];
  for (let node = first; node; node = node.getNext()) nodes.push(node);
  return nodes;
}

function outlineOf(fixture: Fixture): Outline {
  const shape = fixture.getShape();
  const local = {
    circle: () => circlePoints(shape.m_p, shape.m_radius),
    edge: () => [shape.m_vertex1, shape.m_vertex2],
    polygon: () => shape.m_vertices.slice(0, shape.m_count),
    chain: () => shape.m_vertices.slice(0, shape.m_count),
  }[shape.m_type]();
  const points = local.map((point) => fixture.getBody().getWorldPoint(point));
  return { points, isFilled: shape.m_type === 'circle' || shape.m_type === 'polygon' };
}

class Body extends Measured implements EngineBody {
  #skin = DEFAULT_SKIN;

  constructor(
    private readonly body: PlanckBody,
    private readonly port: PlanckPort,
  ) {
    super();
  }

  get isDynamic(): boolean {
    return this.body.isDynamic();
  }

  get gravity(): number {
    const { x, y } = this.port.world.getGravity();
    requireUprightGravity(x);
    return y * this.body.getGravityScale() * this.port.down;
  }

  get speedLimits() {
    return { total: (MAX_TRANSLATION * this.#skin) / this.port.timeStep };
  }

  get bounce(): number {
    return Math.max(...this.#fixtures().map((fixture) => fixture.getRestitution()));
  }

  read() {
    const { body } = this;
    if (body.m_destroyed) return 'destroyed';
    const fixtures = this.#fixtures();
    const polygon = fixtures.find((fixture) => fixture.getShape().m_type === 'polygon');
    this.#skin = polygon?.getShape().m_radius ?? DEFAULT_SKIN;
    // At rest, two polygons are both their skins apart, less the overlap that the solver allows.
    const gap = !body.isDynamic() ? 0 : this.#skin * (polygon ? 1.5 : 0.5);
    const points = fixtures.flatMap((fixture) => outlineOf(fixture).points);
    this.enclose(points.length > 0 ? points : [body.getPosition()], this.port.down, gap);
    ({ x: this.vx, y: this.vy } = body.getLinearVelocity());
    return body.isActive() && body.isDynamic() ? 'active' : 'disabled';
  }

  move(vx: number, vy: number): void {
    const { body } = this;
    const dt = this.port.timeStep;
    const damping = 1 + dt * body.getLinearDamping();
    const pull = this.port.world.getGravity().y * body.getGravityScale() * dt;
    body.setAwake(true);
    body.setLinearVelocity({ x: Number.isNaN(vx) ? body.getLinearVelocity().x : vx * damping, y: vy * damping - pull });
  }

  configure(): void {
    this.body.setFixedRotation(true);
    this.body.setLinearDamping(0);
    for (const fixture of this.#fixtures()) {
      fixture.setFriction(0);
      fixture.setRestitution(0);
    }
    for (let edge = this.body.getContactList(); edge; edge = edge.next) edge.contact.resetFriction();
  }

  steer(): () => void {
    this.port.steered.add(this.body);
    return () => this.port.steered.delete(this.body);
  }

  #fixtures(): Fixture[] {
    return linked(this.body.getFixtureList()).filter((fixture) => !fixture.isSensor());
  }
}

class PlanckPort implements EnginePort<object> {
  readonly integrator = 1;
  readonly cellSize = 1;
  readonly stepCure = "call world.step with one fixed time, and give that as the adapter's timeStep";
  readonly timeStep: number;
  readonly yAxis: 'down' | 'up';
  readonly down: number;
  readonly steered = new Set<PlanckBody>();
  readonly #kindsOf: ReturnType<typeof classifier<object>>;
  #passable = new Set<Fixture>();

  constructor(
    readonly world: PlanckWorld,
    options: PlanckOptions,
  ) {
    this.timeStep = readPositive(options.timeStep ?? 1 / 60, 'timeStep');
    this.yAxis = options.yAxis ?? (world.getGravity().y > 0 ? 'down' : 'up');
    this.down = readChoice(this.yAxis, 'yAxis', ['up', 'down']) * 2 - 1;
    this.#kindsOf = classifier(options);
  }

  bodyOf(item: object, field: string): EngineBody {
    const body = item as PlanckBody | undefined;
    if (!body?.getFixtureList || body.getWorld() !== this.world) refuse(field, 'a body of this Planck world', item);
    return new Body(body, this);
  }

  survey(platforms: ReadonlySet<object>): Scenery {
    const bodies = linked(this.world.getBodyList()).filter((body) => body.isActive());
    const openPoints = bodies.filter((body) => body.isDynamic()).map((body) => body.getPosition());
    const scenery: Scenery = { shapes: [], openPoints };
    this.#passable = new Set();
    for (const body of bodies.filter((other) => other.isStatic() || platforms.has(other))) {
      for (const fixture of linked(body.getFixtureList())) {
        const kinds = platforms.has(body) ? [] : this.#kindsOf([fixture, body], fixture.isSensor());
        if (platforms.has(body) || isPassable(kinds)) this.#passable.add(fixture);
        addOutline(scenery, kinds, outlineOf(fixture));
      }
    }
    return scenery;
  }

  connect(step: (seconds: number) => void): () => void {
    const passes = (a: Fixture, b: Fixture) => this.steered.has(a.getBody()) && this.#passable.has(b);
    const filter = (contact: Contact) => {
      const [a, b] = [contact.getFixtureA(), contact.getFixtureB()];
      if (passes(a, b) || passes(b, a)) contact.setEnabled(false);
    };
    this.world.on('pre-step', step);
    this.world.on('pre-solve', filter);
    return () => {
      this.world.off('pre-step', step);
      this.world.off('pre-solve', filter);
    };
  }
}

/** Call it once the level's static bodies are in the world. */
export function attachPlanck(world: object, options: PlanckOptions = {}): Navigation<object> {
  if (!isRecord(world) || !world.getBodyList) refuse('world', 'a Planck World', world);
  checkOptions(options, ['timeStep', 'yAxis']);
  return new Navigation(new PlanckPort(world as unknown as PlanckWorld, options), options);
}
