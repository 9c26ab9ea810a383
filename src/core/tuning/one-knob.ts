// Searches a single knob: a coarse scan first, and then bisection of the gaps that may hold something better.
import { sortedBy } from '../base/lists';
import type { Axis } from './axis';
import { furthestAllowedPoint } from './constraints';
import { aimedBand, distanceOutside, isSurelyInside, type Estimate } from './estimate';
import { NO_ACTIVE_LIMITS, type Point, type Solution } from './problem';
import type { Sample, Sampler } from './sampler';
import { indices } from './vectors';

const SCAN_GAPS = 12;
/** If nothing meets the targets, every gap that is wider than this on the unit scale is split. */
const FINE_GAP = 1 / 40;
/** Equal results further apart than this on the unit scale are a plateau, and not noise on a slope. */
const PLATEAU = 1 / 16;
const MOST_ROUNDS = 150;

type Gap = readonly [number, number];

export class OneKnobSearch {
  private readonly sampler: Sampler;
  private readonly dimension: number;
  private readonly axis: Axis;
  private readonly base: Point;
  /** Every value that was tried, including those that are not allowed or cannot be played. */
  private readonly tried = new Set<number>();
  private readonly closed = new Set<string>();

  /** `base` has the values at which the other knobs are held. */
  constructor(sampler: Sampler, dimension: number, base = sampler.home) {
    this.base = base;
    this.sampler = sampler;
    this.dimension = dimension;
    this.axis = sampler.axes[dimension]!;
  }

  async run(): Promise<Omit<Solution, 'spent'>> {
    const { sampler, axis } = this;
    this.tried.add(this.base[this.dimension]!);
    if (!sampler.isOver) await this.visit(indices(SCAN_GAPS + 1).map((at) => axis.fromUnit(at / SCAN_GAPS)));
    for (let round = 0; round < MOST_ROUNDS && !sampler.isOver; round++) {
      const gaps = await this.nextGaps();
      if (gaps.length === 0 || sampler.isOver) break;
      await this.visit((await Promise.all(gaps.map((gap) => this.split(gap)))).flat());
    }
    await this.compareRivals();
    const best = this.best();
    if (!best) return { point: null, ...NO_ACTIVE_LIMITS };
    if (sampler.isLikelyMet(best)) return { point: (await this.rounded(best)).point, ...NO_ACTIVE_LIMITS };
    const limits = await this.activeLimits(best);
    return { point: (await this.nearestEqual(best)).point, ...limits };
  }

  private pointAt(value: number): Point {
    return this.base.with(this.dimension, value);
  }

  private allowedPoints(values: number[]): Promise<Point[]> {
    return this.sampler.allowed(values.map((value) => this.pointAt(value)));
  }

  private valueOf({ point }: Sample): number {
    return point[this.dimension]!;
  }

  private at(value: number): Sample | null {
    return this.sampler.known(this.pointAt(value));
  }

  private samples(): Sample[] {
    const nearestFirst = sortedBy([...this.tried], (value) => Math.abs(value - this.axis.home));
    return nearestFirst.flatMap((value) => this.at(value) ?? []);
  }

  private gaps(): Gap[] {
    const values = [...this.tried].sort((a, b) => a - b);
    return values.slice(1).map((value, at) => [values[at]!, value]);
  }

  private width([from, to]: Gap): number {
    return Math.abs(this.axis.toUnit(to) - this.axis.toUnit(from));
  }

  private best(): Sample | undefined {
    const samples = this.samples();
    // Each sample's error counts against it, so that a lucky short sample does not beat a long one.
    const cautious = (sample: Sample) => this.sampler.loss(sample) + this.sampler.lossError(sample);
    return samples.find((sample) => this.sampler.isAnswer(sample)) ?? sortedBy(samples, cautious)[0];
  }

  private async visit(values: number[]): Promise<void> {
    const { sampler } = this;
    for (const value of values) this.tried.add(value);
    const points = await this.allowedPoints([...new Set(values)]);
    // A scan gives each point only a few trials. `nextGaps` comes back to those nearest the start.
    if (points.length > 2) await sampler.sample(points, sampler.quickTrials);
    else await Promise.all(points.map((point) => this.decide(point)));
    const best = this.best();
    if (best) sampler.report(best);
  }

  private decide(point: Point): Promise<Sample | null> {
    return this.sampler.sampleUntil(point, (sample) => this.isDecided(sample));
  }

  private isDecided(sample: Sample): boolean {
    const isClearlyOff = (each: Estimate) =>
      each.value === null ||
      (Math.abs(distanceOutside(each.value, aimedBand(each, this.sampler.aim))) > 3 * each.error &&
        this.side(each) !== 0);
    return (
      this.sampler.isAnswer(sample) ||
      sample.trials >= this.sampler.thoroughTrials ||
      sample.estimates.some(isClearlyOff)
    );
  }

