// Turns a timeline's keyframes into lines: one for each stream's rate, each enemy's share, or each enemy's HP.
import { scheduleFor } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';
import type { Keyframe, MixEntry } from '../../../../sdk';
import { enemyOf, streamedEnemies } from './contents';

export type KeyPart = 'rates' | 'mixKeys' | 'hpKeys';

export interface KeyLine {
  /** The enemy that it is about, or `''` if it is about all. */
  name: string;
  label: string;
  keys: Keyframe<number>[];
  /** When it starts, if that may be later than the stage does. */
  from?: number;
}

const withValues = <Value>(keys: readonly Keyframe<Value>[], figure: (value: Value) => number) =>
  keys.map((key) => ({ ...key, value: figure(key.value) }));

export const shareIn = (timeline: Timeline, mix: readonly MixEntry[], enemy: string): number =>
  mix.reduce((sum, { name, share }) => (enemyOf(timeline, name).name === enemy ? sum + share : sum), 0);

/** `enemies` are those whose shares are wanted. By default they are all that the keyframes bring. */
export function keyLinesOf(
  timeline: Timeline,
  part: KeyPart,
  enemies = streamedEnemies(timeline),
): KeyLine[] {
  const { streams, hpKeys, plan } = scheduleFor(timeline);
  if (part === 'rates')
    return streams.map(({ from, pace, mixes }) => {
      const own =
        streams.length > 1 ? (mixes[0]?.value ?? []).map(({ name }) => enemyOf(timeline, name)) : [];
      return {
        name: own.map(({ name }) => name).join(),
        label: own.map(({ label }) => label).join(', '),
        keys: pace,
        from,
      };
    });
  if (part === 'mixKeys') {
    const mixes = streams.length === 1 || plan.mixKeys.length > 0 ? (streams[0]?.mixes ?? []) : [];
    if (mixes.length === 0 || (plan.mixKeys.length === 0 && enemies.length < 2)) return [];
    return enemies.map(({ name, label }) => ({
      name,
      label,
      keys: withValues(mixes, (mix) => shareIn(timeline, mix, name)),
    }));
  }
  const named = new Set(hpKeys.flatMap(({ value }) => (typeof value === 'number' ? [] : Object.keys(value))));
  return [...(named.size > 0 || hpKeys.length === 0 ? named : [''])].map((name) => ({
    name,
    label: name && enemyOf(timeline, name).label,
    keys: withValues(hpKeys, (factors) => (typeof factors === 'number' ? factors : (factors[name] ?? 1))),
  }));
}

/** The corners of a line up to `end`, as times and values. Its first and last values hold beyond their keyframes. */
export function cornersOf(keys: readonly Keyframe<number>[], start: number, end: number): [number, number][] {
  if (keys.length === 0) return [];
  const corners = keys.flatMap(({ time, value, holds }, at): [number, number][] =>
    holds && keys[at + 1]
      ? [
          [time, value],
          [keys[at + 1]!.time, value],
        ]
      : [[time, value]],
  );
  const [first, last] = [keys[0]!, keys.at(-1)!];
  return [[Math.min(start, first.time), first.value], ...corners, [Math.max(end, last.time), last.value]];
}
