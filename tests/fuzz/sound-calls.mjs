// An object of each public class, and arguments that work for each public function, with the options that it takes.
import { busyWorld, GOAL, START } from '../node/api/busy-world.mjs';
import { tiledMap, tileLayer } from '../support/level-files.mjs';
import { whole } from './arguments.mjs';
import { api } from './surface.mjs';

const [S, G, AIR, SPEED] = [START, GOAL, { x: 4.5, y: 2.5 }, { x: 2, y: -6 }];
const BOX = { x: 3, y: 0, width: 2, height: 2 };
const PLACEMENT = { cellSize: { x: 1, y: 1 }, origin: { x: 0, y: 0 } };
const SHAPE = { left: 0, right: 1, underside: 0, heightLeft: 0.5, heightRight: 1 };
const CELL = { kind: 'oneWay', shape: SHAPE, ladder: false, hazard: false, spring: 2, area: 'mud' };
const SHAPES = [{ kind: 'solid', area: 'mud', polygon: [S, G, AIR] }, BOX];
const PROFILE = {
  units: 'world',
  width: 0.9,
  jumpHeight: 3,
  linkPenalties: { jump: 1 },
  areaCosts: { mud: 2 },
  animations: ['zip'],
};
const PATH = { allowPartial: true, maxSearchNodes: 500 };
const DRAWN = { view: BOX, trajectories: true, sweptBodies: true };
const FEATURES = {
  markers: [{ name: 'S', class: 'spawn', position: S }],
  platforms: [{ name: 'lift', stops: [S, AIR], width: 2, height: 1, speed: 2, wait: 1 }],
  routes: [{ name: 'round', points: [S, G], loop: true }],
  links: [{ name: 'door', from: S, to: G, cost: 1, bidirectional: true }],
};
const MAP = JSON.stringify(tiledMap([tileLayer('Ground', '... 111')]));
const LOAD = { ...PLACEMENT, rules: { solid: { layer: 'Ground' } }, tileShapes: true, files: {} };
const listener = () => {};

const bodyAt = (point) => ({ read: (state) => Object.assign(state, point, { isGrounded: true }), apply() {} });
const ownAgent = () =>
  whole({ position: S, status: 'idle', setDestination: () => true, canReach: () => true, stop() {} });

/** A canvas context that draws nothing. */
export const context = whole({
  ...Object.fromEntries(
    'save restore beginPath moveTo lineTo rect arc fill stroke fillText setTransform'
      .split(' ')
      .map((name) => [name, listener]),
  ),
  getTransform: () => ({ a: 1, b: 0, transformPoint: (point) => point }),
});

/** A controller that runs and jumps, for `fitProfile`. */
function startTrial(place) {
  const feet = { x: 0, y: 0, vy: 0 };
  const step = ({ right, jump }) => {
    feet.vy = (jump && feet.y === 0 ? -15 : feet.vy) + 0.5;
    Object.assign(feet, { x: feet.x + right / 10, y: Math.min(feet.y + feet.vy / 60, 0) });
    return feet;
  };
  return place === 'floor' ? step : undefined;
}

/** What is only made when a call asks for it. Each class has an object here, under its own name. */
const makers = {
  World: (s) => s.world,
  Graph: (s) => s.graph,
  Profile: (s) => s.profile,
  FlyingProfile: (s) => s.flyingProfile,
  Agent: (s) => s.enemy.agent,
  GroundAgent: (s) => s.agent,
  FlyingAgent: (s) => s.flyer,
  AdoptedAgent: (s) => s.world.addEnemy({ type: 'chaser', agent: ownAgent() }).agent,
  Enemy: (s) => s.world.addEnemy({ behaviour: listener, position: S, target: s.target }),
  Target: (s) => s.target,
  Platform: (s) => s.world.addPlatform({ stops: [S, AIR], isExternal: true }),
  CustomLink: (s) => s.link,
  Projectile: (s) => s.projectile,
  Zone: (s) => s.zone,
  Ballistics: (s) => s.world.ballistics,
  BakeJob: (s) => s.graph.startBake(s.spareProfile),
  FreeSpace: (s) => s.graph.freeSpace(s.flyingProfile),
  Level: (s) => s.graph.level,
  LinkSet: (s) => s.graph.links(s.profile),
  Motion: (s) => s.graph.motion(s.profile),
  Path: (s) => s.graph.findPath(s.profile, S, G),
  Search: (s) => s.graph.startSearch(s.profile, S, G),
  Session: (s) => s.own(new api.Session(api.sceneFromLevel(s.Level))),
  SimpleController: () => new api.SimpleController(S),
  spareProfile: (s) => s.world.addProfile(),
  flight() {
    const moves = [{ step: 0, vx: 2, vy: -9 }];
    return { type: 'jump', takeoff: S, landing: AIR, airSteps: 20, moves };
  },
  scene: (s) => ({
    title: 'a',
    world: { seed: 1 },
    levels: [s.Level],
    setup: [{ do: 'add', id: 'p', kind: 'profile' }],
    step: 2,
  }),
};

