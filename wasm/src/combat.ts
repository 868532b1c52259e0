// The objects of one world's flying profiles, enemies and projectiles, kept in step with the core's.
import { enemyStateNames, impactKindNames } from '../generated/enums.js';
import type { CrowdFields } from '../generated/settings.js';
import type { Agent } from './agent.js';
import { callSafely } from './emitter.js';
import { describeEnemy, Enemy } from './enemy.js';
import { LedgenavError } from './error.js';
import type { eventHandlers } from './events.js';
import { readHandles, Reader } from './exchange.js';
import { FlyingProfile } from './flying-profile.js';
import { Members } from './member.js';
import { native } from './native.js';
import { Projectile } from './projectile.js';
import { readSettings } from './settings.js';
import type { World } from './world.js';

/** The budget for replanning, and totals since the world began. */
export interface Crowd extends Readonly<CrowdFields> {
  /** How many plans enemies have made. */
  readonly replans: number;
  /** How many enemies are in the queue to replan now. */
  readonly waiting: number;
  /** How many routes the shared searches have given out. */
  readonly routes: number;
  /** How many shared searches were started. */
  readonly searches: number;
  /** How many nodes the shared searches have expanded. */
  readonly expandedNodes: number;
}

const ENGAGED = ['chase', 'windup', 'attack', 'recover'];

/** @internal */
export class Combat {
  readonly flyingProfiles: Members<FlyingProfile>;
  readonly enemies: Members<Enemy>;
  readonly projectiles: Members<Projectile>;
  /** Those made for flyers that were given none, by their options as text. */
  readonly madeProfiles = new Map<string, FlyingProfile>();
  readonly byAgent = new WeakMap<Agent, Enemy>();
  /** How many calls to a game's own agents are under way. The core is then in the middle of something. */
  #depth = 0;
  readonly #putOff: (() => void)[] = [];

  constructor(private readonly world: World) {
    this.flyingProfiles = new Members(world, FlyingProfile, 'a profile from world.addFlyingProfile()');
    this.enemies = new Members<Enemy>(world, Enemy, 'an enemy from world.addEnemy()');
    this.projectiles = new Members(world, Projectile, 'a projectile from world.addProjectile()');
  }

  get crowd(): Crowd {
    const reader = new Reader(native.describeCrowd(this.world.address));
    const settings = readSettings('crowd', reader);
    const [replans, waiting, routes, searches, expandedNodes] = Array.from({ length: 5 }, () => reader.number());
    return Object.freeze({ ...settings, replans, waiting, routes, searches, expandedNodes });
  }

  /** If `add` throws, removes what it has added so far. */
  withUndo<T>(add: () => T): T {
    const { world } = this;
    const counts = [this.enemies, world.actors.agents, this.flyingProfiles, world.profileMembers].map(
      ({ size }) => size,
    );
    try {
      return add();
    } catch (error) {
      for (const enemy of world.enemies.slice(counts[0])) world.removeEnemy(enemy);
      for (const agent of world.agents.slice(counts[1])) world.removeAgent(agent);
      for (const profile of world.flyingProfiles.slice(counts[2])) world.removeProfile(profile);
      for (const profile of world.profiles.slice(counts[3])) world.removeProfile(profile);
      throw error;
    }
  }

  callFromCore(call: () => void): void {
    this.#depth++;
    call();
    this.#depth--;
  }

  requireOutsideCore(name: string): void {
    if (this.#depth > 0) throw new LedgenavError('invalidArgument', `a custom agent cannot call world.${name}()`);
  }

  /** True if the removal has to wait until the core is done. */
  putsOff(member: { isRemoved: boolean }, remove: () => void): boolean {
    if (this.#depth > 0) this.#putOff.push(() => member.isRemoved || remove());
    return this.#depth > 0;
  }

  /** Does what was put off. False if it is still too early. */
  catchUp(): boolean {
    while (this.#depth === 0 && this.#putOff.length > 0) this.#putOff.shift()?.();
    return this.#depth === 0;
  }

  removeProfile(profile: FlyingProfile): void {
    const id = this.flyingProfiles.idOf(profile, 'profile');
    native.removeFlyingProfile(this.world.address, id);
    this.flyingProfiles.delete(id);
  }

  forgetEnemyOf(agent: Agent): void {
    const enemy = this.byAgent.get(agent);
    if (enemy && !enemy.isRemoved) this.enemies.delete(enemy.id);
  }

  removeEnemy(enemy: Enemy): void {
    const id = this.enemies.idOf(enemy, 'enemy');
    if (this.putsOff(enemy, () => this.removeEnemy(enemy))) return;
    const { agent } = enemy;
    const wasStunned = enemy.isStunned;
    native.removeEnemy(this.world.address, id);
    this.enemies.delete(id);
    if (enemy.ownsAgent) return this.world.removeAgent(agent);
    if (wasStunned) agent.resume();
    agent.stop();
  }

  /** Call it after the core has removed or replaced enemies by itself, once the agents are in step. */
  syncEnemies(): void {
    const { world } = this;
    const ids = readHandles(native.listEnemies(world.address));
    for (const id of ids) {
      // A state from another history may give a handle to another enemy.
      const known = this.enemies.get(id);
      if (
        known &&
        (known.agent.isRemoved ||
          known.agent.id !== describeEnemy(world, id).agent ||
          known.type !== describeEnemy(world, id).type)
      ) {
        this.enemies.delete(id);
      }
    }
    this.enemies.sync(ids, (id) => new Enemy(world, id));
  }

  afterLoad(): void {
    const { world } = this;
    this.flyingProfiles.sync(
      readHandles(native.listFlyingProfiles(world.address)),
      (id) => new FlyingProfile(world, id),
    );
    this.syncEnemies();
    this.projectiles.sync(readHandles(native.listProjectiles(world.address)), (id) => new Projectile(world, id));
  }

  clear(): void {
    for (const members of [this.flyingProfiles, this.enemies, this.projectiles]) members.clear();
  }
}

export const combatEventHandlers: typeof eventHandlers = {
  enemyStateChanged(world, { subject, details }) {
    world.combat.enemies.get(subject)?.emit('stateChanged', enemyStateNames[details[0]], enemyStateNames[details[1]]);
  },
  attackHit(world, { subject, details, point }) {
    const target = world.actors.targets.get(details[0]);
    if (target) world.combat.enemies.get(subject)?.emit('attackHit', target, point);
  },
  fired(world, { subject, details: [id] }) {
    const { projectiles, enemies } = world.combat;
    if (native.describeProjectile(world.address, id) === 0) return;
    const projectile = projectiles.get(id) ?? projectiles.add(new Projectile(world, id));
    enemies.get(subject)?.emit('fired', projectile);
  },
  enemyEngaged(world, { subject }) {
    const enemy = world.combat.enemies.get(subject);
    const target = enemy?.target;
    if (target && enemy.behaviour && ENGAGED.includes(enemy.state))
      callSafely(enemy.behaviour, enemy as Enemy<'custom'>, target);
  },
  impact(world, { subject, details, point }) {
    const projectile = world.combat.projectiles.get(subject);
    world.combat.projectiles.delete(subject);
    projectile?.end({
      kind: impactKindNames[details[0]],
      position: point,
      target: world.actors.targets.get(details[1]),
    });
  },
};
