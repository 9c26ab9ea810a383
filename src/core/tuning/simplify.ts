// Turns an answer into one that a designer would type: few knobs, small changes and round numbers.
import { sortedBy } from '../base/lists';
import { isSamePoint } from './axis';
import { nearbyAllowedPoint } from './constraints';
import type { Descent } from './descent';
import { distanceOutside, isSurelyInside, middleOf, safeBand, type Band } from './estimate';
import type { Row } from './least-squares';
import { offCentre } from './loss';
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';
import { LocalProblem } from './step';
import { dot, indices, minus, norm, sum, type Vector } from './vectors';

/** For each attempt, the longest move on the unit scale by which some knobs may make up for another. */
const REACHES = [0.8, 0.3, 0.1, 0.03];
/** A simpler point may be predicted to be worse by this many standard errors. */
const LEEWAY = 1;

/** For each target, the band in which the answer is not measurably worse, given `errors` of leeway. */
function harmlessBands({ aim }: Sampler, { estimates }: Sample, errors: number): Band[] {
  const worst = Math.max(...estimates.map(offCentre));
  return estimates.map((each) => {
    const safe = safeBand(each);
    if (each.value === null) return safe;
    const leeway = errors * (each.error + each.scale / 1000);
    const middle = aim === 'middle' ? middleOf(each) : null;
    const reach = worst * each.scale + leeway;
    const band =
      middle === null
        ? safe
        : { low: Math.max(safe.low, middle - reach), high: Math.min(safe.high, middle + reach) };
    const own = aim === 'nearest' && isSurelyInside(each) ? leeway / 4 : leeway;
    return {
      low: Math.min(band.low - leeway / 2, each.value - own),
      high: Math.max(band.high + leeway / 2, each.value + own),
    };
  });
}

/** Plans the simplest point that is predicted to do as well as `answer`. `from` was measured last. */
async function planSimpler(sampler: Sampler, descent: Descent, answer: Sample, from: Sample, reach: number) {
  const { axes } = sampler;
  const local = await LocalProblem.around(sampler, from, descent.responses);
  const aims = local.targetRows(harmlessBands(sampler, answer, 0), 100);
  const limitsWith = (share: number) => local.targetRows(harmlessBands(sampler, answer, share * LEEWAY));
  let limits = limitsWith(0.5);
  const home = axes.map((axis, knob) => local.moveTo(knob, axis.home));
  const holds = (rows: Row[], move: Vector, by: number) =>
    rows.every((row) => Math.abs(distanceOutside(dot(row.slopes, move), row)) <= by);
  const power = (knob: number) => norm(limits.map(({ slopes }) => slopes[knob]!));
  const felt = (move: Vector) => norm(move.filter((_, knob) => power(knob) > 0));
  let [origin, allowance] = [axes.map(() => 0), reach];
  const isHarmless = (move: Vector) =>
    felt(minus(move, origin)) <= allowance && holds(limits, move, 1e-9) && holds(local.slacks, move, 1e-4);
  const changeAfter = (move: Vector) => sum(move.map((each, knob) => Math.abs(each - home[knob]!)));

  const damping = axes.map(() => 1e-3);
  const pins = new Map<number, number>();
  let anchor = axes.map(() => 0);
  let move = local.solve(aims, damping, pins);
  const tryPin = (knob: number, to: number, mostChange = Infinity) => {
    const moved = local.solve(aims, damping, new Map(pins).set(knob, to), anchor);
    if (!isHarmless(moved) || changeAfter(moved) > mostChange) return false;
    pins.set(knob, to);
    move = moved;
    return true;
  };

  if (sampler.aim === 'nearest' && from === answer) {
    const towardsHome = [1, 0.5, 0.25].map((share) => home.map((each) => share * each));
    anchor = towardsHome.find((each) => isHarmless(local.solve(aims, damping, pins, each))) ?? anchor;
    move = local.solve(aims, damping, pins, anchor);
  }
  for (const knob of sortedBy(indices(axes.length), (at) => power(at) * Math.abs(move[at]! - home[at]!)))
    tryPin(knob, home[knob]!, 1.05 * changeAfter(move) + 1e-6);

  // The knobs whose grids matter most go first, while the others can still make up for them.
  const grain = (knob: number) => power(knob) * axes[knob]!.unitStep(from.point[knob]!);
  const changed = indices(axes.length).filter((knob) => !pins.has(knob));
  for (const [done, knob] of sortedBy(changed, (at) => -grain(at)).entries()) {
    // Each knob gets a share of the reach and of the leeway, or the first would leave none for the last.
    [origin, allowance] = [move, Math.min(reach, 0.3) / Math.sqrt(changed.length)];
    limits = limitsWith(0.5 + (done + 1) / changed.length / 2);
    const axis = axes[knob]!;
    const value = local.pointAfter(move)[knob]!;
    const rounder = value === axis.low || value === axis.high ? [] : axis.rounderThan(value);
    const choices = [...rounder, value, axis.shift(value, 1), axis.shift(value, -1)];
    const mostChange = sampler.aim === 'nearest' ? 1.25 * changeAfter(move) + axis.unitStep(value) : Infinity;
    if (!choices.some((choice) => tryPin(knob, local.moveTo(knob, choice), mostChange)))
      pins.set(knob, local.moveTo(knob, value));
  }
  return local.pointAfter(move);
}

/** A simpler point replaces the answer only once it has been measured to do as well. */
export async function simplify(sampler: Sampler, descent: Descent): Promise<Sample> {
  const answer = descent.centre;
  const wasSure = sampler.isSurelyMet(answer);
  const isAsGood = (sample: Sample) =>
    sampler.isAnswer(sample) ||
    (!descent.isDone &&
      (wasSure ? sampler.isSurelyMet(sample) : sampler.isLikelyMet(sample) || !sampler.isLikelyMet(answer)) &&
      !sampler.isWorse(sample, answer, 1.5));

  // If the answer is not surely met, only the short reaches are tried: there is little margin or budget.
  for (const reach of descent.isDone ? REACHES : REACHES.slice(2)) {
    // A near miss is corrected from where it landed, so that the knobs which it reset stay at their start.
    let from = answer;
    for (let attempt = 0; attempt < 2 && !sampler.isOver; attempt++) {
      const wanted: Point = await planSimpler(sampler, descent, answer, from, reach);
      const point = await nearbyAllowedPoint(sampler, wanted);
      if (!point || isSamePoint(point, from.point) || isSamePoint(point, answer.point)) break;
      const sample = await sampler.sampleUntil(
        point,
        (each) =>
          sampler.isAnswer(each) ||
          (each.trials >= sampler.thoroughTrials / 5 && sampler.isWorse(each, answer, 3)),
      );
      if (!sample) break;
      if (isAsGood(sample) && (sampler.isAnswer(sample) || sample.trials >= sampler.thoroughTrials / 5))
        return sample;
      descent.learn(from, sample);
      sampler.report(answer);
      from = sample;
    }
  }
  return answer;
}
