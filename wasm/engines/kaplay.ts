/**
 * `ledgenav/kaplay`. KAPLAY.
 * @module kaplay
 */
import { boundsOf } from '../src/bounds.js';
import { isRecord, refuse, type Point } from '../src/check.js';
import type { Pen } from './debug-pen.js';
import { checkOptions, Navigation, type NavigationOptions } from './navigation.js';
import { addOutline, Measured, requireUprightGravity } from './port.js';
import type { EngineBody, EnginePort, Scenery } from './port.js';
import { classifier, isPassable, listOf, ROLE_KEYS, type Roles, type Selection } from './scenery.js';

export * from './common.js';

interface GameObject {
  parent: GameObject | null;
  children: GameObject[];
  paused: boolean;
  pos: Point;
  vel: { x: number; y: number };
  drag: number;
  gravityScale: number;
  isStatic: boolean;
  transform: { multVec2(point: Point): Point };
  fixedUpdate: () => void;
  update: () => void;
  has(component: string): boolean;
  is(tag: string): boolean;
  exists(): boolean;
  destroy(): void;
  /** Where `transform` puts it, which is as of the last collision pass. */
  worldArea(): { pts: Point[] };
  onBeforePhysicsResolve(listener: (collision: { target: GameObject; preventResolution(): void }) => void): {
    cancel(): void;
  };
  /** These are a level's. */
  tileWidth?: () => number;
  tileHeight(): number;
  levelWidth(): number;
  levelHeight(): number;
}

interface Kaplay {
  getTreeRoot(): GameObject;
  getGravity(): number;
  getGravityDirection(): Point;
  fixedDt(): number;
  restDt(): number;
  add(components: object[]): GameObject;
  z(depth: number): object;
  vec2(x: number, y: number): Point;
  rgb(r: number, g: number, b: number): object;
  width(): number;
  height(): number;
  toWorld(point: Point): Point;
  drawLine(options: object): void;
  drawText(options: object): void;
}

/**
 * The roles take tags too. `solid` defaults to every static body, and `oneWay` to those with a `platformEffector`.
 */
export interface KaplayOptions extends Roles<object | string>, NavigationOptions {}

