// Chooses the first scene: a link's, the page's own, the one that `ledgenav view` serves, earlier work, or the gallery's.
import { loadConfig, loadLevel } from 'ledgenav/levels';
import { readShareLink, sceneFromLevel, type Scene } from 'ledgenav/share';
import type { Shelf } from './shelf.js';
import { readStored, store } from './storage.js';
import type { Viewer } from './viewer.js';

/** Where a scene comes from. A reload with the same `identity` resumes the work that was done on it. */
interface Origin {
  readonly identity: string;
  readonly read: () => Scene | Promise<Scene>;
}

function packedOrigin(): Origin | undefined {
  const own = document.querySelector<HTMLMetaElement>('meta[name="ledgenav-scene"]')?.content;
  const packed = location.hash.slice(1) || own;
  return packed
    ? { identity: `${packed.length} ${packed.slice(0, 40)}`, read: () => readShareLink(packed) }
    : undefined;
}

/** `ledgenav view` serves its files at these two paths. The page asks for no other, whatever its address says. */
async function servedOrigin(): Promise<Origin | undefined> {
  const query = new URLSearchParams(location.search);
  const wanted = query.get('level');
  if (wanted === null) return undefined;
  if (wanted !== 'opened/level.json' || !['127.0.0.1', 'localhost'].includes(location.hostname)) {
    throw new Error('The viewer fetches no level from an address. Drop the file here, or run ledgenav view.');
  }
  const fetchText = async (path: string) => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  };
  const [level, config] = await Promise.all(['opened/level.json', 'opened/config.json'].map(fetchText));
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(level + config));
  const read = async () => ({
    ...sceneFromLevel(await loadLevel(level), await loadConfig(config)),
    title: query.get('title')?.slice(0, 80) ?? 'Level',
    view: { overlays: { markers: true } },
  });
  return { identity: new Uint32Array(digest).join(), read };
}

async function openOrigin(viewer: Viewer, shelf: Shelf, origin: Origin | undefined, mayResume: boolean): Promise<void> {
  const identity = origin?.identity ?? '';
  if (mayResume && readStored('origin', 'sessionStorage') === identity && shelf.open(shelf.key)) return;
  if (origin) viewer.open(await origin.read());
  else if (!shelf.open(shelf.slots.find((slot) => slot.isEdited)?.key)) viewer.open(viewer.fallback);
  viewer.source = undefined;
  store('origin', identity, 'sessionStorage');
}

export async function openFirstScene(viewer: Viewer, shelf: Shelf): Promise<void> {
  const openLink = () => location.hash && openOrigin(viewer, shelf, packedOrigin(), false);
  addEventListener('hashchange', () => viewer.attempt(openLink));
  try {
    await openOrigin(viewer, shelf, packedOrigin() ?? (await servedOrigin()), true);
  } catch (error) {
    viewer.open(viewer.fallback);
    viewer.notice.error(error);
  }
}
