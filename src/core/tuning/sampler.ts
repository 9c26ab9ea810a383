// The search measures points only through a Sampler, which picks seeds, keeps the budget and pools repeats.
import { sortedBy } from '../base/lists';
import { FEWEST_ALIKE } from '../stats/means';
import { RandomStream } from '../stats/random';
import { Axis } from './axis';
import { isInside, isSurelyInside, poolEstimates, toEstimate, toReading, type Estimate } from './estimate';
import { lossError, lossOf } from './loss';
import type { Inspection, Point, TuningProblem } from './problem';
import { clamp } from './vectors';

/** What has been measured at one point, with one estimate for each target. */
export interface Sample {
  point: Point;
  trials: number;
  estimates: Estimate[];
}

export class Sampler {
  readonly axes: Axis[];
  /** The point where every knob is at its axis's `home`. */
  readonly home: Point;
  readonly aim: TuningProblem['aim'];
  readonly random = new RandomStream(1, 'tuning');
  readonly fullRun: number;
  /** The budget counts trials here, not full runs. */
  readonly budget: number;
  readonly minTrials: number;
  /** A point is first measured with `quickTrials`, and deciding on it takes at most `thoroughTrials`. */
  readonly quickTrials: number;
  readonly thoroughTrials: number;
  private readonly problem: TuningProblem;
  private readonly samples = new Map<string, Sample | null>();
  private readonly inspections = new Map<string, Inspection>();
  private played = 0;
  private lastSeed = 0;

  constructor(problem: TuningProblem) {
    this.problem = problem;
    this.axes = problem.dimensions.map((dimension) => new Axis(dimension));
    this.home = this.axes.map((axis) => axis.home);
    this.aim = problem.aim;
    this.fullRun = problem.trials;
    this.budget = problem.budget * problem.trials;
    // With fewer trials, a figure that does not vary would get no interval.
    this.minTrials = Math.min(FEWEST_ALIKE, problem.trials);
    this.thoroughTrials = Math.max(
      this.minTrials,
      Math.round(Math.min(2 * problem.trials, this.budget / 14)),
    );
    this.quickTrials = Math.max(this.minTrials, Math.round(this.thoroughTrials / 64));
    this.random.startTrial(0);
  }

  get spent(): number {
    return this.played / this.fullRun;
  }

  get trialsLeft(): number {
    return this.budget - this.played;
  }

  get isOver(): boolean {
    return this.trialsLeft <= 0 || this.problem.isStopped();
  }

  /** Plays the points on one new seed, so that they are paired. The results are not remembered. */
  probe(points: Point[], wanted: number): Promise<(Sample | null)[]> {
    const seed = ++this.lastSeed;
    return Promise.all(points.map((point) => this.play(point, wanted, seed)));
  }

  /** Plays each point until it has `wanted` trials in all. A point that cannot be played gives null. */
  async sample(points: Point[], wanted: number): Promise<(Sample | null)[]> {
    const distinct = [...new Map(points.map((point) => [point.join(), point]))];
    do {
      const lacking = (key: string) => Math.floor(wanted) - (this.samples.get(key)?.trials ?? 0);
      const due = distinct.filter(([key]) => this.samples.get(key) !== null && lacking(key) > 0);
      if (due.length === 0) break;
      const seed = ++this.lastSeed;
      const share = this.trialsLeft / due.length;
      await Promise.all(
        due.map(async ([key, point]) =>
          this.keep(key, await this.play(point, Math.min(lacking(key), share), seed)),
        ),
      );
    } while (!this.isOver);
    return points.map((point) => this.known(point));
  }

  known(point: Point): Sample | null {
    return this.samples.get(point.join()) ?? null;
  }

