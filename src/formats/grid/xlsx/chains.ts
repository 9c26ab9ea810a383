// Finds the formulas that were copied down a column and read the records before or after them, such as `=P12+K13`, and
// decides how they are linked once records have been added, deleted or moved.

/** How one record's formula reads its table. */
export interface Link {
  /** The same for formulas that are copies of each other. */
  pattern: string;
  /** How many records away each cell that it reads is. */
  offsets: number[];
  /** Whether it reads several records as one range, as a running total does. */
  hasRange: boolean;
}

/** A row of the edited table. `model` is the record that it is, or that it takes after. */
export interface Member {
  row: number;
  model: number;
  isNew: boolean;
}

/** Records are counted as they stood. A chain starts or ends with seeds: records that it reads, but that differ. */
export interface Chain {
  first: number;
  last: number;
  firstLinked: number;
  lastLinked: number;
}

export function findChains(links: (Link | undefined)[]): Chain[] {
  const isLinked = (link?: Link) => !!link && (link.hasRange || link.offsets.some(Boolean));
  const isCopied = (at: number) =>
    isLinked(links[at]) && [at - 1, at + 1].some((other) => links[other]?.pattern === links[at]!.pattern);
  // One step of a curve may differ from those around it.
  const belongs = links.map(
    (link, at) =>
      isCopied(at) ||
      (isLinked(link) &&
        link!.offsets.every((offset) => Math.abs(offset) <= 1) &&
        (isCopied(at - 1) || isCopied(at + 1))),
  );
  const chains: Chain[] = [];
  for (
    let start = belongs.indexOf(true);
    start >= 0;
    start = belongs.indexOf(true, chains.at(-1)!.last + 1)
  ) {
    let end = start;
    while (belongs[end + 1]) end++;
    const first = Math.max((chains.at(-1)?.last ?? -1) + 1, start + Math.min(0, ...links[start]!.offsets));
    const reach = Math.min(links.length - 1, end + Math.max(0, ...links[end]!.offsets));
    let last = end;
    while (last < reach && !belongs[last + 1]) last++;
    chains.push({ first, last, firstLinked: start, lastLinked: end });
  }
  return chains;
}

/**
 * The order in which a chain's members read each other. One that gathers its records' own values, as a running total
 * does, runs down the sheet. A series such as `=B2*1.1`, or a chain whose typed start was moved away, keeps its old
 * order, so that moving a record changes no number.
 */
export function chainOrder(chain: Chain, links: (Link | undefined)[], members: Member[]): Member[] {
  const { first, last, firstLinked, lastLinked } = chain;
  const old = members.filter(({ isNew }) => !isNew);
  const sorted = old.toSorted((a, b) => a.model - b.model);
  const keepsTypedSeeds = old.every(
    ({ model }, at) =>
      links[model] || (model >= firstLinked && model <= lastLinked) || sorted[at]!.model === model,
  );
  const own = links.slice(first, last + 1);
  const gathers = links[firstLinked]!.offsets.includes(0);
  if (own.some((link) => link?.hasRange) || (gathers && keepsTypedSeeds)) return members;
  let rank = -1;
  const ranked = members.map((member) => ({ member, rank: member.isNew ? rank : (rank = member.model) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ member }) => member);
}

/** The record whose formula belongs at a position of a chain with `count` members. Seeds stay at the ends. */
export function formulaAtPosition(chain: Chain, model: number, position: number, count: number): number {
  const { first, last, firstLinked, lastLinked } = chain;
  if (first + position < firstLinked) return first + position;
  if (last - (count - 1 - position) > lastLinked) return last - (count - 1 - position);
  return Math.min(lastLinked, Math.max(firstLinked, model));
}
