// Lays out a target's bullet chart. Positions go from 0 to 1 along its axis.
import { scaleLinear } from 'd3-scale';
import type { TargetResult } from './results';

const MARGIN = 0.25;
const STEPS = 6;
const TIME_UNITS = [3600, 60];

type Marks = Pick<TargetResult, 'value' | 'low' | 'high'>;

/** `earlier` is the figure before a change, which is placed on the same scale. */
export function layOutBullet(
  now: Pick<TargetResult, 'min' | 'max' | 'unit' | 'cellResults'> & Marks,
  earlier?: Marks,
) {
  const marks = [now.min, now.max, now.value, now.low, now.high, earlier?.value ?? null].filter(
    (mark) => mark !== null,
  );
  const [least, most] = marks.length > 0 ? [Math.min(...marks), Math.max(...marks)] : [0, 1];
  const reach = Math.max(most - least, Math.abs(most) * 0.2) || 1;
  const isShare = now.unit === 'share' && least >= 0 && most <= 1;
  const scale = scaleLinear(
    [
      Math.max(least >= 0 ? 0 : -Infinity, least - reach * MARGIN),
      Math.min(isShare ? 1 : Infinity, most + reach * MARGIN),
    ],
    [0, 1],
  );
  // A cell's time is written in hours and minutes, so those are what has to be round.
  const unit =
    (now.cellResults && now.unit === 'seconds' && TIME_UNITS.find((size) => reach > 3 * size)) || 1;
  const round = scaleLinear(
    scale.domain().map((end) => end / unit),
    [0, 1],
  ).nice(STEPS);
  scale.domain(round.domain().map((end) => end * unit));
  const [from, to] = scale.domain() as [number, number];
  const place = (value?: number | null) => (typeof value === 'number' ? scale(value) : null);
  return {
    scale,
    from,
    to,
    band: [place(now.min) ?? 0, place(now.max) ?? 1] as const,
    value: place(now.value),
    interval: [place(now.low) ?? 0, place(now.high) ?? 1] as const,
    earlier: place(earlier?.value),
  };
}
