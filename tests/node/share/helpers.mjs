import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { readSceneFile } from 'ledgenav/share';

const GALLERY = new URL('../../../examples/levels/', import.meta.url);

export const galleryNames = readdirSync(GALLERY).filter((name) => name.endsWith('.scene.json'));

/** The gallery's scene whose file name holds the word. */
export function galleryScene(word) {
  return readSceneFile(
    readFileSync(
      new URL(
        galleryNames.find((name) => name.includes(word)),
        GALLERY,
      ),
      'utf8',
    ),
  );
}

export function goTo(session, step) {
  session.seek(step);
  session.run(Infinity);
  return session.world.stateHash();
}

export function stepBy(world, count) {
  for (let i = 0; i < count; i++) world.step();
}

export function assertSameFuture(copy, original, steps = 600) {
  for (let step = 0; step <= steps; step += 20) {
    assert.equal(copy.stateHash(), original.stateHash(), `${step} steps later`);
    for (const world of [copy, original]) stepBy(world, 20);
  }
}