  /** Returns -1, 0 or 1 for a figure below, at or above its aim, and 2 for one that was not recorded. */
  private side(estimate: Estimate): number {
    if (estimate.value === null) return 2;
    if (this.sampler.aim === 'nearest' && isSurelyInside(estimate)) return 0;
    return Math.sign(distanceOutside(estimate.value, aimedBand(estimate, this.sampler.aim)));
  }

  private async nextGaps(): Promise<Gap[]> {
    const { sampler, axis } = this;
    for (const sample of this.samples()) {
      const known = this.isDecided(sample) || sampler.isOver ? sample : await this.decide(sample.point);
      if (known && (sampler.isAnswer(known) || sampler.loss(known) === 0 || sampler.aim === 'middle')) break;
    }
    await this.recheckFlukes();
    const distance = (gap: Gap) => Math.min(...gap.map((value) => Math.abs(value - axis.home)));
    const open = sortedBy(
      this.gaps().filter((gap) => this.isOpen(gap)),
      distance,
    );
    const crossing = open.filter((gap) => this.mayHoldAim(gap));
    const found = this.samples().find((sample) => sampler.isAnswer(sample) || sampler.loss(sample) === 0);
    if (found)
      return crossing.filter((gap) => distance(gap) < Math.abs(this.valueOf(found) - axis.home)).slice(0, 1);
    if (crossing.length > 0) return crossing.slice(0, 1);

    // No gap crosses every target at once: look beside the best compromise, and then everywhere.
    const best = sampler.isOver ? undefined : await sampler.race(this.samples().map(({ point }) => point));
    const beside = open.filter((gap) => best && gap.includes(this.valueOf(best)));
    if (beside.length > 0 || (best && sampler.isLikelyMet(best))) return beside;
    return open.filter((gap) => this.width(gap) > FINE_GAP);
  }

  /** At a crossing, a sample with few trials may be a fluke that misleads the bisection, so it gets more. */
  private async recheckFlukes(): Promise<void> {
    const { sampler } = this;
    for (const gap of this.gaps()) {
      if (sampler.isOver || this.width(gap) > FINE_GAP || !this.mayHoldAim(gap)) continue;
      const [lesser, greater] = sortedBy(
        gap.flatMap((value) => this.at(value) ?? []),
        ({ trials }) => trials,
      );
      if (lesser && greater && greater.trials >= 16 * lesser.trials)
        await sampler.sample([lesser.point], 4 * lesser.trials);
    }
  }

  private isOpen(gap: Gap): boolean {
    if (this.closed.has(gap.join()) || this.axis.shift(gap[0], 1) >= gap[1]) return false;
    const [a, b] = [this.at(gap[0]), this.at(gap[1])];
    if (!a || !b || this.width(gap) > FINE_GAP) return true;
    return a.estimates.some((each, at) => {
      const other = b.estimates[at]!;
      if (each.value === null || other.value === null) return each.value !== other.value;
      // With no noise, a band of no width may still be hit exactly.
      if (each.error + other.error === 0 && this.side(each) * this.side(other) === -1) return true;
      return Math.abs(each.value - other.value) > 2 * Math.min(each.error, other.error) + each.scale / 1000;
    });
  }

  private mayHoldAim([from, to]: Gap): boolean {
    const [a, b] = [this.at(from), this.at(to)];
    if (!a || !b) return [a, b].some((end) => end && this.sampler.isAnswer(end));
    return a.estimates.every(
      (each, at) => this.side(each) === 0 || this.side(each) !== this.side(b.estimates[at]!),
    );
  }

  /** The allowed value nearest the middle of a gap, if there is one. */
  private async split(gap: Gap): Promise<number[]> {
    const { axis } = this;
    const [first, last] = [axis.shift(gap[0], 1), axis.shift(gap[1], -1)];
    const within = (share: number) => axis.fromUnit(axis.toUnit(first) + share * this.width([first, last]));
    const outwards = sortedBy(indices(17), (at) => Math.abs(at - 8)).map((at) => within(at / 16));
    for (const values of first <= last ? [outwards.slice(0, 1), outwards] : []) {
      const fresh = [...new Set(values)].filter((value) => !this.tried.has(value));
      const [point] = await this.allowedPoints(fresh);
      if (point) return [point[this.dimension]!];
    }
    this.closed.add(gap.join());
    return [];
  }

  /** A bisection can take a wrong turn within the noise, so the closest rivals get more trials. */
  private async compareRivals(): Promise<void> {
    const { sampler } = this;
    for (let heat = 0; heat < 2 && !sampler.isOver; heat++) {
      const best = this.best();
      if (!best || sampler.isAnswer(best) || sampler.isClearlyMissed(best)) return;
      const rivals = sampler
        .ranked(this.samples())
        .filter((sample) => !sampler.isWorse(sample, best, 3))
        .slice(0, 4);
      if (rivals.length < 2 || sampler.lossError(best) === 0) return;
      const extra = Math.min(sampler.thoroughTrials, sampler.trialsLeft / 4 / rivals.length);
      await sampler.sample(
        rivals.map(({ point }) => point),
        best.trials + extra,
      );
      sampler.report(this.best() ?? best);
    }
  }

