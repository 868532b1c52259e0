import { pathStatusNames, type PathStatus } from '../generated/enums.js';
import { readFields, readFlag, readInteger, readLimit, type Point } from './check.js';
import { asPoint, readAll, Reader, sendBytes } from './exchange.js';
import { readLink, type Link } from './link.js';
import { native } from './native.js';
import { PackedPath } from './packed-path.js';

/** Options of `findPath` and `startSearch`. */
export interface PathOptions {
  /** When the goal cannot be reached, lead to the reachable node closest to it, with the status 'partial'. */
  allowPartial?: boolean;
  /** The most nodes to expand before giving up with 'limitReached'. Default, and 0: the graph's setting. */
  maxSearchNodes?: number;
}

const PATH_KEYS = ['allowPartial', 'maxSearchNodes'];
const MOST_NODES = 0x7fffffff;

/** A count of nodes, for which Infinity is more than any graph has. */
export function readNodeLimit(value: unknown, field: string, min = 0): number {
  return value === Infinity ? MOST_NODES : readInteger(value, field, min);
}

export function readPathOptions(options: unknown): Required<PathOptions> {
  const { allowPartial, maxSearchNodes = 0 } = readFields(options, 'options', PATH_KEYS);
  return {
    allowPartial: readFlag(allowPartial, 'allowPartial'),
    maxSearchNodes: readNodeLimit(maxSearchNodes, 'maxSearchNodes'),
  };
}

/**
 * The answer to a query: a plain value that needs no freeing and outlives its graph and world. It keeps the core's
 * packed bytes, and unpacks `links` and `points` when they are first read.
 */
export class Path {
  /** How the query ended. */
  declare readonly status: PathStatus;
  /** Whether the path reaches the goal. */
  declare readonly found: boolean;
  /** The sum of the links' costs. */
  declare readonly cost: number;
  /** Node indices from start to end. Empty unless the status is 'found' or 'partial'. */
  declare readonly nodes: readonly number[];
  /** `links[i]` leads from `nodes[i]` to `nodes[i + 1]`. */
  declare readonly links: readonly Link[];
  /** Where the feet stand on each node. */
  declare readonly points: readonly Point[];

  #packed!: PackedPath;
  #links?: Link[];
  #points?: Point[];

  // Defined on each path rather than on the prototype, so that spread, JSON, structuredClone and deepEqual see them.
  static readonly #lazyLinks = Path.#lazy((path) => (path.#links ??= path.#unpack('pathLinks', readLink)));
  static readonly #lazyPoints = Path.#lazy((path) => (path.#points ??= path.#unpack('pathPoints', asPoint)));

  static #lazy(read: (path: Path) => unknown): PropertyDescriptor {
    return {
      enumerable: true,
      get(this: Path) {
        return read(this);
      },
    };
  }

  /** @internal `address` is the result of `lendPath` in `links.hpp`. */
  constructor(address: number) {
    Path.#load(this, address);
    Object.defineProperty(this, 'links', Path.#lazyLinks);
    Object.defineProperty(this, 'points', Path.#lazyPoints);
  }

  /**
   * Cuts this path down to the leading links that cost at most `maxCost` together, and returns it. A path that loses
   * a link becomes 'partial'. To keep the whole path too, cut a `clone()`.
   */
  truncateByCost(maxCost: number): this {
    Path.#load(this, this.#truncated(readLimit(maxCost, 'maxCost')));
    this.#links = this.#points = undefined;
    return this;
  }

  /** A copy that can be cut on its own. */
  clone(): Path {
    return new Path(this.#truncated(Infinity));
  }

  /** @internal What `Path::assignBytes` takes. */
  get packed(): Uint8Array {
    return this.#packed.bytes;
  }

  /** @internal Makes console.log in Node show values in place of [Getter]. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return { ...this };
  }

  static #load(path: Path, address: number): void {
    const reader = new Reader(address);
    const fields: { status: PathStatus; found: boolean; cost: number; nodes: readonly number[] } = path;
    path.#packed = new PackedPath(reader.integer(), reader.integer());
    fields.status = pathStatusNames[reader.integer()];
    fields.found = path.status === 'found';
    fields.cost = reader.number();
    fields.nodes = path.#packed.integers(reader.integer(), reader.integer());
  }

  #truncated(maxCost: number): number {
    sendBytes(this.packed);
    return native.truncatePath(maxCost);
  }

  #unpack<T>(binding: 'pathLinks' | 'pathPoints', read: (reader: Reader) => T): T[] {
    sendBytes(this.packed);
    return readAll(native[binding](), read);
  }
}
