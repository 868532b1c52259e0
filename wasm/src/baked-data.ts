import { linkTypeNames } from '../generated/enums.js';
import { refuse } from './check.js';
import { Reader, sendBytes } from './exchange.js';
import { native, startModule } from './native.js';
import type { ProfileOptions } from './profile.js';
import { readSettings } from './settings.js';

/** What `saveBaked` returned, in any form that it was stored and read back in. */
export type BakedData = ArrayBufferView | ArrayBuffer;

/** What `describeBaked` finds in baked data. */
export interface BakedDataInfo {
  /** Of the format. */
  readonly version: number;
  /** The level's, in cells. */
  readonly width: number;
  /** The level's, in cells. */
  readonly height: number;
  /** Of the graph that was saved. */
  readonly nodeCount: number;
  /** Over all profiles, without rides and custom links, which are not stored. */
  readonly linkCount: number;
  /** In cells and ready for `world.addProfile`. Animations are not stored. */
  readonly profiles: ProfileOptions[];
}

export function sendBakedData(data: BakedData): void {
  const bytes = data instanceof ArrayBuffer ? new Uint8Array(data) : data;
  if (!ArrayBuffer.isView(bytes)) refuse('data', 'a Uint8Array or an ArrayBuffer', data);
  sendBytes(bytes);
}

function readProfile(reader: Reader): ProfileOptions {
  return {
    units: 'cells',
    ...readSettings('profile', reader),
    linkPenalties: Object.fromEntries(linkTypeNames.map((type) => [type, reader.number()])),
    areaCosts: Object.fromEntries(reader.list(() => [reader.string(), reader.number()] as const)),
  };
}

/** Looks into saved links without a graph. Damaged bytes are an error. */
export function describeBaked(data: BakedData): BakedDataInfo {
  startModule();
  sendBakedData(data);
  const reader = new Reader(native.describeBaked()).detach();
  return {
    version: reader.number(),
    width: reader.number(),
    height: reader.number(),
    nodeCount: reader.number(),
    linkCount: reader.number(),
    profiles: reader.list(readProfile),
  };
}
