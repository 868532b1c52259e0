/**
 * `ledgenav/excalibur`. Excalibur.
 * @module excalibur
 */
import { isRecord, refuse, type Point } from '../src/check.js';
import type { Pen } from './debug-pen.js';
import { checkOptions, Navigation, type NavigationOptions } from './navigation.js';
import { addOutline, circlePoints, Measured, refuseSetting, requireUprightGravity } from './port.js';
import type { EngineBody, EnginePort, Outline, Scenery, ShapeKind } from './port.js';
import { classifier, isPassable, type Roles } from './scenery.js';

export * from './common.js';

type Vector = { x: number; y: number; clone(): Vector };
type Color = { r: number; g: number; b: number; a: number; clone(): Color };
type Bounds = { left: number; top: number; right: number; bottom: number };

interface Listenable {
  on(event: string, listener: (event: never) => void): { close(): void };
}

interface Collider {
  owner: object;
  offset: Point;
  center: Point;
  radius?: number;
  points?: Point[];
  getColliders?(): Collider[];
  getTransformedPoints?(): Point[];
  asLine?(): { begin: Point; end: Point };
}

interface Actor extends Listenable {
  scene: Scene | null;
  isActive: boolean;
  pos: Vector;
  vel: Vector;
  kill(): void;
  angularVelocity: number;
  motion: { maxVel: Point };
  collider: { get(): Collider | undefined; update(): void; bounds: Bounds };
  body: {
    collisionType: string;
    useGravity: boolean;
    bounciness: number;
    friction: number;
    isSleeping: boolean;
    limitDegreeOfFreedom: string[];
  };
}

interface TileMap {
  pos: Point;
  scale: Point;
  tileWidth: number;
  tileHeight: number;
  columns: number;
  rows: number;
  tiles: { x: number; y: number; isSolid: boolean; getGraphics(): unknown[]; getColliders(): Collider[] }[];
  /** Once a map has been updated, a tile's collider has the tile's place added to its offset. */
  _originalOffsets?: WeakMap<Collider, Point>;
}

interface Context {
  z: number;
  save(): void;
  restore(): void;
  drawLine(from: Vector, to: Vector, color: Color, width: number): void;
  debug: { drawText(text: string, at: Vector, options: { foreground: Color }): void };
}

interface Scene extends Listenable {
  entities: readonly object[];
  camera: { pos: Vector; viewport: Bounds; draw(context: Context): void };
  physics: { config: { gravity: Point; substep: number; solver: string } };
  engine?: { fixedUpdateTimestep?: number; backgroundColor: Color };
}

/** The roles select tile maps and actors that are fixed or passive. */
export interface ExcaliburOptions extends Roles<object>, NavigationOptions {}

function outlinesOf(collider: Collider): Outline[] {
  if (collider.getColliders) return collider.getColliders().flatMap(outlinesOf);
  if (collider.getTransformedPoints) return [{ points: collider.getTransformedPoints(), isFilled: true }];
  if (collider.asLine) return [{ points: [collider.asLine().begin, collider.asLine().end], isFilled: false }];
  return [{ points: circlePoints(collider.center, collider.radius ?? 0), isFilled: true }];
}

/** In a map of ladders or hazards every tile with a picture counts; in any other, the solid ones. */
function addTileMap(scenery: Scenery, map: TileMap, kindsOf: (isSensor: boolean) => ShapeKind[]): void {
  const [width, height] = [map.tileWidth * map.scale.x, map.tileHeight * map.scale.y];
  const [solidKinds, pictureKinds] = [kindsOf(false), kindsOf(true).filter((kind) => kind !== 'oneWay')];
  const count = scenery.shapes.length;
  for (const tile of map.tiles) {
    const [x, y] = [map.pos.x + tile.x * width, map.pos.y + tile.y * height];
    const polygons = tile.getColliders().flatMap((collider) => {
      const offset = map._originalOffsets?.get(collider) ?? collider.offset;
      const points = collider.points ?? circlePoints({ x: 0, y: 0 }, collider.radius ?? 0);
      return [points.map((p) => ({ x: x + (offset.x + p.x) * map.scale.x, y: y + (offset.y + p.y) * map.scale.y }))];
    });
    for (const kind of tile.isSolid ? solidKinds : tile.getGraphics().length > 0 ? pictureKinds : []) {
      if (polygons.length === 0) scenery.shapes.push({ kind, x, y, width, height });
      for (const polygon of polygons) scenery.shapes.push({ kind, polygon });
    }
  }
  const bounds = { x: map.pos.x, y: map.pos.y, width: map.columns * width, height: map.rows * height };
  if (scenery.shapes.length > count) scenery.grid ??= { bounds, cellSize: { x: width, y: height } };
}

class Body extends Measured implements EngineBody {
  constructor(
    private readonly actor: Actor,
    private readonly port: ExcaliburPort,
  ) {
    super();
  }

  get isDynamic(): boolean {
    return this.actor.body.collisionType === 'Active';
  }

  get gravity(): number {
    const { x, y } = this.port.scene.physics.config.gravity;
    requireUprightGravity(x);
    return this.actor.body.useGravity ? y : 0;
  }

  get speedLimits() {
    return this.actor.motion.maxVel;
  }

  get bounce(): number {
    return this.port.scene.physics.config.solver === 'arcade' ? 0 : this.actor.body.bounciness;
  }

