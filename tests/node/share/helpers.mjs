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

/** A link with a right checksum around any bytes, as someone else's program might write it. */
export function sealedLink(bytes, version) {
  const data = bytes.toString('base64url');
  const mix = (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  const sum = [...data].reduce(mix, 0x811c9dc5 + version - 1) >>> 0;
  return `#v${version}.${data.length.toString(36)}.${sum.toString(36)}.${data}`;
}

/** The same of version 1, around deflated blocks. */
export function linkOf(blocks) {
  const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))]);
  return sealedLink(Buffer.concat(blocks.flatMap((block) => [Buffer.from(varint(block.length)), block])), 1);
}

export const bytesOf = (link) => Buffer.from(link.split('.').at(-1), 'base64url');

/** The deflated blocks of a sound link of version 1, each shorter than 16 kB. */
export function blocksOf(link) {
  const blocks = [];
  for (let rest = bytesOf(link); rest.length > 0;) {
    const [start, length] = rest[0] < 128 ? [1, rest[0]] : [2, rest[0] - 128 + 128 * rest[1]];
    blocks.push(rest.subarray(start, start + length));
    rest = rest.subarray(start + length);
  }
  return blocks;
}
