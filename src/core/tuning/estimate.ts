// An estimate is what is known of one target at one point. This file also says where the search aims it.
import { Z95 } from '../stats/intervals';
import type { Reading } from './problem';

export interface Estimate {
  value: number | null;
  /** The standard error of `value`. */
  error: number;
  /** How far a full run's interval would reach below and above the value. */
  below: number;
  above: number;
  /** The target's band. An open side is infinite. */
  min: number;
  max: number;
  /** Distances are divided by this, so that targets in different units can be compared. */
  scale: number;
}

export interface Band {
  low: number;
  high: number;
}

/**
 * The search aims inside the band by this many half-widths of a full run's interval, so that a step which falls a
 * little short still ends surely inside.
 */
const AIMED_MARGIN = 3.25;
/** The least margin, in units of `scale`. Without it, a metric with no noise would never get inside. */
const LEAST_MARGIN = 0.01;

export function toEstimate({ value, low, high, min, max }: Reading, shareOfFullRun: number): Estimate {
  const halfBand = min === null || max === null ? 0 : (max - min) / 2;
  const scale = halfBand || Math.abs(min ?? max ?? 0) / 10 || 1;
  const band = { min: min ?? -Infinity, max: max ?? Infinity, scale };
  if (value === null || !Number.isFinite(value))
    return { value: null, error: 0, below: 0, above: 0, ...band };
  const below = low === null ? scale : Math.max(0, value - low);
  const above = high === null ? scale : Math.max(0, high - value);
  const shrink = Math.sqrt(shareOfFullRun);
  return { value, error: (below + above) / 2 / Z95, below: below * shrink, above: above * shrink, ...band };
}

export function toReading({ value, error, min, max }: Estimate): Reading {
  return {
    value,
    low: value === null ? null : value - Z95 * error,
    high: value === null ? null : value + Z95 * error,
    min: Number.isFinite(min) ? min : null,
    max: Number.isFinite(max) ? max : null,
  };
}

/** Combines two independent estimates, where `b` has the given share of their trials. */
export function poolEstimates(a: Estimate, b: Estimate, share: number): Estimate {
  if (a.value === null || b.value === null) return a.value === null ? b : a;
  return {
    ...(share >= 0.5 ? b : a),
    value: a.value + share * (b.value - a.value),
    error: Math.hypot((1 - share) * a.error, share * b.error),
  };
}

/** Whether the value is inside its band by `halfWidths` of a full run's interval, plus `errors` of its own. */
export function isInside(estimate: Estimate, halfWidths: number, errors: number): boolean {
  const { value, error, below, above, min, max, scale } = estimate;
  if (value === null) return false;
  // An interval that ends at its value, as that of a share of 100% does, cannot cross on that side.
  const margin = (reach: number) => (reach === 0 ? -1e-9 * scale : halfWidths * reach + errors * error);
  return value - margin(below) >= min && value + margin(above) <= max;
}

export const isSurelyInside = (estimate: Estimate) => isInside(estimate, 1.5, 2) && isInside(estimate, 2, 0);

export function middleOf({ min, max }: Estimate): number | null {
  return Number.isFinite(min + max) ? (min + max) / 2 : null;
}

/** The part of the band that a full run would confirm, or its middle where it is too narrow to have one. */
export function safeBand(estimate: Estimate): Band {
  const { below, above, min, max, scale } = estimate;
  const low = min + AIMED_MARGIN * below + LEAST_MARGIN * scale;
  const high = max - AIMED_MARGIN * above - LEAST_MARGIN * scale;
  return low <= high ? { low, high } : { low: (min + max) / 2, high: (min + max) / 2 };
}

export function aimedBand(estimate: Estimate, aim: 'nearest' | 'middle'): Band {
  const middle = aim === 'middle' ? middleOf(estimate) : null;
  return middle === null ? safeBand(estimate) : { low: middle, high: middle };
}

/** How far a value lies outside a band: negative below it, positive above it, and zero within it. */
export const distanceOutside = (value: number, { low, high }: Band) =>
  value < low ? value - low : value > high ? value - high : 0;
