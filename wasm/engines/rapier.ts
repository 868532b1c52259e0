/**
 * `ledgenav/rapier`. Any of the Rapier 2D packages.
 * @module rapier
 */
import { isRecord, readChoice, readInteger, refuse, type Point } from '../src/check.js';
import { checkOptions, Navigation, type NavigationOptions } from './navigation.js';
import { addOutline, Measured, requireUprightGravity } from './port.js';
import type { EngineBody, EnginePort, Outline, Scenery } from './port.js';
import { outlinesOf, type RapierShape } from './rapier-shapes.js';
import { classifier, isPassable, type Roles } from './scenery.js';

export * from './common.js';

interface Collider {
  shape: RapierShape;
  parent(): RigidBody | null;
  translation(): Point;
  rotation(): number;
  isValid(): boolean;
  isEnabled(): boolean;
  isSensor(): boolean;
  restitution(): number;
  solverGroups(): number;
  setSolverGroups(groups: number): void;
  setFriction(value: number): void;
  setRestitution(value: number): void;
  setFrictionCombineRule(rule: number): void;
  setRestitutionCombineRule(rule: number): void;
}

interface RigidBody {
  handle: number;
  numColliders(): number;
  collider(index: number): Collider;
  translation(): Point;
  rotation(): number;
  linvel(): Point;
  setLinvel(velocity: Point, wakeUp: boolean): void;
  setAngvel(value: number, wakeUp: boolean): void;
  gravityScale(): number;
  linearDamping(): number;
  setLinearDamping(value: number): void;
  lockRotations(isLocked: boolean, wakeUp: boolean): void;
  isValid(): boolean;
  isEnabled(): boolean;
  isFixed(): boolean;
  isDynamic(): boolean;
}

interface RapierWorld {
  gravity: Point;
  timestep: number;
  numSolverIterations: number;
  integrationParameters: { normalizedPredictionDistance: number; lengthUnit: number };
  /** Undefined once the world is freed. */
  bodies?: object;
  step: (...args: unknown[]) => void;
  free: () => void;
  getRigidBody(handle: number): RigidBody | null;
  forEachCollider(visit: (collider: Collider) => void): void;
}

/** The roles select colliders or their fixed bodies. A test gets the collider. */
export interface RapierOptions extends Roles<object>, NavigationOptions {
  /** Default: against gravity. */
  yAxis?: 'down' | 'up';
  /** The solver group, from 0 to 15, that one-way floors and platforms are put in for agents to pass. Default 15. */
  oneWayGroup?: number;
}

/** CoefficientCombineRule.Min. */
const COMBINE_MIN = 1;

function outlinesOfCollider(collider: Collider): Outline[] {
  return outlinesOf(collider.shape, collider.translation(), collider.rotation());
}

class Body extends Measured implements EngineBody {
  /** From the body's position to its feet, and the angle for which that holds. */
  #fit = { x: NaN, y: NaN, angle: NaN };

  constructor(
    private readonly body: RigidBody,
    private readonly port: RapierPort,
  ) {
    super();
  }

  get isDynamic(): boolean {
    return this.body.isDynamic();
  }

  get gravity(): number {
    requireUprightGravity(this.port.world.gravity.x);
    return this.port.world.gravity.y * this.body.gravityScale() * this.port.down;
  }

  /** Rapier brakes a body for any corner within its prediction distance, even one that it would pass over. */
  get clearance(): number {
    const { normalizedPredictionDistance, lengthUnit } = this.port.world.integrationParameters;
    return normalizedPredictionDistance * lengthUnit * 1.05;
  }

