// The lifetime of a C++ World.
import { native } from './native.js';

/** Holds the address apart from the World, so that finalisers can see it without keeping the World alive. */
export interface WorldCore {
  address: number;
}

export function destroyCore(core: WorldCore): void {
  if (core.address !== 0) native.destroyWorld(core.address);
  core.address = 0;
}

const forgottenWorlds = /* @__PURE__ */ new FinalizationRegistry(destroyCore);

/** Makes a World of the settings that were last sent. It is freed at the latest when `owner` is collected. */
export function createCore(owner: object): WorldCore {
  const core = { address: native.createWorld() };
  forgottenWorlds.register(owner, core);
  return core;
}
