// Works out how likely each later row is to be each earlier row, from their cells and positions. The later table is
// read as a walk through the earlier one: each row is the next earlier row, one a little further on, one from
// anywhere else, or new. Summing over all walks (the forward-backward algorithm of a hidden Markov model) gives
// each link's chance, so two explanations that are about equally good show up as doubt.
import type { Evidence, Link } from './evidence';

/** The weights of advancing by one, two and three rows. The last two mean that rows were deleted. */
const STEPS = [1, 0.02, 0.005];
/** The chances that a row is new: after an old row, and after a new one. */
const [FIRST_NEW, NEXT_NEW] = [0.02, 0.5];
/** A walk is dropped once its share of the total probability is below this. */
const NEGLIGIBLE = 1e-14;
/** Besides a row's candidates, FEW_WALKS are kept, or up to MANY_WALKS while each has more than the share CLOSE. */
const [FEW_WALKS, MANY_WALKS, CLOSE] = [8, 24, 1e-5];
const MIN_CHANCE = 0.005;

export interface Walk {
  /** How many earlier rows there are. */
  length: number;
  /** For each later row, the earlier one that it is known to be, or -1. */
  origins: Int32Array;
  candidates: ReadonlyMap<number, readonly number[]>;
  evidence: Evidence;
  /** The share of rows that do not follow their old predecessor. It is near 1 if the table was sorted anew. */
  disorder: number;
}

export interface Chances {
  links: Link[];
  /** A better estimate of `Walk.disorder`. */
  disorder: number;
  /** The logarithm of how well the walk explains the later table. */
  fit: number;
}

/** A place where a walk can be after a later row. Places count from 1, and 0 is above the first earlier row. */
interface WalkState {
  place: number;
  /** The weight of the walks in which the row is the one at this place, and of those in which it is new. */
  old: number;
  added: number;
  /** How well the row's cells fit this place, and the share of `old` that came here by a jump. */
  fits: number;
  jumped: number;
}

export function linkChances({ length, origins, candidates, evidence, disorder }: Walk): Chances {
  const isTaken = new Uint8Array(length + 2 + STEPS.length).fill(1).fill(0, 1, length + 1);
  for (const from of origins) if (from >= 0) isTaken[from + 1] = 1;
  const jump = disorder / (1 + isTaken.reduce((free, taken) => free + 1 - taken, 0));
  const steps = STEPS.map((step) => step * (1 - disorder));
  const goesOn = (old: number, added: number) => old * (1 - FIRST_NEW) + added * (1 - NEXT_NEW);

  // These two buffers are indexed by place, and cleared after each row.
  const [arriving, waiting] = [new Float64Array(isTaken.length), new Float64Array(isTaken.length)];
  const listedFor = new Int32Array(isTaken.length).fill(-1);
  const states: WalkState[][] = [];
  const newFits = new Float64Array(origins.length + 1);
  let last: WalkState[] = [{ place: 0, old: 1, added: 0, fits: 1, jumped: 0 }];
  let fit = 0;

  // The forward pass. One extra row stands for the end of both tables.
  for (let to = 0; to <= origins.length; to++) {
    const known = to < origins.length ? origins[to]! : length;
    // Most rows are already paired and directly follow another paired row, which leaves nothing to weigh.
    if (known > 0 && origins[to - 1] === known - 1) {
      states.push((last = [{ place: known + 1, old: 1, added: 0, fits: 1, jumped: 0 }]));
      fit += Math.log(1 - disorder);
      continue;
    }
    const places: number[] = [];
    const list = (place: number) => {
      if (listedFor[place] !== to) places.push(place);
      listedFor[place] = to;
    };
    let leaving = 0;
    for (const { place, old, added } of last) {
      const weight = goesOn(old, added);
      leaving += weight;
      waiting[place] = old * FIRST_NEW + added * NEXT_NEW;
      list(place);
      for (let far = 1; far <= steps.length; far++) {
        arriving[place + far]! += weight * steps[far - 1]!;
        list(place + far);
      }
    }
    const own = candidates.get(to) ?? [];
    for (const from of own) list(from + 1);
    // The row at the same distance from the end is always tried, as a repetitive table offers no rare signature.
    list(known >= 0 ? known + 1 : Math.max(0, length - origins.length + to + 1));

    const scores = places.map((place) => {
      if (known >= 0) return place === known + 1 ? 0 : -Infinity;
      return isTaken[place] ? -Infinity : evidence.score(place - 1, to);
    });
    const best = scores.reduce((most, score) => Math.max(most, score), 0);
    newFits[to] = known >= 0 ? 0 : Math.exp(-best);
    let total = 0;
    const reached = places.map((place, nth): WalkState => {
      const [fits, reach] = [Math.exp(scores[nth]! - best), arriving[place]! + leaving * jump];
      const [old, added] = [fits * reach, waiting[place]! * newFits[to]!];
      arriving[place] = waiting[place] = 0;
      total += old + added;
      return { place, old, added, fits, jumped: (leaving * jump) / reach };
    });
    fit += best + Math.log(total);
    last = reached.filter(({ old, added }) => old + added > total * NEGLIGIBLE);
    if (last.length > own.length + FEW_WALKS)
      last = last
        .sort((a, b) => b.old + b.added - a.old - a.added)
        .filter(
          ({ old, added }, nth) => nth < own.length + (old + added > total * CLOSE ? MANY_WALKS : FEW_WALKS),
        );
    for (const state of last) [state.old, state.added] = [state.old / total, state.added / total];
    states.push(last);
  }

  // The backward pass. `arriving` and `waiting` now say how well the rest fits if the next row is old, or is new.
  const links: Link[] = [];
  let [jumps, linked, anywhere] = [0, 0, 1];
  arriving[length + 1] = 1;
  for (let to = origins.length - 1; to >= 0; to--) {
    let total = 0;
    const onwards = states[to]!.map(({ place, old, added }) => {
      let ahead = anywhere * jump;
      for (let far = 1; far <= steps.length; far++) ahead += arriving[place + far]! * steps[far - 1]!;
      const rest = {
        old: goesOn(ahead, 0) + waiting[place]! * FIRST_NEW,
        added: goesOn(0, ahead) + waiting[place]! * NEXT_NEW,
      };
      total += old * rest.old + added * rest.added;
      return rest;
    });
    for (const { place } of states[to + 1]!) arriving[place] = waiting[place] = 0;
    anywhere = 0;
    states[to]!.forEach(({ place, old, fits, jumped }, nth) => {
      const rest = onwards[nth]!;
      const chance = (old * rest.old) / total;
      arriving[place] = (fits * rest.old) / total;
      waiting[place] = (newFits[to]! * rest.added) / total;
      anywhere += arriving[place]!;
      jumps += chance * jumped;
      linked += chance;
      if (chance >= MIN_CHANCE) links.push({ from: place - 1, to, chance });
    });
  }

  // A walk may pass a row twice, but only one later row can be that row.
  const claims = new Float64Array(length);
  for (const { from, chance } of links) claims[from]! += chance;
  for (const link of links) link.chance /= Math.max(1, claims[link.from]!);
  return { links, disorder: Math.min(0.999, Math.max(0.01, jumps / (linked + 1))), fit };
}
