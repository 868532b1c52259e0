// Phaser's Arcade physics.
import { isRecord, refuse, type Point } from '../src/check.js';
import { ArcadeColliders, membersOf } from './arcade-colliders.js';
import { addArcadeLayer, isTileLayer } from './arcade-level.js';
import type { ArcadeWorld, Body, Sprite } from './arcade-types.js';
import { Measured, refuseSetting, requireUprightGravity } from './port.js';
import type { Confines, EngineBody, EnginePort, Scenery } from './port.js';
import { listOf, ROLE_KEYS } from './scenery.js';

export type ArcadeRoles = Partial<Record<(typeof ROLE_KEYS)[number], object | readonly object[]>>;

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
    return this.port.colliders.steer(this.sprite);
  }
}

export class ArcadePort implements EnginePort<object> {
  readonly timeStep: number;
  readonly integrator = 1;
  readonly yAxis = 'down';
  readonly cellSize = 32;
  readonly stepCure = 'keep physics.arcade.fixedStep on, and set its fps before attaching';
  isStepping = false;
  readonly colliders: ArcadeColliders;
  readonly #roles: ArcadeRoles;

  constructor(
    readonly world: ArcadeWorld,
    roles: ArcadeRoles,
  ) {
    if (!world.fixedStep) refuseSetting('Arcade physics steps by the length of each frame', this.stepCure);
    this.timeStep = 1 / world.fps;
    this.colliders = new ArcadeColliders(world);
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
    this.colliders.passable = passable;
    return scenery;
  }

  /** Arcade's only hook comes after a step, which is before the next. */
  connect(step: (seconds: number) => void): () => void {
    const listener = (seconds: number) => {
      this.colliders.adopt(listOf(this.#roles.solid));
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
      this.colliders.restore();
    };
  }

  #collidedScenery(roles: ArcadeRoles): object[] {
    const named = new Set(ROLE_KEYS.flatMap((role) => listOf(roles[role])));
    const parts = this.colliders.list().flatMap(({ object1, object2 }) => [...listOf(object1), ...listOf(object2)]);
    return [...new Set(parts)].filter((part) => isScenery(part) && !named.has(part));
  }
}