/** A busy world with all that calls need. `dispose()` frees it, with whatever was given to `own`. */
export function openScene() {
  const scene = busyWorld();
  const owned = [scene.world];
  scene.own = (made) => (owned.push(made), made);
  scene.dispose = () => owned.forEach((each) => each.dispose());
  for (const [name, make] of Object.entries(makers)) {
    const get = () => Object.defineProperty(scene, name, { value: make(scene) })[name];
    Object.defineProperty(scene, name, { get, configurable: true });
  }
  return scene;
}

const EVENTS = {
  World: 'step',
  Graph: 'baked',
  Enemy: 'fired',
  Projectile: 'impact',
  Session: 'added',
  Profile: 'changed',
  FlyingProfile: 'changed',
};
/** These inherit `on`, `once` and `off`, and have no event to give them. */
const SILENT = ['Target', 'Platform', 'CustomLink', 'Zone'];
const subscription = (_, on) => [EVENTS[on] ?? 'arrived', listener];
const query = (s) => [s.profile, S, G];
const each = (owner, members, args) => Object.fromEntries(members.split(' ').map((name) => [owner + name, args]));

const world = {
  'new World': [{ timeStep: 0.02, integrator: 1, yAxis: 'up', seed: 2, airDrag: 0 }],
  'World.addGraph': (s) => [s.Level, { ...PLACEMENT, maxSearchNodes: 100, logBakeStats: false }],
  'World.removeGraph': (s) => [s.graph],
  'World.graphAt': [S],
  'World.addProfile': [PROFILE],
  'World.removeProfile': (s) => [s.spareProfile],
  'World.addFlyingProfile': [{ width: 1 }],
  'World.addAgent': (s) => [
    { profile: s.profile, position: S, graph: s.graph, body: whole(bodyAt(S)), speedScale: 0.5 },
  ],
  'World.removeAgent': (s) => [s.agent],
  'World.addEnemy': (s) => [
    {
      type: 'chaser',
      profile: s.profile,
      position: S,
      graph: s.graph,
      target: s.target,
      settings: { detectionRange: 9 },
      patrolPoints: [S, G],
      sightBlockingAreas: ['mud'],
    },
  ],
  'World.removeEnemy': (s) => [s.enemy],
  'World.setCrowdBudget': [{ replansPerStep: 2 }],
  'World.addProjectile': (s) => [
    {
      position: AIR,
      velocity: SPEED,
      graph: s.graph,
      target: s.target,
      owner: s.agent,
      ignore: [s.target],
      hitTags: ['player'],
      gravity: 9,
    },
  ],
  'World.removeProjectile': (s) => [s.projectile],
  'World.readAgents': [new Float64Array(10)],
  'World.addTarget': (s) => [{ position: S, width: 1, height: 1, tag: 'player', agent: s.agent }],
  'World.removeTarget': (s) => [s.target],
  'World.addPlatform': (s) => [{ stops: [S, AIR], graph: s.graph, speed: 2, width: 2, follow: () => AIR }],
  'World.removePlatform': (s) => [s.platform],
  'World.addCustomLink': (s) => [{ from: S, to: G, animation: 'zip', graph: s.graph, cost: 1 }],
  'World.removeCustomLink': (s) => [s.link],
  'World.rideOf': [{ type: 'ride', tag: 0 }],
  'World.customLinkOf': [{ type: 'custom', tag: 0 }],
  'World.loadState': (s) => [s.world.saveState()],
  'World.startBake': (s) => [{ graphs: [s.graph], profiles: s.spareProfile }],
  'World.bakeAsync': (s) => [
    {
      graphs: s.graph,
      profiles: [s.spareProfile],
      budgetMs: 5,
      signal: new AbortController().signal,
      onProgress: listener,
    },
  ],
  ...each('', 'World.advanceBakes BakeJob.advance World.update Search.advance Path.truncateByCost', [1]),
  ...each('', 'Emitter.on Emitter.once Emitter.off Agent.on', subscription),
  ...each('Profile.', 'set replace', [PROFILE]),
  ...each('FlyingProfile.', 'set replace', [{ width: 1 }]),
  describeSettings: ['profile'],
  describeBaked: (s) => [s.graph.saveBaked()],
};

