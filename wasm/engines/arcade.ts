// Phaser's Arcade physics.
import { isRecord, refuse, type Point } from '../src/check.js';
import { addArcadeLayer, isOneWayTile, isTileLayer, tileRows, type Tile } from './arcade-level.js';
import { Measured, refuseSetting, requireUprightGravity } from './port.js';
import type { Confines, EngineBody, EnginePort, Rectangle, Scenery } from './port.js';
import { listOf, ROLE_KEYS } from './scenery.js';

type Sides = Record<'up' | 'down' | 'left' | 'right' | 'none', boolean>;
type Vector = { x: number; y: number };

interface Body extends Rectangle {
  isBody: true;
  /** 0 for a dynamic body. */
  physicsType: number;
  gameObject?: Sprite;
  world?: ArcadeWorld;
  enable: boolean;
  moves: boolean;
  bottom: number;
  position: Point;
  prevFrame: Point;
  velocity: Vector;
  gravity: Point;
  allowGravity: boolean;
  acceleration: Point;
  drag: Vector;
  allowDrag: boolean;
  useDamping: boolean;
  bounce: Vector;
  allowRotation: boolean;
  maxVelocity: Point;
  maxSpeed: number;
  collideWorldBounds: boolean;
  customBoundsRectangle: Rectangle;
  checkCollision: Sides;
  blocked: Sides;
  updateFromGameObject(): void;
  updateCenter(): void;
}

interface Sprite {
  body?: Body | null;
}

type Filter = (this: unknown, a: Sprite, b: Sprite | Tile) => unknown;

interface Collider {
  overlapOnly: boolean;
  object1: object | object[];
  object2?: object | object[];
  processCallback: Filter | null;
  destroy(): void;
}

export interface ArcadeWorld {
  fps: number;
  fixedStep: boolean;
  /** Zero again once the sprites have followed their bodies. */
  stepsLastFrame: number;
  gravity: Point;
  checkCollision: Sides;
  colliders: { update(): Collider[] };
  addCollider(a: object, b: object): Collider;
  on(event: string, listener: (seconds: number) => void): void;
  off(event: string, listener: (seconds: number) => void): void;
}

export type ArcadeRoles = Partial<Record<(typeof ROLE_KEYS)[number], object | readonly object[]>>;

/** As a share of a body's height. */
const GRAZE = 0.001;
const ROUNDING = 1e-6;

/** The members of a group, or else the object itself. */
function membersOf(item: object): readonly Sprite[] {
  return (item as { getChildren?(): Sprite[] }).getChildren?.() ?? [item];
}

function isScenery(item: object): boolean {
  return isTileLayer(item) || (item as Body).physicsType === 1 || (item as Sprite).body?.physicsType === 1;
}

class ArcadeBody extends Measured implements EngineBody {
  constructor(
    readonly sprite: Sprite,
    readonly body: Body,
    private readonly port: ArcadePort,
  ) {
    super();
  }

  get isDynamic(): boolean {
    return this.body.physicsType === 0 && this.body.moves;
  }

  get gravity(): number {
    requireUprightGravity(this.port.world.gravity.x + this.body.gravity.x);
    return this.body.allowGravity ? this.port.world.gravity.y + this.body.gravity.y : 0;
  }

  get speedLimits() {
    const { maxVelocity, maxSpeed } = this.body;
    return { x: maxVelocity.x, y: maxVelocity.y, total: maxSpeed > -1 ? maxSpeed : Infinity };
  }

  get bounce(): number {
    return this.body.bounce.y;
  }

  get confines(): Confines | undefined {
    if (!this.body.collideWorldBounds) return undefined;
    const { x, y, width, height } = this.body.customBoundsRectangle;
    const { up, down } = this.port.world.checkCollision;
    return { x, y, width, height, hasCeiling: up, hasFloor: down };
  }

  read() {
    const { body } = this;
    if (this.sprite.body !== body) return 'destroyed';
    const corner = this.port.isStepping || body.physicsType !== 0 ? body.position : this.#cornerNow();
    this.width = body.width;
    this.height = body.height;
    this.x = corner.x + body.width / 2;
    this.y = corner.y + body.height;
    this.vx = body.velocity?.x ?? 0;
    this.vy = body.velocity?.y ?? 0;
    return body.enable ? 'active' : 'disabled';
  }

