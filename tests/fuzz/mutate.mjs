// Seeded damage to bytes, text and JSON. Each function returns a changed copy.

const NUMBERS = [
  0,
  -1,
  1,
  2,
  3,
  0.5,
  -0.25,
  7,
  16,
  255,
  256,
  65536,
  4e5,
  -4e5,
  2 ** 31,
  2 ** 32,
  1e15,
  1e308,
  -1e308,
  1e-9,
  1e-320,
];
const WORDS = [
  '',
  ' ',
  'x',
  'NaN',
  'Infinity',
  '1e999',
  '__proto__',
  'constructor',
  'toString',
  'true',
  '\0',
  '\ud800',
];
const SHAPES = [null, true, false, [], [[]], [null], {}, { x: 1, y: 1 }, { toString: 1, valueOf: 1 }, { length: 4e9 }];

export function mutateBytes(bytes, { int, pick }) {
  const at = int(0, bytes.length);
  const [removed, ...added] = pick([
    [1, bytes[at] ^ (1 << int(0, 7))],
    [1, int(0, 12)],
    [1, int(0, 255)],
    [1, 255, 255, 255, 7],
    [int(1, 4)],
    [0, int(0, 255)],
  ]);
  return Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
}

/** Every place in a tree, as its holder and key. Of a long list only the first few count. */
export function placesIn(holder, isOpen = (value) => typeof value === 'object' && value !== null) {
  const keys = Object.keys(holder).slice(0, Array.isArray(holder) ? 12 : undefined);
  return keys.flatMap((key) => [[holder, key], ...(isOpen(holder[key]) ? placesIn(holder[key], isOpen) : [])]);
}

function mutateValue(value, random, others) {
  const { chance, pick } = random;
  if (chance(0.25)) return structuredClone(pick(pick([NUMBERS, WORDS, SHAPES])));
  if (typeof value === 'number')
    return chance(0.5) ? pick(NUMBERS) : pick([value + 1, value - 1, -value, value * 3, value / 3]);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'string' && /^[\w+/=]{20,}$/.test(value))
    return mutateBytes(Buffer.from(value, 'base64'), random).toString('base64');
  if (Array.isArray(value) && chance(0.7)) return pick([value.slice(1), [...value, ...value], value.toReversed()]);
  return structuredClone(pick(others.filter((other) => typeof other === typeof value)));
}

/** Changes, removes or adds one value. `extras` are [key, value] pairs that the sample may lack. */
export function mutateJson(json, random, extras = []) {
  const copy = JSON.parse(JSON.stringify(json));
  const places = placesIn(copy);
  if (places.length === 0) return copy;
  const [holder, key] = random.pick(places);
  const [otherHolder, otherKey] = random.pick(places);
  const values = places.map(([each, name]) => each[name]);
  if (Array.isArray(holder) || random.chance(0.75)) holder[key] = mutateValue(holder[key], random, values);
  else if (random.chance(0.4)) delete holder[key];
  else {
    const [name, value] =
      extras.length > 0 && random.chance(0.6) ? random.pick(extras) : [otherKey, otherHolder[otherKey]];
    holder[name] = structuredClone(value);
  }
  return copy;
}

/** Changes one attribute, number or line, or a few bytes. */
export function mutateText(text, random) {
  const { pick } = random;
  const [pattern, replace] = pick([
    [/(?<==")[^"]*(?=")/g, (_, all) => pick(pick([NUMBERS, WORDS, all]))],
    [/-?\d[\d.]*/g, () => pick(NUMBERS)],
    [/ \w+="[^"]*"/g, (_, all) => pick(['', pick(all)])],
    [/(?<=<\/?)\w+/g, (_, all) => pick(all)],
    [/^.*\n/gm, (line, all) => pick(['', line + line, line + pick(all)])],
    [/[\w+/=]{20,}/g, (data) => mutateBytes(Buffer.from(data, 'base64'), random).toString('base64')],
  ]);
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0 || random.chance(0.05)) return mutateBytes(Buffer.from(text), random).toString();
  const { 0: found, index } = pick(matches);
  return (
    text.slice(0, index) +
    replace(
      found,
      matches.map(([each]) => each),
    ) +
    text.slice(index + found.length)
  );
}

/** Applies `mutate` from one to four times. */
export function repeatedly(value, random, mutate) {
  for (let count = random.pick([1, 1, 2, 2, 3, 4]); count > 0; count--) value = mutate(value, random);
  return value;
}