const graph = {
  'GraphGrid.marker': ['S'],
  ...each('GraphGrid.', 'contains cellAt', [S]),
  ...each('', 'GraphGrid.positionOf Graph.nodeAt', [1, 3]),
  'GraphGrid.setCell': [3, 3, CELL],
  'GraphGrid.fill': [{ col: 3, row: 3, width: 2, height: 1 }, 'solid'],
  'GraphGrid.setCells': (s) => [s.Level],
  ...each('', 'Graph.addZone Zone.set', [{ ...BOX, cost: 2 }]),
  'Graph.removeZone': (s) => [s.zone],
  ...each('Graph.', 'bake startBake', (s) => [[s.profile]]),
  'Graph.bakeAsync': (s) => [{ profiles: s.spareProfile, budgetWork: 1000 }],
  ...each('Graph.', 'prepareSearch hasLinks links settingsOf motion', (s) => [s.profile]),
  ...each('Graph.', 'loadBaked matchesBaked', (s) => [s.graph.saveBaked()]),
  ...each('', 'Graph.node LinkSet.of LinkSet.isUsable Graph.maxSearchNodes', [1]),
  'LinkSet.between': [0, 1],
  'Graph.nearestNode': (s) => [S, { profile: s.profile, radius: 3 }],
  'Graph.groundNode': (s) => [S, { profile: s.profile, maxDrop: 3 }],
  'Graph.freeSpace': (s) => [s.flyingProfile],
  ...each('Graph.', 'validateJump canReach explain', query),
  ...each('Graph.', 'findPath startSearch', (s) => [...query(s), PATH]),
  'Graph.nodesWithinCost': (s) => [s.profile, S, 2],
  'Graph.analyseReach': (s) => [s.profile, S, [G]],
  'FreeSpace.isBodyFree': [AIR],
  ...each('', 'FreeSpace.hasClearLine FreeSpace.canReach Motion.solveJump FlyingAgent.hasClearLine', [S, G]),
  'FreeSpace.findPath': [S, G, { allowPartial: true }],
  'FreeSpace.boxes': [BOX],
  'Motion.positionAtStep': [S, SPEED, 5],
  ...each('Motion.', 'apexHeight launchSpeedForApex', [3]),
  'Motion.landingStep': [9, 1],
  ...each('Motion.', 'isPathClear sampleLink', (s) => [s.flight]),
  'Ballistics.solveArc': [S, G, { speed: 20, gravity: 9, drag: 0.1, targetVelocity: SPEED, maxTime: 5, high: true }],
  'Ballistics.leadStraight': [S, G, { speed: 20, targetVelocity: SPEED, maxTime: 5 }],
  'Ballistics.velocityForSteps': [S, G, 30, { gravity: 9, drag: 0.1 }],
};

const actors = {
  ...each('', 'Agent.position Enemy.position Target.position Platform.position Enemy.spot Enemy.pursue', [AIR]),
  ...each('', 'Agent.canReach Agent.jumpTo GroundAgent.lookTarget', [AIR]),
  'Agent.graph': (s) => [s.graph],
  'Agent.facing': [-1],
  'Agent.body': () => [whole(bodyAt(S))],
  'Agent.setDestination': [G, { allowPartial: true, range: 1, facing: 1, sharesSearch: true }],
  ...each('', 'Agent.suspend Enemy.stun Enemy.hasElapsed SimpleController.update', [0.1]),
  'Agent.applyKnockback': [SPEED, 0.1],
  'Agent.findJumpSpot': [G, 1, 5],
  'Agent.findStandingSpot': [G, 1, 5, () => true],
  'GroundAgent.profile': (s) => [s.spareProfile],
  'GroundAgent.set': [{ speedScale: 0.5, avoidance: true }],
  'GroundAgent.setInput': [{ run: 1, climb: 0, jump: true, drop: false, dash: false }],
  'GroundAgent.controller': (s) => [s.SimpleController],
  'FlyingAgent.profile': (s) => [s.flyingProfile],
  'FlyingAgent.dash': [AIR, 9],
  'Enemy.target': (s) => [s.target],
  'Enemy.set': [{ detectionRange: 9 }],
  'Enemy.patrolPoints': [[S, G]],
  'Enemy.sightBlockingAreas': [['mud']],
  'Enemy.behaviour': [listener],
  ...each('', 'Enemy.setTargetReachable CustomLink.isEnabled', [false]),
  'Enemy.setState': ['chase'],
  'Target.set': (s) => [{ position: S, width: 1, height: 1, tag: 'player', agent: s.agent }],
  'Platform.set': [{ stops: [S, AIR], speed: 2, waitTime: 1 }],
  'CustomLink.set': [{ from: S, to: G, animation: 'zip', duration: 1 }],
  'new SimpleController': [S, ['zip']],
  'SimpleController.setMovementRequest': (s) => [whole({ mode: 'goTo', goal: G, bodyTarget: G, speed: 6 }), s.agent],
  'SimpleController.isAnimationSupported': ['zip'],
};

