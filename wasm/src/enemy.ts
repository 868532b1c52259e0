import { enemyStateNames, enemyTypeNames, type EnemyState, type EnemyType } from '../generated/enums.js';
import type { Agent } from './agent.js';
import { readChoice, readFlag, readFunction, readLimit, readPoint, refuse, type Point } from './check.js';
import { agentFor, readEnemyFields, targetIdOf, listNumbers, settingsNumbers, tableOf } from './enemy-options.js';
import type { Behaviour, EnemyFieldsByType, EnemyOptions, EnemySettings } from './enemy-options.js';
import { asPoint, Reader, send } from './exchange.js';
import { Member } from './member.js';
import { native } from './native.js';
import type { Projectile } from './projectile.js';
import { readSettings } from './settings.js';
import type { Target } from './target.js';
import type { World } from './world.js';

/** The events of an `Enemy`, with their listeners' arguments. */
export interface EnemyEvents {
  /** Any change of `state`. */
  stateChanged: [state: EnemyState, previous: EnemyState];
  /** A blow, leap, dive or shot has hit. */
  attackHit: [target: Target, point: Point];
  /** A shooter has launched a projectile, which is still at the muzzle. */
  fired: [projectile: Projectile];
}

/** How to tint an enemy now, so that the player can read its state. Colours are 0xRRGGBB. */
export interface Telegraph {
  /** The state's colour. */
  readonly color: number;
  /** How much of `color` shows, from 0 to 1. */
  readonly strength: number;
  /** `baseColor` with that much of the state's colour mixed in. */
  readonly tint: number;
}

/** The line along which an enemy looks at its target. */
export interface SightLine {
  /** The enemy's eye. */
  readonly from: Point;
  /** The first of the target's head, centre and feet that is in sight, else its centre. */
  readonly to: Point;
  /** Whether nothing blocks it. */
  readonly isClear: boolean;
}

/** In the order of `Order` in `enemies.cpp`. */
const ORDERS = [
  ...['state', 'stun', 'setTarget', 'isRepathDue', 'pursue', 'setReachable', 'setState', 'hasElapsed', 'setSpot'],
  ...['clearSpot', 'faceTarget', 'hitTarget', 'giveUp', 'distance'],
] as const;

export function describeEnemy(world: World, id: number) {
  const reader = new Reader(native.describeEnemy(world.address, id));
  return {
    type: enemyTypeNames[reader.integer()],
    agent: reader.number(),
    target: reader.number(),
    stateTime: reader.number(),
    isWaiting: reader.flag(),
    telegraph: { color: reader.integer(), strength: reader.number(), tint: reader.integer() },
    spot: reader.flag() ? reader.point() : undefined,
  };
}

/** A state machine that drives an agent after a target. */
export class Enemy<Type extends EnemyType = EnemyType> extends Member<EnemyEvents> {
  /** It never changes. */
  readonly type: Type;
  /** What moves it. Knock it back or teleport it through this. */
  readonly agent: Agent;
  /** @internal Whether the agent goes when the enemy does. */
  ownsAgent = true;
  #behaviour: Behaviour | undefined;

  /** @internal */
  constructor(world: World, id: number) {
    super(world, 'enemy', id, ['stateChanged', 'attackHit', 'fired']);
    const { type, agent } = describeEnemy(world, id);
    this.type = type as Type;
    this.agent = world.actors.agents.get(agent) as Agent;
    world.combat.byAgent.set(this.agent, this);
  }

  /** @internal */
  static add(world: World, options: EnemyOptions): Enemy {
    readEnemyFields(options);
    const { behaviour, target, patrolPoints = [], sightBlockingAreas = [] } = options;
    const typeIndex = readChoice(options.type ?? (behaviour && 'custom'), 'type', enemyTypeNames);
    const type = enemyTypeNames[typeIndex];
    if (type === 'custom') readFunction(behaviour, 'behaviour');
    else if (behaviour !== undefined) refuse('type', '"custom" for an enemy with a behaviour', type);
    const settings = settingsNumbers(type, options.settings ?? {});
    const lists = listNumbers(patrolPoints, sightBlockingAreas);
    const targetId = target === undefined ? 0 : targetIdOf(world, target);
    return world.combat.withUndo(() => {
      const agent = agentFor(world, type, options);
      const agentId = world.actors.agents.idOf(agent, 'agent');
      send(settings);
      const enemy = world.combat.enemies.add(
        new Enemy(world, native.addEnemy(world.address, typeIndex, agentId, targetId)),
      );
      enemy.ownsAgent = agent !== options.agent;
      enemy.#behaviour = behaviour;
      send(lists);
      native.setEnemyLists(world.address, enemy.id);
      return enemy;
    });
  }

