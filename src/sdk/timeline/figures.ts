// Sums up a stage's curves: their peaks, and the figures of each wave or minute.
import { amountsBetween, tidyAmount, totalsOf, type SpawnAmounts } from './amounts.js';
import { damageAt, paceAt, type PlayerDamage } from './curves.js';
import { SAME_TIME } from './groups.js';
import { countLeading } from './keyframes.js';
import { JUST_BEFORE, needEndOf, needProbes, paceProbes, sortedWithin, type Span } from './probes.js';
import type { Schedule, Wave } from './schedule.js';

/** A wave, or a minute of a stage that has no waves. */
export interface Period extends Span {
  number: number;
  wave?: Wave;
  amounts: SpawnAmounts;
  /** The amounts up to its end. */
  soFar: SpawnAmounts;
}

/** Later waves and minutes get no figures of their own. */
export const [MAX_WAVES, MAX_MINUTES] = [1000, 180];
/** A curve that bends between its probes is looked at in this many even steps, and then ever closer at its peak. */
const [EVEN_STEPS, CLOSER_STEPS, CLOSER_LOOKS] = [1000, 24, 4];

const NOTHING: SpawnAmounts = { count: 0, hp: 0, exp: 0, gold: 0 };

const plus = (a: SpawnAmounts, b: SpawnAmounts): SpawnAmounts => ({
  count: tidyAmount(a.count + b.count),
  hp: tidyAmount(a.hp + b.hp),
  exp: tidyAmount(a.exp + b.exp),
  gold: tidyAmount(a.gold + b.gold),
});

/** A wave has its own groups, and whatever else spawns from its start until the next wave's. */
export function periodsOf(schedule: Schedule): Period[] {
  const { waves, groups, lengthSec } = schedule;
  const minutes = Math.ceil((lengthSec - SAME_TIME) / 60) || 1;
  const starts: { number: number; start: number; wave?: Wave }[] =
    waves.length > 0
      ? waves.map((wave) => ({ ...wave, wave })).sort((a, b) => a.start - b.start)
      : Array.from({ length: Math.min(minutes, MAX_MINUTES + 1) }, (_, at) => ({
          number: at + 1,
          start: at * 60,
        }));
  const loose = amountsBetween({ ...schedule, groups: groups.filter(({ wave }) => wave < 0) }, [
    -Infinity,
    ...starts.map(({ start }) => start),
    Infinity,
  ]);
  const looseIn = (at: number) => ({
    count: loose.count[at]!,
    hp: loose.hp[at]!,
    exp: loose.exp[at]!,
    gold: loose.gold[at]!,
  });
  let soFar = looseIn(0);
  return starts
    .map(({ number, start: from, wave }, at) => {
      const amounts = plus(looseIn(at + 1), wave ? totalsOf(schedule, wave.groups) : NOTHING);
      const next = starts[at + 1]?.start ?? Infinity;
      const to = wave && wave.end > next ? wave.end : Math.max(from, next - JUST_BEFORE);
      return {
        number,
        wave,
        from,
        to: Math.min(to, lengthSec),
        amounts,
        soFar: (soFar = plus(soFar, amounts)),
      };
    })
    .filter(({ number, wave }) => number <= (wave ? MAX_WAVES : MAX_MINUTES))
    .sort((a, b) => a.number - b.number);
}

export interface Peak {
  value: number;
  time: number;
}

const evenly = ({ from, to }: Span, steps: number) =>
  Array.from({ length: steps + 1 }, (_, at) => (at === steps ? to : from + ((to - from) * at) / steps));

