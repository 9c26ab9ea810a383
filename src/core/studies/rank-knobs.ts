// Ranks the knobs of a sensitivity study by their effect, and explains the bars that are missing.
import type { Problem } from '../base/problems';
import { explain } from '../i18n/explain';
import type { Translator } from '../i18n/translator';
import type { Interval } from '../stats/intervals';

export const SIDES = ['down', 'up'] as const;

/** What moving one knob to one of its bounds does to each metric's mean. */
export interface Nudge {
  value: number;
  /** Multiplying a delta by this makes it comparable, where a whole number could not move by just a tenth. */
  scale: number;
  deltas: Record<string, Interval & { isDetectable: boolean }>;
  problems: Problem[];
}
type Nudged = Partial<Record<(typeof SIDES)[number], Nudge>>;

/** Scales a nudge's effect to a step of the size that the other knobs take. */
export function scaledDelta(nudge: Nudge | undefined, metric: string) {
  const delta = nudge?.deltas[metric];
  const scaled = (value: number | null) => value && value * nudge!.scale;
  return delta && { ...delta, value: scaled(delta.value), low: scaled(delta.low), high: scaled(delta.high) };
}

const deltasOf = (knob: Nudged, metric: string) =>
  SIDES.flatMap((side) => scaledDelta(knob[side], metric) ?? []);

export const wasPlayed = (knob: Nudged, metric: string): boolean => deltasOf(knob, metric).length > 0;

export const isScaled = (knob: Nudged): boolean => SIDES.some((side) => (knob[side]?.scale ?? 1) !== 1);

/** Says why a knob has no figure on one side, or returns undefined if it has one. */
export function sideNote(knob: Nudged & { start: number }, side: (typeof SIDES)[number], words: Translator) {
  const nudge = knob[side];
  if (!nudge) return words.t(side === 'down' ? 'study.notLowered' : 'study.notRaised', { value: knob.start });
  const [reason] = nudge.problems;
  return reason && words.t('study.notPlayed', { value: nudge.value, reason: explain(reason, words) });
}

export const movesMetric = (knob: Nudged, metric: string): boolean =>
  deltasOf(knob, metric).some(({ isDetectable }) => isDetectable);

export function rankKnobs<Knob extends Nudged>(knobs: readonly Knob[], metric: string): Knob[] {
  const sizeOf = (knob: Knob) =>
    Math.max(0, ...deltasOf(knob, metric).map(({ value }) => Math.abs(value ?? 0)));
  return knobs.toSorted((a, b) => sizeOf(b) - sizeOf(a));
}

/** Picks the first metric that several knobs move. The win rate of a fight that is always won is useless. */
export const metricThatMoves = <Metric extends { name: string }>(
  metrics: readonly Metric[],
  knobs: readonly Nudged[],
): Metric | undefined =>
  metrics.find(
    ({ name }) => knobs.filter((knob) => movesMetric(knob, name)).length >= Math.min(3, knobs.length),
  ) ?? metrics[0];