  read() {
    const { actor } = this;
    if (!actor.isActive || actor.scene !== this.port.scene) return 'destroyed';
    actor.collider.update();
    const { left, top, right, bottom } = actor.collider.bounds;
    this.width = right - left;
    this.height = bottom - top;
    this.x = (left + right) / 2;
    this.y = bottom;
    this.vx = actor.vel.x;
    this.vy = actor.vel.y + (this.#pull * (this.port.integrator - 1)) / 2;
    return this.isDynamic ? 'active' : 'disabled';
  }

  move(vx: number, vy: number): void {
    const { vel, body } = this.actor;
    if (body.isSleeping) body.isSleeping = false;
    if (!Number.isNaN(vx)) vel.x = vx;
    vel.y = vy - (this.#pull * (this.port.integrator + 1)) / 2;
  }

  configure(): void {
    const { body } = this.actor;
    body.friction = body.bounciness = this.actor.angularVelocity = 0;
    if (!body.limitDegreeOfFreedom.includes('rotation')) body.limitDegreeOfFreedom.push('rotation');
  }

  steer(): () => void {
    const subscription = this.actor.on('precollision', (event: { other: Collider; contact: { cancel(): void } }) => {
      if (this.port.passable.has(event.other.owner)) event.contact.cancel();
    });
    return () => subscription.close();
  }

  /** What gravity adds to the velocity in one step. */
  get #pull(): number {
    return this.actor.body.useGravity ? this.port.gravity * this.port.timeStep : 0;
  }
}

class ExcaliburPort implements EnginePort<object> {
  readonly yAxis = 'down';
  readonly cellSize = 32;
  readonly stepCure = 'create the engine with fixedUpdateFps: 60';
  readonly timeStep: number;
  readonly integrator: number;
  /** As of this step. Each look at the configuration wraps it anew. */
  gravity: number;
  passable = new Set<object>();
  readonly sprites = {
    hallmark: 'kill',
    place(actor: Actor, { x, y }: Point, rotation: number) {
      Object.assign(actor, { pos: Object.assign(actor.pos.clone(), { x, y }), rotation });
    },
    destroy: (actor: Actor) => actor.isActive && actor.kill(),
  };
  readonly #kindsOf: ReturnType<typeof classifier<object>>;

  constructor(
    readonly scene: Scene,
    options: ExcaliburOptions,
  ) {
    if (!scene.engine) refuse('scene', 'one that has started: attach in onInitialize', 'one without an engine');
    if (!scene.engine.fixedUpdateTimestep) refuseSetting('Excalibur steps by the length of each frame', this.stepCure);
    this.timeStep = scene.engine.fixedUpdateTimestep / 1000;
    this.integrator = 2 / scene.physics.config.substep;
    this.gravity = scene.physics.config.gravity.y;
    this.#kindsOf = classifier(options);
  }

  bodyOf(item: object, field: string): EngineBody {
    const actor = item as Actor | undefined;
    if (!actor?.body || !actor.collider?.get() || actor.scene !== this.scene) {
      refuse(field, 'an actor with a collider, added to this scene', item);
    }
    return new Body(actor, this);
  }

  survey(platforms: ReadonlySet<object>): Scenery {
    const scenery: Scenery = { shapes: [] };
    this.passable = new Set(platforms);
    for (const entity of this.scene.entities) {
      const { body, collider, isActive } = entity as Partial<Actor>;
      const isMap = 'tiles' in entity && 'tileWidth' in entity;
      const isStatic = isMap || body?.collisionType === 'Fixed' || body?.collisionType === 'Passive';
      if (!isStatic || !isActive || platforms.has(entity)) continue;
      const kinds = this.#kindsOf([entity], body?.collisionType === 'Passive');
      if (isPassable(kinds)) this.passable.add(entity);
      if (isMap) addTileMap(scenery, entity as TileMap, (isSensor) => this.#kindsOf([entity], isSensor));
      if (isMap || !collider?.get()) continue;
      collider.update();
      for (const outline of outlinesOf(collider.get()!)) addOutline(scenery, kinds, outline);
    }
    return scenery;
  }

  /** A scene keeps its actors while another is shown, so the navigation stays too. */
  connect(step: (seconds: number) => void): () => void {
    const subscription = this.scene.on('preupdate', ({ elapsed }: { elapsed: number }) => {
      this.gravity = this.scene.physics.config.gravity.y;
      step(elapsed / 1000);
    });
    return () => subscription.close();
  }

  overlay(paint: (pen: Pen) => void): () => void {
    const { camera, engine } = this.scene;
    const white = Object.assign(engine!.backgroundColor.clone(), { r: 255, g: 255, b: 255, a: 1 });
    const at = (x: number, y: number) => Object.assign(camera.pos.clone(), { x, y });
    const subscription = this.scene.on('postdraw', ({ ctx }: { ctx: Context }) => {
      const { left, top, right, bottom } = camera.viewport;
      let [color, thickness] = [engine!.backgroundColor, 1];
      ctx.save();
      ctx.z = Infinity;
      camera.draw(ctx);
      paint({
        view: { x: left, y: top, width: right - left, height: bottom - top },
        style(rgb, a, width) {
          color = Object.assign(color.clone(), { r: rgb >> 16, g: (rgb >> 8) & 255, b: rgb & 255, a });
          // Excalibur drops an upright or level line that is one pixel wide.
          thickness = width + 0.5;
        },
        line: (x1, y1, x2, y2) => ctx.drawLine(at(x1, y1), at(x2, y2), color, thickness),
        label: (text, x, y) => ctx.debug.drawText(text, at(x - 5 * text.length, y - 24), { foreground: white }),
      });
      ctx.restore();
    });
    return () => subscription.close();
  }
}

/** Call it once the scene has started and holds its level, as at the end of `onInitialize`. */
export function attachExcalibur(scene: object, options: ExcaliburOptions = {}): Navigation<object> {
  if (!isRecord(scene) || !scene.physics || !scene.entities) refuse('scene', 'an Excalibur Scene', scene);
  checkOptions(options);
  return new Navigation(new ExcaliburPort(scene as unknown as Scene, options), options);
}
