import { linkTypeNames, type LinkType } from '../generated/enums.js';
import { asInteger, readAll, Reader } from './exchange.js';
import type { Graph } from './graph.js';
import { readLink, type Link } from './link.js';
import { native } from './native.js';
import { readNodeIndex, type GraphNode } from './node.js';
import type { Profile } from './profile.js';

/** Nodes whose links are copied out together. The WebAssembly heap never shrinks, so a copy should not swell it. */
const BATCH = 256;

/** One profile's links in one graph. It follows rebakes; an iteration sees the links as they were when it began. */
export class LinkSet implements Iterable<Link> {
  /** @internal */
  constructor(
    /** The terrain. */
    readonly graph: Graph,
    /** The body. */
    readonly profile: Profile,
  ) {}

  /** How many links there are. */
  get size(): number {
    return Object.values(this.countByType()).reduce((sum, count) => sum + count);
  }

  /** How many links there are of each type. */
  countByType(): Record<LinkType, number> {
    const counts = this.#ask((graph, profile) => readAll(native.countLinks(graph, profile), asInteger));
    return Object.fromEntries(linkTypeNames.map((type, i) => [type, counts[i]])) as Record<LinkType, number>;
  }

  /** The links that leave a node, ordered by their `to`. */
  of(node: GraphNode | number): Link[] {
    const index = readNodeIndex(node, 'node');
    return this.#ask((graph, profile) => readAll(native.linksOf(graph, profile, index, index + 1), readLink));
  }

  /** The link from one node to the other, if there is one. */
  between(from: GraphNode | number, to: GraphNode | number): Link | undefined {
    const ends = [readNodeIndex(from, 'from'), readNodeIndex(to, 'to')] as const;
    return this.#ask((graph, profile) => readAll(native.findLink(graph, profile, ...ends), readLink)[0]);
  }

  /** Whether the body fits on the node and can stay there. */
  isUsable(node: GraphNode | number): boolean {
    const index = readNodeIndex(node, 'node');
    return this.#ask((graph, profile) => native.isUsable(graph, profile, index));
  }

  /** The indices of all usable nodes, in order. */
  usableNodes(): number[] {
    return this.#ask((graph, profile) => readAll(native.usableNodes(graph, profile), asInteger));
  }

  /** Ordered by `from`, then by `to`. */
  *[Symbol.iterator](): IterableIterator<Link> {
    const batches = this.#ask((graph, profile) => {
      native.requireLinks(graph, profile);
      const count = native.nodeCount(graph);
      return Array.from({ length: Math.ceil(count / BATCH) }, (_, i) =>
        new Reader(native.linksOf(graph, profile, i * BATCH, Math.min((i + 1) * BATCH, count))).detach(),
      );
    });
    for (const reader of batches) {
      while (!reader.isDone) yield readLink(reader);
    }
  }

  /** Makes `JSON.stringify` write the list of links. */
  toJSON(): Link[] {
    return [...this];
  }

  #ask<T>(query: (graph: number, profile: number) => T): T {
    return this.graph.world.afterEvents(query(this.graph.address, this.profile.id));
  }
}
