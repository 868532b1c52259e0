/** A seeded generator (a Weyl sequence through the MurmurHash3 finaliser): one seed, one sequence, on every machine. */
export function createRandom(seed) {
  let state = Math.imul(seed, 0x2545f491);
  /** From 0 up to, but not including, 1. */
  function next() {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
  /** Both ends included. */
  const int = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    next,
    int,
    range: (low, high) => low + next() * (high - low),
    chance: (probability) => next() < probability,
    pick: (list) => list[int(0, list.length - 1)],
  };
}
