/**
 * `ledgenav/phaser`. Phaser 3 and 4, with Arcade or Matter physics.
 * @module phaser
 */
import { isRecord, readChoice, refuse } from '../src/check.js';
import type { ArcadeWorld } from './arcade-types.js';
import { ArcadePort, type ArcadeRoles } from './arcade.js';
import { gridOf, isTileLayer, tileShapes, type TileLayer } from './arcade-level.js';
import type { Pen } from './debug-pen.js';
import { MatterPort, type MatterBody, type MatterEngine } from './matter-port.js';
import { checkOptions, Navigation, type NavigationOptions } from './navigation.js';
import type { EnginePort, Rectangle, Scenery } from './port.js';
import { listOf, ROLE_KEYS } from './scenery.js';

export * from './common.js';

interface Drawn {
  setDepth(depth: number): this;
  destroy(): void;
}

interface Graphics extends Drawn {
  clear(): void;
  lineStyle(width: number, color: number, alpha: number): void;
  lineBetween(x1: number, y1: number, x2: number, y2: number): void;
}

interface Text extends Drawn {
  setOrigin(x: number, y: number): this;
  setText(text: string): this;
  setPosition(x: number, y: number): this;
}

interface Scene {
  sys: { events: Record<'on' | 'off', (event: string, listener: () => void) => void> };
  physics?: { world: ArcadeWorld | null };
  matter?: { world: { engine: MatterEngine; runner: { delta: number } } | null };
  cameras: { main: { worldView: Rectangle } };
  add: { graphics(): Graphics; text(x: number, y: number, text: string, style: object): Text };
}

/**
 * Each role takes tilemap layers, groups and game objects. `solid` defaults to the layers and static groups of the
 * scene's colliders in Arcade, and to all static bodies in Matter.
 */
export interface PhaserOptions extends ArcadeRoles, NavigationOptions {
  /** Needed only in a scene that runs both. */
  physics?: 'arcade' | 'matter';
}

function listen(scene: Scene, events: string[], listener: () => void): () => void {
  for (const event of events) scene.sys.events.on(event, listener);
  return () => events.forEach((event) => scene.sys.events.off(event, listener));
}

function overlay(scene: Scene, paint: (pen: Pen) => void): () => void {
  const graphics = scene.add.graphics().setDepth(Number.MAX_VALUE);
  const texts: Text[] = [];
  const newText = () => scene.add.text(0, 0, '', { fontSize: 11 }).setOrigin(0.5, 1).setDepth(Number.MAX_VALUE);
  const stop = listen(scene, ['postupdate'], () => {
    let used = 0;
    graphics.clear();
    paint({
      view: scene.cameras.main.worldView,
      style: (color, alpha, width) => graphics.lineStyle(width, color, alpha),
      line: (x1, y1, x2, y2) => graphics.lineBetween(x1, y1, x2, y2),
      label: (text, x, y) => (texts[used++] ??= newText()).setText(text).setPosition(x, y),
    });
    for (const text of texts.splice(used)) text.destroy();
  });
  return () => {
    stop();
    for (const drawn of [graphics, ...texts]) drawn.destroy();
  };
}

/** Phaser's Matter, where a body belongs to a game object, or to a tile of a layer. */
class PhaserMatterPort extends MatterPort<object> {
  readonly #options: PhaserOptions;

  constructor({ engine, runner }: { engine: MatterEngine; runner: { delta: number } }, options: PhaserOptions) {
    const selection = (items?: object | readonly object[]) => {
      if (items === undefined) return undefined;
      return (body: MatterBody) => {
        const owner = body.gameObject;
        const names = [body, owner, owner?.tile?.tilemapLayer];
        const holds = (item: { contains?: unknown; isParent?: boolean }) =>
          names.includes(item) || (item.isParent && (item.contains as (member: unknown) => boolean)(owner));
        return listOf(items).some(holds);
      };
    };
    // Whatever is static collides, whether it is named as solid or not.
    const [oneWay, ladder, hazard] = [options.oneWay, options.ladder, options.hazard].map(selection);
    super(engine, { oneWay, ladder, hazard }, runner.delta / 1000);
    this.#options = options;
  }

  protected override unwrap(item: object): MatterBody | undefined {
    return 'vertices' in item && 'parts' in item ? (item as MatterBody) : (item as { body?: MatterBody }).body;
  }

  /** Layers of ladders and hazards seldom have bodies, so their tiles are read too. */
  override survey(platforms: ReadonlySet<object>): Scenery {
    const scenery = super.survey(platforms);
    const layersOf = (role: (typeof ROLE_KEYS)[number]) => listOf(this.#options[role]).filter(isTileLayer);
    const tiled = this.bodies().find((body) => body.gameObject?.tile)?.gameObject?.tile?.tilemapLayer;
    const layer = ROLE_KEYS.flatMap(layersOf).at(0) ?? (tiled as TileLayer | undefined);
    const marked = (['ladder', 'hazard'] as const).flatMap((role) =>
      layersOf(role).flatMap((source) => tileShapes(source, () => role)),
    );
    return { shapes: scenery.shapes.concat(marked), grid: layer && gridOf(layer) };
  }
}

function physicsOf(scene: Scene, options: PhaserOptions): ArcadePort | PhaserMatterPort {
  const [arcade, matter] = [scene.physics?.world, scene.matter?.world];
  const choice = options.physics ?? (arcade ? 'arcade' : 'matter');
  const isMatter = readChoice(choice, 'physics', ['arcade', 'matter']) === 1;
  if (isMatter && matter) return new PhaserMatterPort(matter, options);
  if (!isMatter && arcade) return new ArcadePort(arcade, options);
  return refuse('scene', `a running scene with ${options.physics ?? 'Arcade or Matter'} physics`, scene);
}

/** Call it in `create()`, once the level's collision is set. All that it makes goes when the scene shuts down. */
export function attachPhaser(phaserScene: object, options: PhaserOptions = {}): Navigation<object> {
  if (!isRecord(phaserScene) || !phaserScene.sys) refuse('scene', 'a Phaser scene', phaserScene);
  checkOptions(options, ['physics']);
  const scene = phaserScene as unknown as Scene;
  const physics = physicsOf(scene, options);
  const port: EnginePort<object> = physics;
  const connect = port.connect.bind(port);
  port.overlay = (paint) => overlay(scene, paint);
  port.sprites = {
    hallmark: 'destroy',
    place: (sprite, { x, y }, rotation) => Object.assign(sprite, { x, y, rotation }),
    destroy: (sprite: Drawn) => sprite.destroy(),
  };
  port.connect = (step, end) => {
    const stops = [connect(step, end), listen(scene, ['shutdown', 'destroy'], end)];
    return () => stops.forEach((stop) => stop());
  };
  return new Navigation(port, options);
}
