// The core leaves events as data. They reach listeners after the call that caused them, when the world may change.
import { eventTypeNames, type EventType } from '../generated/enums.js';
import { agentEventHandlers } from './actors.js';
import type { Point } from './check.js';
import { combatEventHandlers } from './combat.js';
import { readAll, type Reader } from './exchange.js';
import { native } from './native.js';
import type { World } from './world.js';

/** An `Event` of `world.hpp`. */
export interface CoreEvent {
  readonly type: EventType;
  readonly subject: number;
  readonly details: readonly [number, number];
  readonly point: Point;
}

function readEvent(reader: Reader): CoreEvent {
  return {
    type: eventTypeNames[reader.integer()],
    subject: reader.number(),
    details: [reader.number(), reader.number()],
    point: reader.point(),
  };
}

/** Who hears each type of event. An earlier listener may have removed the subject. */
export const eventHandlers: Partial<Record<EventType, (world: World, event: CoreEvent) => void>> = {
  ...agentEventHandlers,
  ...combatEventHandlers,
  baked(world, { subject }) {
    for (const job of world.bakeJobs) job.settle();
    world.graphMembers.get(subject)?.announceBake();
  },
  profileChanged(world, { subject }) {
    const profile = world.profileMembers.get(subject);
    profile?.emit('changed', profile);
  },
};

export class EventQueue {
  /** Events in the order they happened. A listener's own calls add to it while it is being delivered. */
  readonly #undelivered: CoreEvent[][] = [];

  constructor(private readonly world: World) {}

  /** Takes the core's events, and hands them to their listeners after all that came before. */
  deliver(): void {
    const { world } = this;
    const address = native.takeEvents(world.address);
    if (address === 0 || this.#undelivered.push(readAll(address, readEvent)) > 1) return;
    try {
      for (const batch of this.#undelivered) {
        for (const event of batch) if (!world.isDisposed) eventHandlers[event.type]?.(world, event);
      }
    } finally {
      this.#undelivered.length = 0;
    }
  }
}