  /** What it is doing. */
  get state(): EnemyState {
    return enemyStateNames[this.#ask('state')];
  }

  /** Seconds in this state. */
  get stateTime(): number {
    return this.#read().stateTime;
  }

  /** The feet. Assigning it puts the body there at rest. */
  get position(): Point {
    this.requireAlive();
    return this.agent.position;
  }

  set position(position: Point) {
    this.requireAlive();
    this.agent.position = position;
  }

  /** 1 for right, -1 for left. */
  get facing(): 1 | -1 {
    this.requireAlive();
    return this.agent.facing;
  }

  /** While it has none, it looks for the one tagged 'player' twice a second. */
  get target(): Target | undefined {
    return this.world.actors.targets.get(this.#read().target);
  }

  set target(target: Target | undefined) {
    this.#ask('setTarget', target == null ? 0 : targetIdOf(this.world, target));
  }

  /** With their defaults, in world units. */
  get settings(): Readonly<EnemyFieldsByType[Type]> {
    const reader = new Reader(native.enemySettings(this.world.address, this.id));
    return Object.freeze(readSettings(tableOf(this.type), reader) as EnemyFieldsByType[Type]);
  }

  /** Changes some settings. */
  set(changes: EnemySettings<Type>): this {
    send(settingsNumbers(this.type, changes));
    native.setEnemySettings(this.world.address, this.id);
    return this;
  }

  /** Visited in order. Without any, it guards the place where it started. */
  get patrolPoints(): readonly Point[] {
    return this.#lists().points;
  }

  set patrolPoints(points: readonly Point[]) {
    this.#setLists(points, this.sightBlockingAreas);
  }

  /** The names of the areas that it cannot see through. */
  get sightBlockingAreas(): readonly string[] {
    return this.#lists().areas;
  }

  set sightBlockingAreas(areas: readonly string[]) {
    this.#setLists(this.patrolPoints, areas);
  }

  /** A custom enemy from another world's saved state has none until it is given one. */
  get behaviour(): Behaviour | undefined {
    return this.#behaviour;
  }

  set behaviour(behaviour: Behaviour) {
    this.requireAlive();
    if (this.type !== 'custom') refuse('type', '"custom" for an enemy with a behaviour', this.type);
    this.#behaviour = readFunction(behaviour, 'behaviour');
  }

  /** Suspends the agent. Afterwards it chases if the target is in range, and patrols if not. */
  stun(seconds: number): void {
    this.#order('stun', readLimit(seconds, 'seconds'));
  }

  /** Whether its state is 'stunned'. */
  get isStunned(): boolean {
    return this.state === 'stunned';
  }

  /** How to tint it now. */
  get telegraph(): Telegraph {
    return this.#read().telegraph;
  }

  /** Undefined while it has no target. */
  get sightLine(): SightLine | undefined {
    const address = native.sightLine(this.world.address, this.id);
    const reader = address === 0 ? undefined : new Reader(address);
    return reader && { from: reader.point(), to: reader.point(), isClear: reader.flag() };
  }

  /** The ambusher's leap spot, the flyer's hover point, the shooter's firing spot, or what a behaviour has set. */
  get spot(): Point | undefined {
    return Object.freeze(this.#read().spot);
  }

  set spot(spot: Point | undefined) {
    if (spot === undefined) this.#ask('clearSpot');
    else this.#ask('setSpot', readPoint(spot, 'spot').x, spot.y);
  }

  /** A flyer that waits for its target to leave cover. */
  get isWaiting(): boolean {
    return this.#read().isWaiting;
  }

  /** From feet to feet; Infinity while it has no target. */
  get distanceToTarget(): number {
    return this.#ask('distance');
  }

  /** Where the target stands, or stood before the jump that it is in. Heading here keeps a path steady. */
  get targetFooting(): Point {
    return new Reader(native.targetFooting(this.world.address, this.id)).point();
  }

  /** True once per `repathInterval`, when the crowd's budget gives this enemy its turn. Ask on each step. */
  isRepathDue(): boolean {
    return this.#ask('isRepathDue') !== 0;
  }

  /** Heads for a point, or as far towards it as it can get. While that is not all the way, the time to giving up runs. */
  pursue(point: Point = this.targetFooting): boolean {
    return this.#order('pursue', readPoint(point, 'point').x, point.y) !== 0;
  }

  /** While false, the time to giving up runs. */
  setTargetReachable(isReachable: boolean): void {
    this.#ask('setReachable', Number(readFlag(isReachable, 'isReachable')));
  }

  /** For behaviours: moves between the four engaged states. */
  setState(state: 'chase' | 'windup' | 'attack' | 'recover'): void {
    this.#order('setState', readChoice(state, 'state', enemyStateNames));
  }

  /** Whether this state has lasted that long, counted in whole steps. */
  hasElapsed(seconds: number): boolean {
    return this.#ask('hasElapsed', readLimit(seconds, 'seconds')) !== 0;
  }

  /** Turns towards the target, unless it is on the move. */
  faceTarget(): void {
    this.#order('faceTarget');
  }

  /** Emits `attackHit`. */
  hitTarget(): void {
    this.#order('hitTarget');
  }

  /** Returns to its patrol, and ignores the target for `reengageCooldown`. */
  giveUp(): void {
    this.#order('giveUp');
  }

  #read() {
    return describeEnemy(this.world, this.id);
  }

  #ask(order: (typeof ORDERS)[number], a = 0, b = 0): number {
    return native.orderEnemy(this.world.address, this.id, ORDERS.indexOf(order), a, b);
  }

  #order(order: (typeof ORDERS)[number], a = 0, b = 0): number {
    return this.world.afterEvents(this.#ask(order, a, b));
  }

  #lists() {
    const reader = new Reader(native.enemyLists(this.world.address, this.id));
    return { points: Object.freeze(reader.list(asPoint)), areas: Object.freeze(reader.list(() => reader.string())) };
  }

  #setLists(points: unknown, areas: unknown): void {
    send(listNumbers(points, areas));
    native.setEnemyLists(this.world.address, this.id);
  }
}
