// Finds the values within a call's arguments, and replaces one.

const wholes = new WeakSet();

/** Marks a plain object that is passed on as it came, so that only the whole of it is replaced. */
export function whole(value) {
  wholes.add(value);
  return value;
}

const isOpen = (value) => (Array.isArray(value) || value?.constructor === Object) && !wholes.has(value);

/** Each value in the tree, as the keys that lead to it and itself. Of a list within it, only the first item counts. */
export function valuesIn(holder, above = []) {
  const keys = Object.keys(holder).slice(0, Array.isArray(holder) && above.length > 0 ? 1 : undefined);
  return keys.flatMap((key) => {
    const [path, value] = [[...above, key], holder[key]];
    return [[path, value], ...(isOpen(value) ? valuesIn(value, path) : [])];
  });
}

/** A copy of the tree with `value` at the end of the path. */
export function replaced(holder, [key, ...rest], value) {
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  copy[key] = rest.length > 0 ? replaced(holder[key], rest, value) : value;
  return copy;
}

const EXTREMES = [Infinity, -Infinity, 1e300, -1e300, 2 ** 32, 2 ** 31 - 1, 4e5, -1, 0, 1e-300, 0.5];
const ODDITIES = [
  undefined,
  null,
  true,
  '',
  'odd',
  '__proto__',
  3,
  [],
  [null],
  {},
  Object.create(null),
  new Uint8Array(9),
];

/** Values that a call may refuse or answer in place of `sound`. */
export function doubtfulValues(sound) {
  return [
    ...(typeof sound === 'number' ? EXTREMES : []),
    ...ODDITIES,
    ...(typeof sound === 'function' ? [] : [() => {}]),
  ];
}