  move(vx: number, vy: number, isGrounded: boolean): void {
    const { body } = this;
    const dt = this.port.timeStep;
    const pull = body.allowGravity ? (this.port.world.gravity.y + body.gravity.y) * dt : 0;
    if (!Number.isNaN(vx)) body.velocity.x = this.#beforeDrag(vx, body.drag.x, body.acceleration.x);
    body.velocity.y = this.#beforeDrag(vy, body.drag.y, body.acceleration.y) - pull;
    // The game's own code reads this flag, whatever it is that holds the body up.
    if (isGrounded) {
      body.blocked.down = true;
      body.blocked.none = false;
    }
  }

  /** A body learns of its sprite's place and scale at the start of a frame, and the sprite follows it at the end. */
  #cornerNow(): Point {
    const { body } = this;
    const { x, y } = body.position;
    const start = this.port.world.stepsLastFrame > 0 && body.moves && body.enable ? body.prevFrame : { x, y };
    body.updateFromGameObject();
    const corner = { x: body.position.x + x - start.x, y: body.position.y + y - start.y };
    Object.assign(body.position, { x, y });
    body.updateCenter();
    return corner;
  }

  #beforeDrag(speed: number, drag: number, acceleration: number): number {
    if (drag === 0 || acceleration !== 0 || !this.body.allowDrag) return speed;
    const dt = this.port.timeStep;
    return this.body.useDamping ? speed / drag ** dt : speed + Math.sign(speed) * drag * dt;
  }

  configure(): void {
    const { bounce, drag } = this.body;
    bounce.x = bounce.y = drag.x = drag.y = 0;
    this.body.allowRotation = false;
  }

  steer(): () => void {
    return this.port.steer(this.sprite);
  }
}

export class ArcadePort implements EnginePort<object> {
  readonly timeStep: number;
  readonly integrator = 1;
  readonly yAxis = 'down';
  readonly cellSize = 32;
  readonly stepCure = 'keep physics.arcade.fixedStep on, and set its fps before attaching';
  isStepping = false;
  readonly #roles: ArcadeRoles;
  readonly #steered = new Set<Sprite>();
  /** Steered sprites whose colliders have not been looked at yet. */
  readonly #newcomers = new Set<Sprite>();
  /** The game's own filter of each collider. */
  readonly #filters = new Map<Collider, Filter | null>();
  /** For each part of the level, the steered sprites that the game has no collider for. */
  readonly #uncollided = new Map<object, { sprites: Sprite[]; collider: Collider }>();
  #passable = new Set<object>();

  constructor(
    readonly world: ArcadeWorld,
    roles: ArcadeRoles,
  ) {
    if (!world.fixedStep) refuseSetting('Arcade physics steps by the length of each frame', this.stepCure);
    this.timeStep = 1 / world.fps;
    this.#roles = { ...roles, solid: roles.solid ?? this.#collidedScenery(roles) };
  }

  bodyOf(sprite: Sprite, field: string): ArcadeBody {
    if (!isRecord(sprite) || !(sprite.body as Body)?.isBody) refuse(field, 'a sprite with an Arcade body', sprite);
    return new ArcadeBody(sprite, sprite.body as Body, this);
  }

