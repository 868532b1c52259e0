import { readPoint, type Point } from './check.js';
import { Reader, send } from './exchange.js';
import type { Graph } from './graph.js';
import { native } from './native.js';
import { readNodeCost, type NodeCost } from './node.js';
import { Path, readNodeLimit, readPathOptions, type PathOptions } from './path.js';
import type { WorldCore } from './world-core.js';
import type { World } from './world.js';

/** The core's search, whose `id` is 0 once it has been freed. */
interface SearchCore {
  readonly world: WorldCore;
  id: number;
}

function free(search: SearchCore): void {
  if (search.id !== 0 && search.world.address !== 0) native.endSearch(search.world.address, search.id);
  search.id = 0;
}

const forgottenSearches = /* @__PURE__ */ new FinalizationRegistry(free);

/** A path query that runs a few nodes at a time. It starts over by itself if the links change under it. */
export class Search {
  readonly #world: World;
  readonly #core: SearchCore;
  #path: Path | undefined;

  /** @internal */
  constructor(graph: Graph, profileId: number, from: Point, to: Point, options: PathOptions) {
    const ends = [readPoint(from, 'from'), readPoint(to, 'to')].flatMap(({ x, y }) => [x, y]);
    const { allowPartial, maxSearchNodes } = readPathOptions(options);
    send([...ends, Number(allowPartial), maxSearchNodes]);
    this.#world = graph.world;
    this.#core = { world: graph.world.core, id: native.startSearch(graph.world.address, graph.id, profileId) };
    forgottenSearches.register(this, this.#core);
  }

  /** The answer, once `advance` has returned true. A cancelled search has none. */
  get path(): Path | undefined {
    return this.#path;
  }

  /** Expands at most `maxNodes` nodes. True when there is nothing left to do: the search is done or cancelled. */
  advance(maxNodes: number): boolean {
    const count = readNodeLimit(maxNodes, 'maxNodes', 1);
    if (this.#core.id === 0) return true;
    const address = native.advanceSearch(this.#world.address, this.#core.id, count);
    if (address !== 0) {
      this.#path = new Path(address);
      free(this.#core);
    }
    return this.#world.afterEvents(address !== 0);
  }

  /** The nodes expanded so far and those waiting, for drawing. Both are empty once the search has ended. */
  inspect(): { closed: NodeCost[]; open: NodeCost[] } {
    if (this.#core.id === 0) return { closed: [], open: [] };
    const reader = new Reader(native.inspectSearch(this.#world.address, this.#core.id));
    return { closed: reader.list(readNodeCost), open: reader.list(readNodeCost) };
  }

  /** Frees a search that is not done. One that is done has freed itself. */
  cancel(): void {
    free(this.#core);
  }
}
