// What has happened to each agent and enemy, up to the present step.
import type { Agent, Enemy } from 'ledgenav';
import type { Session } from 'ledgenav/share';

export interface LoggedEvent {
  readonly step: number;
  readonly text: string;
  readonly isBad: boolean;
}

const KEPT = 200;
/** Steps for which a hit shows. */
const FLASH_STEPS = 12;

export class EventLog {
  readonly #events = new Map<string, LoggedEvent[]>();
  readonly #heard = new WeakSet<object>();
  /** The steps at which enemies hit their targets. */
  #hits: number[] = [];

  constructor(private readonly session: Session) {
    session.on('added', () => this.#listen());
    session.on('rewound', (step) => {
      for (const [id, events] of this.#events)
        this.#events.set(
          id,
          events.filter((event) => event.step <= step),
        );
      this.#hits = this.#hits.filter((hit) => hit <= step);
      this.#listen();
    });
  }

  /** The oldest first. */
  of(id: string): readonly LoggedEvent[] {
    return this.#events.get(id) ?? [];
  }

  get hitCount(): number {
    return this.#hits.length;
  }

  get wasJustHit(): boolean {
    return this.session.step - (this.#hits.at(-1) ?? -Infinity) < FLASH_STEPS;
  }

  #listen(): void {
    const isNew = ([, member]: [string, object]) => !this.#heard.has(member) && this.#heard.add(member);
    for (const [id, agent] of this.session.members('agent').filter(isNew)) this.#listenToAgent(id, agent);
    for (const [id, enemy] of this.session.members('enemy').filter(isNew)) this.#listenToEnemy(id, enemy);
  }

  #listenToAgent(id: string, agent: Agent): void {
    agent.on('statusChanged', (status) => {
      const isBad = status === 'failed' || status === 'unreachable';
      this.#add(id, isBad ? `${status}: ${agent.failureReason}` : status, isBad);
    });
    agent.on('linkCompleted', ({ type }, asPlanned) => {
      if (!asPlanned || !['walk', 'climb'].includes(type))
        this.#add(id, `${type} ${asPlanned ? 'done' : 'missed'}`, !asPlanned);
    });
  }

  #listenToEnemy(id: string, enemy: Enemy): void {
    enemy.on('stateChanged', (state) => this.#add(id, state));
    enemy.on('fired', () => this.#add(id, 'fired'));
    enemy.on('attackHit', () => {
      this.#hits.push(this.session.step);
      this.#add(id, 'hit its target', true);
    });
  }

  #add(id: string, text: string, isBad = false): void {
    const events = this.#events.get(id) ?? [];
    if (events.push({ step: this.session.step, text, isBad }) > KEPT) events.shift();
    this.#events.set(id, events);
  }
}