  survey(platforms: ReadonlySet<object>): Scenery {
    const scenery: Scenery = { shapes: [] };
    const passable = new Set(platforms);
    for (const role of ROLE_KEYS) {
      for (const source of listOf(this.#roles[role])) {
        if (!isRecord(source)) refuse(role, 'a tilemap layer, a group or a game object', source);
        if (role === 'oneWay' || role === 'ladder') passable.add(source);
        if (isTileLayer(source)) {
          addArcadeLayer(scenery, source, role);
          continue;
        }
        for (const member of membersOf(source).filter((item) => !platforms.has(item))) {
          const { body } = member;
          if (!body?.isBody) refuse(role, 'a tilemap layer, or made of objects with Arcade bodies', source);
          if (!body.enable) continue;
          const kind = role === 'solid' && !body.checkCollision.down ? 'oneWay' : role;
          if (kind === 'oneWay' || kind === 'ladder') passable.add(member);
          scenery.shapes.push({ kind, x: body.x, y: body.y, width: body.width, height: body.height });
        }
      }
    }
    this.#passable = passable;
    return scenery;
  }

  steer(sprite: Sprite): () => void {
    this.#steered.add(sprite);
    this.#newcomers.add(sprite);
    return () => {
      this.#steered.delete(sprite);
      this.#newcomers.delete(sprite);
      for (const { sprites } of this.#uncollided.values()) {
        if (sprites.includes(sprite)) sprites.splice(sprites.indexOf(sprite), 1);
      }
    };
  }

  /** Arcade's only hook comes after a step, which is before the next. */
  connect(step: (seconds: number) => void): () => void {
    const listener = (seconds: number) => {
      this.#adoptColliders();
      this.isStepping = true;
      try {
        step(seconds);
      } finally {
        this.isStepping = false;
      }
    };
    this.world.on('worldstep', listener);
    return () => {
      this.world.off('worldstep', listener);
      for (const [collider, filter] of this.#filters) collider.processCallback = filter;
      for (const { collider } of this.#uncollided.values()) if (collider.object1) collider.destroy();
    };
  }

  #colliders(): Collider[] {
    return this.world.colliders.update().filter((collider) => !collider.overlapOnly);
  }

  #collidedScenery(roles: ArcadeRoles): object[] {
    const named = new Set(ROLE_KEYS.flatMap((role) => listOf(roles[role])));
    const parts = this.#colliders().flatMap(({ object1, object2 }) => [...listOf(object1), ...listOf(object2)]);
    return [...new Set(parts)].filter((part) => isScenery(part) && !named.has(part));
  }

  /** Filters the game's colliders, and adds those with solid ground that it has not made. */
  #adoptColliders(): void {
    if (this.#newcomers.size > 0) {
      for (const ground of listOf(this.#roles.solid)) this.#collideNewcomers(ground);
      this.#newcomers.clear();
    }
    const colliders = this.world.colliders.update();
    for (const collider of colliders) if (!this.#filters.has(collider)) this.#filter(collider);
    if (this.#filters.size === colliders.length) return;
    for (const collider of this.#filters.keys()) if (!collider.object1) this.#filters.delete(collider);
  }

  #collideNewcomers(ground: object): void {
    const others = this.#colliders().flatMap(({ object1, object2 }) => {
      const [first, second] = [listOf(object1), listOf(object2)];
      return first.includes(ground) ? second : second.includes(ground) ? first : [];
    });
    const collided = new Set(others.flatMap(membersOf));
    for (const sprite of this.#newcomers) {
      if (collided.has(sprite)) continue;
      if (!this.#uncollided.has(ground)) {
        const sprites: Sprite[] = [];
        this.#uncollided.set(ground, { sprites, collider: this.world.addCollider(sprites, ground) });
      }
      this.#uncollided.get(ground)!.sprites.push(sprite);
    }
  }

  #filter(collider: Collider): void {
    const own = collider.processCallback;
    this.#filters.set(collider, own);
    if (collider.overlapOnly) return;
    const passes = (a: Sprite, b: Sprite | Tile) => this.#passes(a, b) || (!('index' in b) && this.#passes(b, a));
    collider.processCallback = function (a, b) {
      return passes(a, b) ? false : own ? own.call(this, a, b) : true;
    };
  }

  #passes(sprite: Sprite, other: Sprite | Tile): boolean {
    const isTile = 'tilemapLayer' in other;
    const isPassable = isTile
      ? isOneWayTile(other) || this.#passable.has(other.tilemapLayer)
      : this.#passable.has(other);
    if (isPassable) return this.#steered.has(sprite);
    const [{ body }, solid] = [sprite, isTile ? tileRows(other) : other.body];
    if (!body || !solid) return false;
    // A body that just fits a corridor touches its ceiling while it is held a hair above a one-way floor, and
    // touches its floor by a rounding error as it leaves a ladder.
    const isGraze = solid.bottom - body.y < body.height * GRAZE || body.bottom - solid.y < ROUNDING;
    return isGraze && this.#steered.has(sprite);
  }
}