const levels = {
  'new Level': [
    {
      version: 1,
      width: 2,
      height: 1,
      cells: [1, 3],
      flags: [0, 1],
      areas: [0, 1],
      shapes: [SHAPE],
      areaNames: ['mud'],
      ...PLACEMENT,
      ...FEATURES,
    },
  ],
  'Level.with': [{ ...PLACEMENT, ...FEATURES }],
  'Level.fromAscii': [['.m', '##'], { ...PLACEMENT, legend: { m: CELL, '.': 'empty', '#': 'solid' } }],
  'Level.fromTiles': [[0, 1], { ...PLACEMENT, width: 2, kinds: { 1: 'solid' }, otherwise: 'empty' }],
  'Level.fromShapes': [SHAPES, { ...PLACEMENT, width: 16, height: 5, yAxis: 'up', snap: 0.1 }],
  'Level.withShapes': [SHAPES.toReversed(), { yAxis: 'up', snap: 0.1 }],
  ...each('Level.', 'kindAt shapeAt isLadder springAt isHazard areaAt', [1, 3]),
  'Level.surfaceHeightAt': [6, 3, 0.5],
  'Level.marker': ['S'],
  'Level.toWorld': [S, 'up'],
  readCell: [CELL, 'cell'],
  ...each('', 'loadLevel listLayers', [MAP, LOAD]),
  loadConfig: [{ cellSize: 2, rules: LOAD.rules }],
  checkLevel: (s) => [s.graph, s.profile, { spawn: S, goals: [G], allowTraps: true }],
  checkToSvg: (s) => [s.graph, whole(api.checkLevel(s.graph, s.profile))],
  collisionOutline: (s) => [s.Level, { yAxis: 'up' }],
};

const tools = {
  debugStyle: ['path'],
  debugGraph: (s) => [s.graph, { ...DRAWN, profile: s.profile, nodes: true, links: 1, linkTypes: ['jump'] }],
  debugNodeCells: (s) => [s.graph, [1], { view: BOX, role: 'trap' }],
  debugPath: (s) => [s.graph, s.profile, s.Path, DRAWN],
  debugActors: (s) => [s.world, { ...DRAWN, bodies: true, paths: true, senses: true, labels: true }],
  debugFreeSpace: (s) => [s.graph, s.flyingProfile, { view: BOX }],
  drawDebug: (s) => [context, whole(api.debugActors(s.world)), { pixel: 1 }],
  fitProfile: [{ start: startTrial, timeStep: 1 / 60, integrator: 1, yAxis: 'down' }],
  toScene: (s) => [s.world],
  toShareLink: (s) => [s.world, { base: 'file:///viewer/' }],
  ...each('', 'fromScene writeSceneFile', (s) => [s.scene]),
  'new Session': (s) => [s.scene, s.graph.saveBaked()],
  writeShareLink: (s) => [s.scene, { base: 'file:///viewer/' }],
  writeSceneHtml: (s) => [s.scene, { viewerScript: 'viewer()' }],
  ...each('', 'fromShareLink readShareLink', (s) => [api.writeShareLink(s.scene)]),
  ...each('', 'readSceneFile isSceneFile', (s) => [api.writeSceneFile(s.scene)]),
  readSceneHtml: (s) => [api.writeSceneHtml(s.scene, { viewerScript: 'viewer()' })],
  sceneFromLevel: (s) => [
    s.Level,
    { world: { seed: 1 }, profiles: { small: whole({ width: 0.5 }) }, check: { spawn: 'S' } },
  ],
  changedSettings: (s) => ['profile', whole({ ...s.graph.settingsOf(s.profile) }), PLACEMENT.cellSize],
  'Session.members': ['agent'],
  ...each('Session.', 'buttonsOf newId', ['agent']),
  ...each('Session.', 'seek run', [1]),
  'Session.perform': [{ do: 'fill', id: 'level 1', col: 1, row: 1, width: 1, height: 1, cell: 'solid' }, true],
};

const table = { ...world, ...graph, ...actors, ...levels, ...tools };

/** Arguments that work for one of `publicCalls`, or undefined if it has no row above. */
export function soundArguments({ name, on, hasParameters }, scene) {
  const row = hasParameters ? table[name] : [];
  return typeof row === 'function' ? row(scene, on) : row;
}

/** The calls that need a physics engine, which tests/node/engines makes. */
export const needsEngine = ({ name, on }) => name.startsWith('attach') || on === 'Navigation';
export const isMute = ({ name, on }) => name.startsWith('Emitter.') && SILENT.includes(on);
