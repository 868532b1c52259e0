/**
 * `ledgenav/share`. Links, scene files and recordings.
 * @module share
 */
import { refuse } from '../src/check.js';
import { World } from '../src/index.js';
import { readShareLink, writeShareLink, type LinkOptions } from './link.js';
import type { Scene } from './scene.js';
import { Session } from './session.js';
import { snapshot } from './snapshot.js';

export type {
  Addition,
  Command,
  Edit,
  Input,
  MemberKind,
  ScenePlace,
  SceneSettings,
  TimedCommand,
} from './commands.js';
export { readSceneHtml, writeSceneHtml } from './html.js';
export { shareLimits } from './limits.js';
export { readShareLink, writeShareLink, type LinkOptions } from './link.js';
export type { SceneMember } from './members.js';
export { isSceneFile, readSceneFile, writeSceneFile, type Scene } from './scene.js';
export { Session, type SessionEvents } from './session.js';
export { changedSettings } from './snapshot.js';
export { sceneFromLevel, type SceneConfig } from './starter.js';

/** Milliseconds of work between two turns of the event loop. */
const SLICE = 20;

/** The world as it is now: its levels with their edits, its profiles, and the exact state of its actors. */
export function toScene(world: World): Scene {
  return world instanceof World ? snapshot(world) : refuse('world', 'a World', world);
}

/** Builds a scene's world and plays it to its moment, in slices. The caller owns the world. */
export async function fromScene(scene: Scene): Promise<World> {
  const session = new Session(scene);
  try {
    while (!session.run(SLICE)) await new Promise((resolve) => setTimeout(resolve));
  } catch (error) {
    session.dispose();
    throw error;
  }
  for (const warning of session.warnings) console.warn(`ledgenav: ${warning}`);
  return session.world;
}

/** A link that opens the world, as it is at the moment of the call, in the viewer at `base`. */
export function toShareLink(world: World, options: LinkOptions = {}): Promise<string> {
  return new Promise((resolve) => resolve(writeShareLink(toScene(world), options)));
}

/** A new world at the link's moment, which goes on as the original did. */
export async function fromShareLink(link: string | URL): Promise<World> {
  return fromScene(readShareLink(link));
}