  /** Plays a point with ever more trials, until `isDecided` says so or it has had `thoroughTrials`. */
  async sampleUntil(point: Point, isDecided: (sample: Sample) => boolean): Promise<Sample | null> {
    for (let trials = this.quickTrials; ; trials *= 4) {
      const [sample = null] = await this.sample([point], Math.min(trials, this.thoroughTrials));
      if (!sample || trials >= this.thoroughTrials || this.isOver || isDecided(sample)) return sample;
    }
  }

  /** Finds the best of some points. Those that are clearly worse drop out before they cost many trials. */
  async race(points: Point[]): Promise<Sample | undefined> {
    let field = points;
    for (let trials = this.quickTrials; ; trials *= 4) {
      const samples = await this.sample(field, Math.min(trials, this.thoroughTrials));
      const ranked = this.ranked(samples.filter((sample) => sample !== null));
      const [best] = ranked;
      if (!best || trials >= this.thoroughTrials || this.isOver) return best;
      const room = trials * 16 > this.thoroughTrials ? 3 : 6;
      field = ranked
        .filter((sample) => !this.isWorse(sample, best, 2.5))
        .slice(0, room)
        .map(({ point }) => point);
    }
  }

  async inspect(points: Point[]): Promise<Inspection[]> {
    const unseen = points.filter((point) => !this.inspections.has(point.join()));
    const found = unseen.length > 0 ? await this.problem.inspect(unseen) : [];
    unseen.forEach((point, at) => this.inspections.set(point.join(), found[at]!));
    return points.map((point) => this.inspections.get(point.join())!);
  }

  async allowed(points: Point[]): Promise<Point[]> {
    const inspections = await this.inspect(points);
    return points.filter((_, at) => inspections[at]!.isAllowed);
  }

  async isAllowed(point: Point): Promise<boolean> {
    return (await this.allowed([point])).length > 0;
  }

  report({ point, estimates }: Sample): void {
    this.problem.onProgress({ point, readings: estimates.map(toReading), spent: this.spent });
  }

  loss({ estimates }: Sample): number {
    return lossOf(estimates, this.aim);
  }

  ranked(samples: Sample[]): Sample[] {
    return sortedBy(samples, (sample) => this.loss(sample));
  }

  lossError({ estimates }: Sample): number {
    return lossError(estimates, this.aim);
  }

  /** Whether `a` is worse than `b` by more than so many standard errors. */
  isWorse(a: Sample, b: Sample, errors: number): boolean {
    return this.loss(a) - this.loss(b) > errors * Math.hypot(this.lossError(a), this.lossError(b)) + 1e-9;
  }

  /** Whether the search can stop here. With the aim `middle` it never can, since a better point may exist. */
  isAnswer(sample: Sample): boolean {
    return this.aim === 'nearest' && this.isSurelyMet(sample);
  }

  /** A few trials that all agree give an interval of no width, which proves nothing. */
  isSurelyMet({ estimates, trials }: Sample): boolean {
    return trials >= this.thoroughTrials / 20 && estimates.every(isSurelyInside);
  }

  isLikelyMet({ estimates }: Sample): boolean {
    return estimates.every((each) => isInside(each, 1, 0));
  }

  isClearlyMissed({ estimates }: Sample): boolean {
    return estimates.some((each) => !isInside(each, 1, -3));
  }

  private async play(point: Point, wanted: number, seed: number): Promise<Sample | null> {
    const trials = clamp(Math.round(wanted), this.minTrials, this.fullRun);
    this.played += trials;
    const readings = await this.problem.measure(point, { trials, seed });
    const estimates = readings?.map((each) => toEstimate(each, trials / this.fullRun));
    return estimates ? { point, trials, estimates } : null;
  }

  private keep(key: string, fresh: Sample | null): void {
    const old = this.samples.get(key);
    if (!old || !fresh) return void this.samples.set(key, fresh);
    const trials = old.trials + fresh.trials;
    const estimates = old.estimates.map((each, at) =>
      poolEstimates(each, fresh.estimates[at]!, fresh.trials / trials),
    );
    this.samples.set(key, { point: old.point, trials, estimates });
  }
}