  /** The distance to the next tried value towards the start. The answer is known no more closely than that. */
  private gapTowardsStart(value: number): number {
    const [from, to] = this.gaps().find((gap) => gap[Number(value > this.axis.home)] === value) ?? [0, 0];
    return (to - from) * (1 - 1e-9);
  }

  private async rounded(best: Sample): Promise<Sample> {
    const { sampler } = this;
    const wasSure = sampler.isSurelyMet(best);
    const reach = sampler.aim === 'nearest' ? this.gapTowardsStart(this.valueOf(best)) : Infinity;
    const values = this.axis
      .rounderThan(this.valueOf(best))
      .filter((value) => Math.abs(value - this.valueOf(best)) < reach);
    for (const point of await this.allowedPoints(values)) {
      if (sampler.isOver) break;
      const sample = await sampler.sampleUntil(
        point,
        (each) => sampler.isAnswer(each) || sampler.isWorse(each, best, 3),
      );
      if (!sample || !(wasSure ? sampler.isSurelyMet(sample) : sampler.isLikelyMet(sample))) continue;
      if (sampler.isAnswer(sample) || !sampler.isWorse(sample, best, 1.5)) return sample;
    }
    return best;
  }

  private isAsGood(value: number, best: Sample): boolean {
    const sample = this.at(value);
    return sample !== null && !this.sampler.isWorse(sample, best, 2.5);
  }

  /** Finds the last allowed value at each place where a constraint or a rule ends the knob's range. */
  private async lastAllowed(): Promise<number[]> {
    const edges = this.gaps().filter(([from, to]) => !this.at(from) !== !this.at(to));
    const found = await Promise.all(
      edges.map(([from, to]) => {
        const [allowed, barred] = this.at(from) ? [from, to] : [to, from];
        return furthestAllowedPoint(this.sampler, this.pointAt(allowed), this.pointAt(barred));
      }),
    );
    return found.map((point) => point[this.dimension]!);
  }

  /** Among values as good as the best, picks the plateau's end nearest the start, or else a bound close by. */
  private async nearestEqual(best: Sample): Promise<Sample> {
    const { sampler, axis } = this;
    const isFar = (value: number) => this.width([value, this.valueOf(best)]) > PLATEAU;
    const isEqual = async (value: number) => {
      const point = this.pointAt(value);
      if (!sampler.isOver && (await sampler.isAllowed(point)))
        await sampler.sampleUntil(point, (sample) => sampler.isWorse(sample, best, 2.5));
      return this.isAsGood(value, best);
    };
    let edge = this.valueOf(best);
    for (const value of this.samples().map((sample) => this.valueOf(sample))) {
      if (!this.isAsGood(value, best) || !(await isEqual(value))) continue;
      edge = value;
      break;
    }
    if (edge !== axis.home && !isFar(edge)) {
      for (const bound of [axis.low, axis.high, ...(await this.lastAllowed())])
        if (!isFar(bound) && (await isEqual(bound))) return this.at(bound)!;
      return best;
    }
    let worse = axis.home;
    while (!sampler.isOver && this.width([edge, worse]) > FINE_GAP / 8) {
      const middle = axis.snap((edge + worse) / 2);
      if (middle === edge || middle === worse) break;
      if (await isEqual(middle)) edge = middle;
      else worse = middle;
    }
    return this.rounded(this.at(edge) ?? best);
  }

  /** A bound holds the search back if no value on the way to it is worse. If both do, the knob is idle. */
  private async activeSides(best: Sample): Promise<('min' | 'max')[]> {
    const { sampler, axis } = this;
    for (const bound of [axis.low, axis.high])
      if (!sampler.isOver && this.isAsGood(bound, best))
        await sampler.sampleUntil(this.pointAt(bound), (sample) => sampler.isWorse(sample, best, 2.5));
    const sides = (['min', 'max'] as const).filter((side) => {
      const [bound, way] = side === 'min' ? [axis.low, -1] : [axis.high, 1];
      const beyondBest = this.samples().filter((each) => way * (this.valueOf(each) - this.valueOf(best)) > 0);
      return this.isAsGood(bound, best) && !beyondBest.some((each) => sampler.isWorse(each, best, 4));
    });
    return sides.length > 1 ? [] : sides;
  }

  private async activeLimits(best: Sample): Promise<Pick<Solution, 'activeBounds' | 'activeSlacks'>> {
    const { axis, dimension } = this;
    const sides = await this.activeSides(best);
    const barred = this.gaps().flatMap(([from, to]) => {
      if (this.isAsGood(from, best) && !this.at(to)) return axis.shift(from, 1);
      return this.isAsGood(to, best) && !this.at(from) ? axis.shift(to, -1) : [];
    });
    const inspections = await this.sampler.inspect(barred.map((value) => this.pointAt(value)));
    const broken = inspections.flatMap(({ slacks, isAllowed }) =>
      isAllowed ? [] : indices(slacks.length).filter((at) => slacks[at]! <= 0),
    );
    return { activeBounds: sides.map((side) => ({ dimension, side })), activeSlacks: [...new Set(broken)] };
  }
}
