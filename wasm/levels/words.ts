// The vocabulary of the conventions. A name is split into lower-case words before it is tested.

/** 'isOneWay_2' gives 'is one way 2'. */
function wordsOf(name: string): string {
  return name
    .slice(0, 200)
    .replace(/['’]/g, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .replace(/(\p{L})(\d)/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

export type Vocabulary = (name: string) => boolean;

/** Tests for any of these words, also in the plural or run together with "is", "layer" or "tiles". */
function vocabulary(words: string): Vocabulary {
  const word = `(is)?(${words})(e?s)?(layer|tiles?|map)?`;
  const [present, denied] = [new RegExp(`\\b${word}\\b`), new RegExp(`\\b(no|non|not|without) ${word}\\b`)];
  return (name) => present.test(wordsOf(name)) && !denied.test(wordsOf(name));
}

const collisionWord = vocabulary(
  'collision|collider?|colliding|collid[ae]ble|collideable|solid|blocking|blocked|blocker|impassable|unwalkable',
);

const oneWayWord = vocabulary('one ?way(platform)?|(jump|pass|drop|fall) ?(through|thru)|semi ?solid');

export const Words = {
  /** Says outright that it stops a body. */
  collision: (name: string) => collisionWord(name) && !oneWayWord(name),
  /** Names the terrain, though it may be only its picture. */
  ground: vocabulary('ground|platform|terrain|wall|floor|land|block|obstacle|ceiling|ledge|slope|ramp'),
  material: vocabulary('dirt|stone|rock|brick|earth|soil|metal|wood|concrete|ice|sand|grass'),
  oneWay: oneWayWord,
  ladder: vocabulary('ladder|climbable|climb'),
  hazard: vocabulary('hazard|hazardous|spike|lava|acid|danger|dangerous|death|deadly|lethal|kill|killzone|dont touch'),
  water: vocabulary('water'),
  slope: vocabulary('[lr]?slope|ramp'),
  plainPlatform: (name: string) => /^platforms?$/.test(wordsOf(name)),
  moving: vocabulary('moving|movingplatform|mover|elevator|lift|dynamic|falling'),
  scenery: vocabulary(
    'back ?ground|bg|back|backdrop|behind|fore ?ground|fg|front|deco|decor|decoration|decorative|decal|detail|' +
      'shadow|shading|sky|cloud|parallax|overlay|art|visual|prop|scenery|light|tree|foliage|plant|text|ui|hud',
  ),
  /** Things that are in the level without being part of it. */
  actor: vocabulary(
    'player|hero|enemy|enemie|mob|monster|npc|entity|entitie|item|coin|gem|pickup|collect[ai]ble|spawn|spawner|' +
      'spawnpoint|start|exit|goal|finish|door|portal|trigger|sensor|checkpoint|camera|location|marker|path|waypoint',
  ),
  spawn: vocabulary('spawn|spawnpoint|start'),
  player: vocabulary('player|hero'),
  foe: vocabulary('enemy|enemie|mob|monster|npc|boss|item|coin'),
  goal: vocabulary('goal|exit|finish|end'),
  left: vocabulary('left'),
  right: vocabulary('right'),
  height: vocabulary('top|height|slope|y'),
} satisfies Record<string, Vocabulary>;