  get bounce(): number {
    return Math.max(...this.#colliders().map((collider) => collider.restitution()));
  }

  forgetSize(): void {
    this.#fit.angle = NaN;
  }

  read() {
    const { body } = this;
    if (!body.isValid()) return 'destroyed';
    const [position, angle, velocity] = [body.translation(), body.rotation(), body.linvel()];
    if (angle !== this.#fit.angle) this.#measure(position, angle);
    // Rapier damps the velocity after it has moved the body.
    const damping = 1 + this.port.timeStep * body.linearDamping();
    this.x = position.x + this.#fit.x;
    this.y = position.y + this.#fit.y;
    this.vx = velocity.x * damping;
    this.vy = velocity.y * damping + (this.#pull * (this.port.integrator - 1)) / 2;
    return body.isEnabled() && body.isDynamic() ? 'active' : 'disabled';
  }

  move(vx: number, vy: number): void {
    const x = Number.isNaN(vx) ? this.body.linvel().x : vx;
    this.body.setLinvel({ x, y: vy - (this.#pull * (this.port.integrator + 1)) / 2 }, true);
  }

  configure(): void {
    this.body.lockRotations(true, true);
    this.body.setAngvel(0, true);
    this.body.setLinearDamping(0);
    for (const collider of this.#colliders()) {
      collider.setFriction(0);
      collider.setRestitution(0);
      collider.setFrictionCombineRule(COMBINE_MIN);
      collider.setRestitutionCombineRule(COMBINE_MIN);
    }
  }

  steer(): () => void {
    const before = this.#colliders().map((collider) => [collider, collider.solverGroups()] as const);
    for (const [collider, groups] of before) collider.setSolverGroups((groups & ~this.port.oneWayBit) >>> 0);
    return () => this.port.restore(before);
  }

  /** What gravity adds to the velocity in one step. */
  get #pull(): number {
    return this.port.world.gravity.y * this.body.gravityScale() * this.port.timeStep;
  }

  #colliders(): Collider[] {
    const all = Array.from({ length: this.body.numColliders() }, (_, i) => this.body.collider(i));
    return all.filter((collider) => !collider.isSensor());
  }

  #measure(position: Point, angle: number): void {
    this.port.syncColliders();
    const points = this.#colliders().flatMap((collider) => outlinesOfCollider(collider).flatMap((o) => o.points));
    this.enclose(points.length > 0 ? points : [position], this.port.down);
    this.#fit = { x: this.x - position.x, y: this.y - position.y, angle };
  }
}

class RapierPort implements EnginePort<object> {
  readonly cellSize = 1;
  readonly stepCure = 'set world.timestep before attaching, and leave it as it is';
  readonly timeStep: number;
  readonly integrator: number;
  readonly yAxis: 'down' | 'up';
  readonly down: number;
  readonly oneWayBit: number;
  readonly #kindsOf: ReturnType<typeof classifier<object>>;
  /** The colliders that agents pass through, with the solver groups that the game gave them. */
  #passable: (readonly [Collider, number])[] = [];

  constructor(
    readonly world: RapierWorld & { propagateModifiedBodyPositionsToColliders(): void },
    private readonly options: RapierOptions,
  ) {
    this.timeStep = world.timestep;
    this.integrator = 1 / world.numSolverIterations;
    this.yAxis = options.yAxis ?? (world.gravity.y > 0 ? 'down' : 'up');
    this.down = readChoice(this.yAxis, 'yAxis', ['up', 'down']) * 2 - 1;
    this.oneWayBit = 1 << readInteger(options.oneWayGroup ?? 15, 'oneWayGroup', 0, 15);
    this.#kindsOf = classifier(options);
  }

  /** A collider follows a body that the game has placed only in the next step. */
  syncColliders(): void {
    this.world.propagateModifiedBodyPositionsToColliders();
  }

  restore(groups: readonly (readonly [Collider, number])[]): void {
    for (const [collider, own] of groups) if (this.world.bodies && collider.isValid()) collider.setSolverGroups(own);
  }

  bodyOf(item: object, field: string): EngineBody {
    const body = item as RigidBody | undefined;
    if (!body?.linvel || this.world.getRigidBody(body.handle) !== body)
      refuse(field, 'a rigid body of this world', item);
    return new Body(body, this);
  }

  survey(platforms: ReadonlySet<object>): Scenery {
    const colliders: Collider[] = [];
    this.syncColliders();
    this.world.forEachCollider((collider) => colliders.push(collider));
    const scenery: Scenery = { shapes: [], openPoints: [] };
    const passable = colliders.filter((collider) => {
      const body = collider.parent();
      if (body && platforms.has(body)) return true;
      if (body?.isDynamic()) scenery.openPoints!.push(collider.translation());
      if (!collider.isEnabled() || (body && !body.isFixed())) return false;
      const kinds = this.#kindsOf(body ? [collider, body] : [collider], collider.isSensor());
      const outlines = kinds.length > 0 && !this.options.level ? outlinesOfCollider(collider) : [];
      for (const outline of outlines) addOutline(scenery, kinds, outline);
      return isPassable(kinds);
    });
    // A group is 16 bits of membership over 16 bits of filter.
    this.restore(this.#passable);
    this.#passable = passable.map((collider) => [collider, collider.solverGroups()]);
    for (const [collider, own] of this.#passable)
      collider.setSolverGroups(((this.oneWayBit << 16) | (own & 0xffff)) >>> 0);
    return scenery;
  }

  /** Rapier has no hook, so this world's own `step` and `free` get one. */
  connect(step: (seconds: number) => void, end: () => void): () => void {
    const { world } = this;
    const [ownStep, ownFree] = [world.step, world.free];
    let isConnected = true;
    const hookedStep = (...args: unknown[]) => {
      if (isConnected) step(world.timestep);
      ownStep.apply(world, args);
    };
    const hookedFree = () => {
      end();
      ownFree.call(world);
    };
    Object.assign(world, { step: hookedStep, free: hookedFree });
    return () => {
      isConnected = false;
      this.restore(this.#passable);
      if (world.step === hookedStep) Object.assign(world, { step: ownStep, free: ownFree });
    };
  }
}

/** Call it once the level's colliders are in the world. All that it makes goes with `world.free()`. */
export function attachRapier(world: object, options: RapierOptions = {}): Navigation<object> {
  if (!isRecord(world) || !world.forEachCollider) refuse('world', 'a Rapier World', world);
  checkOptions(options, ['yAxis', 'oneWayGroup']);
  return new Navigation(new RapierPort(world as unknown as RapierPort['world'], options), options);
}