/** A curve's highest point within each span. `bends` says that it may lie between the probes. */
function peaksOf(
  curve: (times: Float64Array) => Float64Array,
  probes: number[],
  spans: Span[],
  bends: boolean,
): Peak[] {
  const peaks = spans.map(({ from }) => ({ value: -Infinity, time: from }));
  let [open, tried] = [spans, [probes, spans.flatMap(({ from, to }) => [from, to])]];
  if (bends) tried.push(evenly(spans[0]!, EVEN_STEPS));
  for (let look = 0; look <= (bends ? CLOSER_LOOKS : 0); look++) {
    const times = sortedWithin(spans[0]!, ...tried);
    const values = curve(times);
    open = open.map(({ from, to }, own) => {
      const peak = peaks[own]!;
      const first = countLeading(times.length, (at) => times[at]! < from - SAME_TIME);
      for (let at = first; times[at]! <= to + SAME_TIME; at++)
        // Of two values that differ only by rounding, the earlier is the peak.
        if (values[at]! - Math.abs(values[at]!) * 1e-11 > peak.value)
          [peak.value, peak.time] = [values[at]!, times[at]!];
      const before = times[countLeading(times.length, (at) => times[at]! < peak.time - 2 * JUST_BEFORE) - 1];
      const after = times[countLeading(times.length, (at) => times[at]! <= peak.time + 2 * JUST_BEFORE)];
      return { from: Math.max(from, before ?? from), to: Math.min(to, after ?? to) };
    });
    tried = bends ? open.map((span) => evenly(span, CLOSER_STEPS)) : [];
  }
  // A peak is a difference of running totals, so it has fewer good digits than they have.
  return peaks.map(({ value, time }) => ({ value: Number(value.toPrecision(10)), time }));
}

const wholeOf = ({ lengthSec }: Schedule): Span => ({ from: 0, to: lengthSec });
const isGradual = ({ streams, hpKeys }: Schedule) => streams.length + hpKeys.length > 0;

/** The most enemies, or the most HP, of any one second. */
export const peakPaceOf = (schedule: Schedule, figure: 'count' | 'hp'): Peak =>
  peaksOf(
    (times) => paceAt(schedule, times)[figure],
    paceProbes(schedule),
    [wholeOf(schedule)],
    isGradual(schedule),
  )[0]!;

/** The highest damage needed in the whole stage, and then in each of the spans. One after the stage's end needs none. */
export function peakDamagesOf(schedule: Schedule, clearSec: number, spans: Span[] = []): Peak[] {
  const [{ lengthSec }, end] = [schedule, needEndOf(schedule, clearSec)];
  const reachesEnd = ({ from, to }: Span) => from <= lengthSec + SAME_TIME && to >= lengthSec - SAME_TIME;
  return peaksOf(
    (times) => damageAt(schedule, clearSec, times).needed,
    needProbes(schedule, clearSec),
    [wholeOf(schedule), ...spans].map((span) => (reachesEnd(span) ? { from: span.from, to: end } : span)),
    isGradual(schedule),
  ).map(({ value, time }) => ({ value: Math.max(0, value), time }));
}

/**
 * The least that the player's damage exceeds the damage needed, as a share of that need. There is none if the player
 * has no line, or if no damage is ever needed.
 */
export function leastMarginOf(schedule: Schedule, clearSec: number, player: PlayerDamage): Peak | undefined {
  if (!damageAt(schedule, clearSec, Float64Array.of(0), player).dealt) return undefined;
  // A line that goes by waves jumps at their starts, and one that goes by rewards as they come.
  const jumps = [...needProbes(schedule, clearSec), ...schedule.waves.map(({ start }) => start)];
  const [worst] = peaksOf(
    (times) => {
      const { needed, dealt } = damageAt(schedule, clearSec, times, player);
      return needed.map((need, at) => (need > 0 ? -dealt![at]! / need : -Infinity));
    },
    [...jumps, ...jumps.map((time) => time - JUST_BEFORE)],
    [{ from: 0, to: needEndOf(schedule, clearSec) }],
    true,
  );
  const margin = -worst!.value - 1;
  return Number.isFinite(margin) ? { value: Number(margin.toFixed(9)), time: worst!.time } : undefined;
}
