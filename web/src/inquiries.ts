// The answers to what the user has asked about the graph, worked out again whenever the graph changes.
import type { Explanation, Graph, Path, Point, Profile, ReachReport } from 'ledgenav';
import type { Viewer } from './viewer.js';

interface Asked {
  readonly graph: Graph;
  readonly profile: Profile;
}

export interface WhyAnswer extends Asked {
  readonly explanation: Explanation;
  /** The whole way, or as far as it goes. */
  readonly path: Path;
}

export interface SearchAnswer extends Asked {
  /** How many expansions the whole search takes. */
  readonly total: number;
  readonly closed: number[];
  readonly open: number[];
  /** The node that was expanded last. */
  readonly latest: { position: Point; cost: number } | undefined;
  /** Once the search has ended. */
  readonly path: Path | undefined;
}

/** Remembers one answer, for as long as the question is the same. */
class Memo<Answer> {
  answer: Answer | undefined;
  #question: unknown[] = [];

  /** Returns whether the answer is new. */
  ask(question: unknown[], work: () => Answer | undefined): boolean {
    if (question.every((part, i) => part === this.#question[i])) return false;
    this.#question = question;
    this.answer = undefined;
    this.answer = work();
    return true;
  }
}

function stepSearch({ graph, profile }: Asked, [from, to]: [Point, Point], expansions: number): SearchAnswer {
  graph.prepareSearch(profile);
  const path = graph.findPath(profile, from, to);
  const total = graph.lastExpandedCount;
  // A search that has ended shows nothing, so this one stops just short of its end.
  const count = Math.min(expansions, total - 1);
  const search = graph.startSearch(profile, from, to);
  if (count > 1) search.advance(count - 1);
  const before = new Set(search.inspect().closed.map(({ node }) => node));
  if (count > 0) search.advance(1);
  const { closed, open } = search.inspect();
  search.cancel();
  const last = expansions < total ? closed.find(({ node }) => !before.has(node)) : undefined;
  return {
    graph,
    profile,
    total,
    closed: closed.map(({ node }) => node),
    open: open.map(({ node }) => node),
    latest: last && { position: graph.node(last.node).position, cost: last.cost },
    path: expansions >= total ? path : undefined,
  };
}

export class Inquiries {
  readonly why = new Memo<WhyAnswer>();
  readonly reach = new Memo<Asked & ReachReport>();
  readonly search = new Memo<SearchAnswer>();

  constructor(private readonly viewer: Viewer) {}

  /** An answer holds node indices, and so can be drawn only while its graph is as it was. */
  isCurrent(answer: Asked): boolean {
    return (
      !answer.graph.isRemoved && !answer.profile.isRemoved && this.#revisions.get(answer) === answer.graph.revision
    );
  }

  readonly #revisions = new WeakMap<Asked, number>();

  /** Returns whether any answer is new. The session must be settled. */
  refresh(): boolean {
    const { why, reach, search, expansions } = this.viewer.view;
    const changes = [
      this.#ask(this.why, why?.[0], [why], (asked) => ({
        ...asked,
        explanation: asked.graph.explain(asked.profile, ...why!),
        path: asked.graph.findPath(asked.profile, ...why!, { allowPartial: true }),
      })),
      this.#ask(this.reach, reach, [], (asked) => ({ ...asked, ...asked.graph.analyseReach(asked.profile, reach!) })),
      this.#ask(this.search, search?.[0], [search, expansions], (asked) => stepSearch(asked, search!, expansions)),
    ];
    return changes.includes(true);
  }

  #ask<Answer extends Asked>(
    memo: Memo<Answer>,
    start: Point | undefined,
    details: unknown[],
    work: (asked: Asked) => Answer,
  ): boolean {
    const profile = start && this.viewer.profile?.profile;
    const graph = start && this.viewer.graphAt(start);
    const zones = JSON.stringify(graph?.zones.map(({ options }) => options));
    return memo.ask([start, graph, graph?.revision, zones, profile, ...details], () => {
      if (!graph || !profile) return undefined;
      const answer = work({ graph, profile });
      this.#revisions.set(answer, graph.revision);
      return answer;
    });
  }
}
