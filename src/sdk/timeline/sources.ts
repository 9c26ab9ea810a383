// What a cursor of spawns merges: groups, shuffled queues and streams. Each gives its batches in order of time.
import type { Stream } from '../model/model.js';
import { roundTime, type SpawnGroup } from './groups.js';
import type { Schedule, SpawnStream } from './schedule.js';

export interface SpawnSource {
  /** No batch comes before this. */
  readonly opens: number;
  /** The current batch. Its time is Infinity once there are no more. */
  time: number;
  left: number;
  /** Its index among the schedule's groups, and then its streams. */
  listed: number;
  /** Moves to the first batch. */
  start(): void;
  advance(): void;
}

class GroupSource implements SpawnSource {
  readonly opens: number;
  time = Infinity;
  left = 0;
  listed: number;
  private readonly runs: SpawnGroup['runs'];
  private run = 0;
  private done = 0;

  constructor({ runs }: SpawnGroup, listed: number) {
    this.runs = runs;
    this.listed = listed;
    this.opens = roundTime(runs[0]!.first);
  }

  start(): void {
    this.run = this.done = 0;
    this.advance();
  }

  advance(): void {
    const run = this.runs[this.run];
    this.time = Infinity;
    if (run === undefined) return;
    const times = run.step === 0 ? run.times : 1;
    this.time = roundTime(run.first + this.done * run.step);
    this.left = run.size * times;
    if ((this.done += times) < run.times) return;
    this.run++;
    this.done = 0;
  }
}

/** Draws a queue's batches as from a bag, so that its counts stay exact. */
class ShuffledSource implements SpawnSource {
  readonly opens: number;
  time = Infinity;
  left = 0;
  listed = 0;
  /** The batches that are alike: a group's full ones, and its smaller last one. */
  private readonly piles: { listed: number; first: number; size: number; all: number; left: number }[];
  private readonly step: number;
  private readonly places: number;
  private readonly rolls: Stream;
  private place = 0;

  constructor(queue: readonly { group: SpawnGroup; listed: number }[], rolls: Stream) {
    this.piles = queue
      .flatMap(({ group: { runs, count, batch }, listed }) => [
        { listed, first: runs[0]!.first, size: batch, all: Math.floor(count / batch), left: 0 },
        { listed, first: runs[0]!.first, size: count % batch, all: Math.sign(count % batch), left: 0 },
      ])
      .filter(({ all }) => all > 0);
    ({ step: this.step, times: this.places } = queue[0]!.group.runs[0]!);
    this.opens = roundTime(this.piles.reduce((earliest, { first }) => Math.min(earliest, first), Infinity));
    this.rolls = rolls;
  }

  start(): void {
    for (const pile of this.piles) pile.left = pile.all;
    this.place = 0;
    this.advance();
  }

  advance(): void {
    const { piles } = this;
    const remaining = this.places - this.place;
    this.time = Infinity;
    if (remaining <= 0) return;
    let at = 0;
    for (let roll = piles.length > 1 ? this.rolls.below(remaining) : 0; roll >= piles[at]!.left; at++)
      roll -= piles[at]!.left;
    const pile = piles[at]!;
    pile.left--;
    this.time = roundTime(pile.first + this.place++ * this.step);
    this.left = pile.size;
    this.listed = pile.listed;
  }
}

/** A sum that falls this short of a whole enemy has reached it. */
const WHOLE = 1e-9;

/** The enemies that come in `span` seconds, while a rate or an interval starts at `value` and changes by `slope`. */
function enemiesIn(span: number, value: number, slope: number, byInterval: boolean): number {
  if (!byInterval) return (value + (slope * span) / 2) * span;
  if (value === 0) return 0;
  return slope === 0 ? span / value : Math.log1p((slope * span) / value) / slope;
}

/** A stream's nth enemy comes when the integral of its rate reaches n, as it does with a game's timer. */
class StreamSource implements SpawnSource {
  readonly opens: number;
  time = Infinity;
  left = 0;
  listed: number;
  /** From each keyframe to the next. `before` and `through` count the enemies up to its start and its end. */
  private readonly pieces: Record<'from' | 'span' | 'value' | 'slope' | 'before' | 'through', number>[];
  private readonly byInterval: boolean;
  private piece = 0;
  private number = 0;

  constructor({ from: opens, pace: keys, byInterval }: SpawnStream, lengthSec: number, listed: number) {
    const pace = [{ ...keys[0]!, time: opens, holds: true }, ...keys];
    let through = 0;
    this.pieces = pace.flatMap(({ time: from, value, holds }, at) => {
      const next = pace[at + 1];
      const span = Math.min(lengthSec, next?.time ?? Infinity) - from;
      if (span <= 0) return [];
      const slope = !next || holds ? 0 : (next.value - value) / (next.time - from);
      const before = through;
      through += enemiesIn(span, value, slope, byInterval);
      return { from, span, value, slope, before, through };
    });
    this.byInterval = byInterval;
    this.listed = listed;
    this.opens = roundTime(opens);
  }

  start(): void {
    this.piece = this.number = 0;
    this.advance();
  }

  advance(): void {
    const { pieces } = this;
    const number = ++this.number;
    while (this.piece < pieces.length && pieces[this.piece]!.through < number - WHOLE) this.piece++;
    this.time = Infinity;
    if (this.piece === pieces.length) return;
    const { from, span, value, slope, before } = pieces[this.piece]!;
    const owed = number - before;
    const wait = this.byInterval
      ? value * (slope === 0 ? owed : Math.expm1(slope * owed) / slope)
      : (2 * owed) / (value + Math.sqrt(Math.max(0, value * value + 2 * slope * owed)));
    this.time = roundTime(from + Math.min(span, wait));
    this.left = 1;
  }
}

/** In the order in which they open. */
export function spawnSourcesOf(
  { groups, waves, streams, lengthSec }: Schedule,
  rolls: Stream,
): SpawnSource[] {
  const filled = groups
    .map((group, listed) => ({ group, listed }))
    .filter(({ group }) => group.runs.length > 0);
  const shuffledIn = ({ group: { wave, planned } }: (typeof filled)[number]) =>
    planned.part === 'triggers' && waves[wave]?.planned.values.order === 'random' ? wave : -1;
  return [
    ...[...Map.groupBy(filled, shuffledIn)].flatMap(([wave, own]): SpawnSource[] =>
      wave < 0
        ? own.map(({ group, listed }) => new GroupSource(group, listed))
        : [new ShuffledSource(own, rolls)],
    ),
    ...streams.flatMap((stream, at) =>
      stream.mixes.length > 0 ? new StreamSource(stream, lengthSec, groups.length + at) : [],
    ),
  ].sort((a, b) => a.opens - b.opens);
}
