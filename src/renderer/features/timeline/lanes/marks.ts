// The shapes of single spawns and of repeating ones' ticks. Each kind has a shape of its own, not only a colour.
import type { ItemOf } from '../../../../core/timelines/view/items';
import type { SpawnRun } from '../../../../sdk';
import type { Lane } from '../state/layout';
import type { View } from '../state/placing';

/** Ticks that are closer than this would only blur. */
const TICK_PIXELS = 4;

/** A marker's area grows with its count. `height` is that of its row. */
export function radiusOf({ group }: ItemOf<'group'>, lane: Lane, height: number, densest: number): number {
  const most = Math.max(3.5, Math.min(height / 2, 17));
  if (lane.kind === 'cue') return 4;
  return group.role === 'normal'
    ? 3.5 + (most - 3.5) * Math.sqrt(Math.min(1, group.count / densest))
    : Math.min(most, 9);
}

const polygon = (r: number, points: number[][]) =>
  `M${points.map((point) => point.map((part) => (part * r).toFixed(1)).join(' ')).join('L')}z`;

const STAR = Array.from({ length: 10 }, (_, at) => {
  const [angle, reach] = [(at * Math.PI) / 5, at % 2 === 0 ? 1.1 : 0.5];
  return [Math.sin(angle) * reach, 0.1 - Math.cos(angle) * reach];
});
// prettier-ignore
const CROWN = [[-0.85, 0.75], [-1.05, -0.65], [-0.45, -0.05], [0, -0.9], [0.45, -0.05], [1.05, -0.65], [0.85, 0.75]];

export function shapeOf({ group, values }: ItemOf<'group'>, lane: Lane, r: number): string {
  if (lane.kind === 'cue')
    return lane.name === 'shake' ? 'M-6 0l2.5 -4l2.5 8l2.5 -8l2.5 8l2 -4' : 'M-5 -4.5h10v7h-5l-3 3v-3h-2z';
  if (group.role !== 'normal') return polygon(r, group.role === 'boss' ? CROWN : STAR);
  return values.isSpike
    ? `M0 ${-r - 2}L${r + 2} 0L0 ${r + 2}L${-r - 2} 0z`
    : `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

/** The times of the spawns that are in view, if they are far enough apart to be told apart. */
export function ticksOf(runs: readonly SpawnRun[], { start, end, scale }: View): number[] {
  if (runs.some(({ step, times }) => times > 1 && step * scale < TICK_PIXELS)) return [];
  return runs.flatMap(({ first, step, times }) => {
    if (times === 1) return first >= start && first <= end ? [first] : [];
    const from = Math.max(0, Math.ceil((start - first) / step));
    const to = Math.min(times - 1, Math.floor((end - first) / step));
    return Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => first + (from + at) * step);
  });
}
