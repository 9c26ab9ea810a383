// Lays out a target's bullet chart. Positions go from 0 to 1 along its axis.
import { niceStep } from '../stats/histogram';
import type { TargetResult } from './results';

const MARGIN = 0.25;

type Marks = Pick<TargetResult, 'value' | 'low' | 'high'>;

/** `earlier` is the figure before a change, which is placed on the same scale. */
export function layOutBullet(now: Pick<TargetResult, 'min' | 'max' | 'unit'> & Marks, earlier?: Marks) {
  const marks = [now.min, now.max, now.value, now.low, now.high, earlier?.value ?? null].filter(
    (mark) => mark !== null,
  );
  const [least, most] = marks.length > 0 ? [Math.min(...marks), Math.max(...marks)] : [0, 1];
  const reach = Math.max(most - least, Math.abs(most) * 0.2) || 1;
  const step = niceStep(reach / 5);
  const isShare = now.unit === 'share' && least >= 0 && most <= 1;
  const from = Math.max(least >= 0 ? 0 : -Infinity, Math.floor((least - reach * MARGIN) / step) * step);
  const to = Math.min(isShare ? 1 : Infinity, Math.ceil((most + reach * MARGIN) / step) * step);
  const place = (value?: number | null) => (typeof value === 'number' ? (value - from) / (to - from) : null);
  return {
    from,
    to,
    band: [place(now.min) ?? 0, place(now.max) ?? 1] as const,
    value: place(now.value),
    interval: [place(now.low) ?? 0, place(now.high) ?? 1] as const,
    earlier: place(earlier?.value),
  };
}
