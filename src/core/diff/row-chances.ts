// How likely each later row is to be each earlier one, given what they hold and where they stand.
//
// The later table is read as a walk through the earlier one. Each row is the next earlier row, one a little further
// on, one from anywhere else, or new. Summing over all walks (the forward-backward algorithm of a hidden Markov model)
// gives each link's chance, so that two explanations which are about as good show as doubt.
import type { Evidence, Link } from './row-evidence';

/** The chances of going on by one, two and three rows, the last two for rows that were deleted. */
const STEPS = [1, 0.02, 0.005];
/** The chances that a row is new: after an old row, and after a new one. */
const [FIRST_NEW, NEXT_NEW] = [0.02, 0.5];
/** Walks that are this much less likely than all together are given up. */
const NEGLIGIBLE = 1e-14;
/** So are all but the likeliest few, though more are kept while they are this close. */
const [FEW_WALKS, MANY_WALKS, CLOSE] = [8, 24, 1e-5];
const LEAST_CHANCE = 0.005;

export interface Walk {
  /** How many earlier rows there are. */
  length: number;
  /** For each later row, the earlier one that it is known to be, or -1. */
  origins: Int32Array;
  candidates: ReadonlyMap<number, readonly number[]>;
  evidence: Evidence;
  /** The share of rows that come from somewhere else than the next place. Near 1, the table was sorted. */
  disorder: number;
}

export interface Chances {
  links: Link[];
  /** A better estimate of the walk's. */
  disorder: number;
  /** The logarithm of how well the walk explains the later table. */
  fit: number;
}

/** Where a walk can stand after a later row. Places count from 1, and 0 is above the first earlier row. */
interface Stand {
  place: number;
  /** The weight of the walks in which the row is the one at this place, and of those in which it is new. */
  old: number;
  fresh: number;
  /** How well the row fits the place, and the share of `old` that jumped there. */
  fits: number;
  jumped: number;
}

export function chancesOf({ length, origins, candidates, evidence, disorder }: Walk): Chances {
  const isTaken = new Uint8Array(length + 2 + STEPS.length).fill(1).fill(0, 1, length + 1);
  for (const from of origins) if (from >= 0) isTaken[from + 1] = 1;
  const jump = disorder / (1 + isTaken.reduce((free, taken) => free + 1 - taken, 0));
  const steps = STEPS.map((step) => step * (1 - disorder));
  const goesOn = (old: number, fresh: number) => old * (1 - FIRST_NEW) + fresh * (1 - NEXT_NEW);

  // By place, and wiped after each row.
  const [arriving, waiting] = [new Float64Array(isTaken.length), new Float64Array(isTaken.length)];
  const listedFor = new Int32Array(isTaken.length).fill(-1);
  const stands: Stand[][] = [];
  const newFits = new Float64Array(origins.length + 1);
  let last: Stand[] = [{ place: 0, old: 1, fresh: 0, fits: 1, jumped: 0 }];
  let fit = 0;

  // One more row stands for the end of both tables.
  for (let to = 0; to <= origins.length; to++) {
    const known = to < origins.length ? origins[to]! : length;
    const places: number[] = [];
    const list = (place: number) => {
      if (listedFor[place] !== to) places.push(place);
      listedFor[place] = to;
    };
    let leaving = 0;
    for (const { place, old, fresh } of last) {
      const weight = goesOn(old, fresh);
      leaving += weight;
      waiting[place] = old * FIRST_NEW + fresh * NEXT_NEW;
      list(place);
      for (let far = 1; far <= steps.length; far++) {
        arriving[place + far]! += weight * steps[far - 1]!;
        list(place + far);
      }
    }
    const own = candidates.get(to) ?? [];
    for (const from of own) list(from + 1);
    // The row as far from the end is always tried, as no rare sign leads there in a table that repeats itself.
    list(known >= 0 ? known + 1 : Math.max(0, length - origins.length + to + 1));

    const scores = places.map((place) => {
      if (known >= 0) return place === known + 1 ? 0 : -Infinity;
      return isTaken[place] ? -Infinity : evidence.score(place - 1, to);
    });
    const best = scores.reduce((most, score) => Math.max(most, score), 0);
    newFits[to] = known >= 0 ? 0 : Math.exp(-best);
    let total = 0;
    const reached = places.map((place, nth): Stand => {
      const [fits, reach] = [Math.exp(scores[nth]! - best), arriving[place]! + leaving * jump];
      const [old, fresh] = [fits * reach, waiting[place]! * newFits[to]!];
      arriving[place] = waiting[place] = 0;
      total += old + fresh;
      return { place, old, fresh, fits, jumped: (leaving * jump) / reach };
    });
    fit += best + Math.log(total);
    last = reached.filter(({ old, fresh }) => old + fresh > total * NEGLIGIBLE);
    if (last.length > own.length + FEW_WALKS)
      last = last
        .sort((a, b) => b.old + b.fresh - a.old - a.fresh)
        .filter(
          ({ old, fresh }, nth) => nth < own.length + (old + fresh > total * CLOSE ? MANY_WALKS : FEW_WALKS),
        );
    for (const stand of last) [stand.old, stand.fresh] = [stand.old / total, stand.fresh / total];
    stands.push(last);
  }

  // Backwards, `arriving` and `waiting` hold how well the rest is explained if the next row is at a place, or is new.
  const links: Link[] = [];
  let [jumps, linked, anywhere] = [0, 0, 1];
  arriving[length + 1] = 1;
  for (let to = origins.length - 1; to >= 0; to--) {
    let total = 0;
    const onwards = stands[to]!.map(({ place, old, fresh }) => {
      let ahead = anywhere * jump;
      for (let far = 1; far <= steps.length; far++) ahead += arriving[place + far]! * steps[far - 1]!;
      const rest = {
        old: goesOn(ahead, 0) + waiting[place]! * FIRST_NEW,
        fresh: goesOn(0, ahead) + waiting[place]! * NEXT_NEW,
      };
      total += old * rest.old + fresh * rest.fresh;
      return rest;
    });
    for (const { place } of stands[to + 1]!) arriving[place] = waiting[place] = 0;
    anywhere = 0;
    stands[to]!.forEach(({ place, old, fits, jumped }, nth) => {
      const rest = onwards[nth]!;
      const chance = (old * rest.old) / total;
      arriving[place] = (fits * rest.old) / total;
      waiting[place] = (newFits[to]! * rest.fresh) / total;
      anywhere += arriving[place]!;
      jumps += chance * jumped;
      linked += chance;
      if (chance >= LEAST_CHANCE) links.push({ from: place - 1, to, chance });
    });
  }

  // A walk may pass a row twice, but only one later row can be that row.
  const claims = new Float64Array(length);
  for (const { from, chance } of links) claims[from]! += chance;
  for (const link of links) link.chance /= Math.max(1, claims[link.from]!);
  return { links, disorder: Math.min(0.999, Math.max(0.01, jumps / (linked + 1))), fit };
}