function descendantsOf(object: GameObject): GameObject[] {
  return object.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

function withTags(selection: Selection<object | string> | undefined): Selection<object> | undefined {
  if (selection === undefined || typeof selection === 'function') return selection;
  const items = listOf(selection);
  return (object: GameObject) => items.some((item) => (typeof item === 'string' ? object.is(item) : item === object));
}

class Body extends Measured implements EngineBody {
  readonly bounce = 0;

  constructor(
    private readonly object: GameObject,
    private readonly port: KaplayPort,
  ) {
    super();
  }

  get isDynamic(): boolean {
    return this.object.has('body') && !this.object.isStatic;
  }

  get gravity(): number {
    const { x, y } = this.port.k.getGravityDirection();
    requireUprightGravity(x);
    return this.port.k.getGravity() * y * this.object.gravityScale;
  }

  read() {
    const { object } = this;
    if (!object.exists()) return 'destroyed';
    const seen = object.transform.multVec2(this.port.k.vec2(0, 0));
    const real = object.parent!.transform.multVec2(this.port.physicalPosition(object));
    this.enclose(object.worldArea().pts, 1);
    this.x += real.x - seen.x;
    this.y += real.y - seen.y;
    this.vx = object.vel?.x ?? 0;
    this.vy = object.vel?.y ?? 0;
    return object.paused || !this.isDynamic ? 'disabled' : 'active';
  }

  move(vx: number, vy: number): void {
    const dt = this.port.timeStep;
    const kept = 1 - this.object.drag * dt;
    const x = Number.isNaN(vx) ? this.object.vel.x : vx / kept;
    this.object.vel = this.port.k.vec2(x, vy / kept - this.gravity * dt);
  }

  configure(): void {
    this.object.drag = 0;
  }

  steer(): () => void {
    const listener = this.object.onBeforePhysicsResolve((collision) => {
      // Between steps the body is drawn ahead of where it is, and a wall that it meets there is not in its way.
      const isForeseen = this.port.isDrawing && collision.target.isStatic;
      if (isForeseen || this.port.passable.has(collision.target)) collision.preventResolution();
    });
    return () => listener.cancel();
  }
}

class KaplayPort implements EnginePort<object> {
  readonly integrator = 1;
  readonly yAxis = 'down';
  readonly cellSize = 32;
  readonly stepCure = 'set the fixed step before attaching';
  readonly timeStep: number;
  passable = new Set<object>();
  readonly sprites = {
    hallmark: 'exists',
    place: (object: GameObject, { x, y }: Point, rotation: number) => {
      Object.assign(object, { pos: this.k.vec2(x, y), angle: (rotation * 180) / Math.PI });
    },
    destroy: (object: GameObject) => object.exists() && object.destroy(),
  };
  /** The frame's steps are over. */
  isDrawing = false;
  /** For how long past the last step `pos` has been carried on. */
  #ahead = 0;
  /** The position and velocity with which the last step left each object that is read. */
  readonly #stepped = new Map<GameObject, { pos: Point; vel: Point }>();
  readonly #kindsOf: ReturnType<typeof classifier<object>>;

  constructor(
    readonly k: Kaplay,
    options: KaplayOptions,
  ) {
    const roles: Roles<object> = Object.fromEntries(ROLE_KEYS.map((role) => [role, withTags(options[role])]));
    roles.oneWay ??= (object: GameObject) => object.has('platformEffector');
    this.timeStep = k.fixedDt();
    this.#kindsOf = classifier(roles);
  }

  bodyOf(item: object, field: string): EngineBody {
    const object = item as GameObject | undefined;
    if (!object?.worldArea) refuse(field, 'a game object with an area()', item);
    if (object.vel && !this.#stepped.has(object)) this.#stepped.set(object, { pos: object.pos, vel: { x: 0, y: 0 } });
    return new Body(object, this);
  }

  /** Where the next step starts from: KAPLAY takes back what it added for drawing, unless something has moved it since. */
  physicalPosition(object: GameObject): Point {
    const last = this.#stepped.get(object);
    const along = (axis: 'x' | 'y') => {
      const isCarriedOn = last && Math.abs(last.pos[axis] + last.vel[axis] * this.#ahead - object.pos[axis]) < 1e-6;
      return isCarriedOn ? last.pos[axis] : object.pos[axis];
    };
    return this.k.vec2(along('x'), along('y'));
  }

  #noteStep(): void {
    this.#ahead = 0;
    for (const object of this.#stepped.keys()) {
      if (object.exists()) this.#stepped.set(object, { pos: { ...object.pos }, vel: { ...object.vel } });
      else this.#stepped.delete(object);
    }
  }

  survey(platforms: ReadonlySet<object>): Scenery {
    const objects = descendantsOf(this.k.getTreeRoot());
    const scenery: Scenery = { shapes: [] };
    this.passable = new Set(platforms);
    for (const object of objects) {
      if (!object.has('area') || object.paused || platforms.has(object) || object.isStatic === false) continue;
      const kinds = this.#kindsOf([object], !object.has('body'));
      if (isPassable(kinds)) this.passable.add(object);
      if (kinds.length > 0) addOutline(scenery, kinds, { points: object.worldArea().pts, isFilled: true });
    }
    const level = objects.find((object) => object.tileWidth);
    if (level && scenery.shapes.length > 0) scenery.grid = this.#gridOf(level, scenery);
    return scenery;
  }

  /** A level's tiles may be anchored anywhere, so the grid is set by where its first one really is. */
  #gridOf(level: GameObject, { shapes }: Scenery): Scenery['grid'] {
    const cellSize = { x: level.tileWidth!(), y: level.tileHeight() };
    const tile = boundsOf(shapes.flatMap((shape) => ('polygon' in shape ? shape.polygon : [])));
    const align = (axis: 'x' | 'y') =>
      tile[axis] - Math.round((tile[axis] - level.pos[axis]) / cellSize[axis]) * cellSize[axis];
    return {
      cellSize,
      bounds: { x: align('x'), y: align('y'), width: level.levelWidth(), height: level.levelHeight() },
    };
  }

  /** `onFixedUpdate` runs after the bodies that were added before it have moved, so the root gets a hook before them. */
  connect(step: (seconds: number) => void, end: () => void): () => void {
    const root = this.k.getTreeRoot();
    const own = { fixedUpdate: root.fixedUpdate, update: root.update };
    let isConnected = true;
    const hooks = {
      fixedUpdate: () => {
        this.isDrawing = false;
        if (isConnected && !root.paused) step(this.k.fixedDt());
        own.fixedUpdate.call(root);
        this.#noteStep();
      },
      update: () => {
        this.isDrawing = true;
        this.#ahead = this.k.restDt();
        own.update.call(root);
      },
    };
    Object.assign(root, hooks);
    // A change of scene destroys it.
    const sentinel = this.k.add([{ destroy: () => isConnected && end() }]);
    return () => {
      isConnected = false;
      if (root.fixedUpdate === hooks.fixedUpdate) Object.assign(root, own);
      if (sentinel.exists()) queueMicrotask(() => sentinel.destroy());
    };
  }

  overlay(paint: (pen: Pen) => void): () => void {
    const { k } = this;
    let style = {};
    const draw = () =>
      paint({
        view: boundsOf([k.toWorld(k.vec2(0, 0)), k.toWorld(k.vec2(k.width(), k.height()))]),
        style: (rgb, opacity, width) =>
          (style = { color: k.rgb(rgb >> 16, (rgb >> 8) & 255, rgb & 255), opacity, width }),
        line: (x1, y1, x2, y2) => k.drawLine({ ...style, p1: k.vec2(x1, y1), p2: k.vec2(x2, y2) }),
        // Square brackets would be read as markup.
        label: (text, x, y) =>
          k.drawText({ text: text.replace(/[[\]]/g, ''), pos: k.vec2(x, y), size: 11, anchor: 'bot' }),
      });
    const object = k.add([k.z(Number.MAX_SAFE_INTEGER), { draw }]);
    return () => queueMicrotask(() => object.destroy());
  }
}

/** Call it once the scene holds its level. All that it makes goes with the scene. */
export function attachKaplay(k: object, options: KaplayOptions = {}): Navigation<object> {
  if (!isRecord(k) || !k.getTreeRoot) refuse('k', 'the context that kaplay() returns', k);
  checkOptions(options);
  return new Navigation(new KaplayPort(k as unknown as Kaplay, options), options);
}
