// Searches several knobs in rounds: probe around the centre, fit slopes, and step within a trust region.
import { unitDistance, isSamePoint } from './axis';
import { bisectCliff } from './bisection';
import { furthestAllowedPoint, nearbyAllowedPoint } from './constraints';
import { isSurelyInside, poolEstimates } from './estimate';
import { probeAround, scatter } from './probes';
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';
import { contrastSamples, fitResponses, predict, type Contrast, type Response } from './slopes';
import { LocalProblem } from './step';
import { clamp, dot, indices, sum } from './vectors';

/** These are shares of the budget: for the first round, for the largest, and for simplifying the answer. */
const FIRST_ROUND = 0.02;
const DEAREST_ROUND = 0.1;
const RESERVE = 0.2;
/** This share of a round measures its new centre, since curvature would bias the mean of the probes. */
const CENTRE_SHARE = 0.25;
/** Older measurements count for less in fitting the slopes: each round multiplies their weight by this. */
const FORGETTING = 0.6;
const MOST_ROUNDS = 60;
/** After this many rounds with no gain, the search tries points far away. */
const PATIENCE = 4;
const LEAST_RADIUS = 0.002;

export class Descent {
  centre: Sample;
  responses: Response[];
  private readonly sampler: Sampler;
  private contrasts: Contrast[] = [];
  /** How far a probe moves each knob, and how far a step may move all together, on the unit scale. */
  private radius = 0.1;
  private trust: number;
  private lastStride = 0;

  constructor(sampler: Sampler, start: Sample) {
    this.sampler = sampler;
    this.centre = start;
    this.trust = 0.12 * Math.sqrt(sampler.axes.length) + 0.1;
    this.responses = fitResponses(sampler.axes, [], start, 1);
  }

  get isDone(): boolean {
    return this.sampler.isAnswer(this.centre);
  }

  async run(): Promise<void> {
    const { sampler } = this;
    let share = FIRST_ROUND;
    let [record, idleRounds, scatterings] = [this.centre, 0, 0];
    for (let round = 0; round < MOST_ROUNDS && !sampler.isOver && !this.isDone; round++) {
      const trials = Math.min(share * sampler.budget, sampler.trialsLeft - RESERVE * sampler.budget);
      if (trials < (FIRST_ROUND / 2) * sampler.budget) break;
      await this.playRound(trials);

      const loss = sampler.loss(this.centre);
      const isFar = loss > 8 * sampler.lossError(this.centre);
      const hasGained = sampler.isWorse(record, this.centre, 1) && loss < 0.99 * sampler.loss(record);
      [record, idleRounds] = hasGained ? [this.centre, 0] : [record, idleRounds + 1];
      share = Math.min(DEAREST_ROUND, share * (isFar ? 1.1 : 1.35));
      if (idleRounds >= PATIENCE && (isFar || loss === 0)) {
        if (sampler.isOver || sampler.isLikelyMet(this.centre) || scatterings++ >= 2) break;
        if (!(await this.jump(await this.scattered(trials), trials / 4))) break;
        [record, idleRounds] = [this.centre, 0];
      }
    }
  }

  /**
   * Takes the last steps with the slopes already known. By now, trials are better spent on measuring the current point.
   */
  async settle(trials: number, steps: number): Promise<void> {
    const { sampler } = this;
    for (let step = 0; step < steps && !sampler.isOver && !this.isDone; step++) {
      if (!(await this.advance(trials))) await this.remeasure(trials);
      sampler.report(this.centre);
    }
  }

  /** Adds a measured move to the fit, so that the next plan does not repeat its mistake. */
  learn(from: Sample, to: Sample): void {
    const { axes } = this.sampler;
    const secant = contrastSamples(axes, from, to);
    // A long move may weigh as much as the probes do in its direction, and no more.
    const probed =
      sum(this.contrasts.map(({ move, trials, relevance }) => trials * relevance * dot(move, move))) /
      axes.length;
    const length = dot(secant.move, secant.move);
    if (length > 0) this.contrasts.push({ ...secant, trials: Math.min(secant.trials, probed / length / 2) });
    this.refit();
  }

  private refit(): void {
    const { axes } = this.sampler;
    const reach = 2 * this.radius * Math.sqrt(axes.length);
    this.responses = fitResponses(axes, this.contrasts, this.centre, reach);
  }

  private async playRound(trials: number): Promise<void> {
    const { sampler } = this;
    const centreTrials = Math.max(sampler.minTrials, Math.min(CENTRE_SHARE * trials, sampler.thoroughTrials));
    const before = sampler.loss(this.centre);
    const probes = await probeAround(sampler, this.centre, this.radius, (1 - CENTRE_SHARE) * trials);
    const older = this.contrasts.map((each) => ({ ...each, relevance: each.relevance * FORGETTING }));
    this.contrasts = [...older.slice(-6 * Math.max(8, probes.contrasts.length)), ...probes.contrasts];
    this.refit();
    if (!sampler.isOver && !(await this.advance(centreTrials))) await this.remeasure(centreTrials);
    if (!this.isDone) await this.jump(probes.samples, centreTrials);
    if (sampler.aim === 'nearest' && !this.isDone && sampler.loss(this.centre) === 0)
      await this.remeasure(sampler.thoroughTrials / 2);
    this.adaptRadius(probes.contrasts);
    if (!this.isDone && sampler.loss(this.centre) > 0.7 * before)
      await this.crossCliff(probes.samples, centreTrials);
    sampler.report(this.centre);
  }

  private async remeasure(trials: number): Promise<void> {
    const { sampler, centre } = this;
    if (sampler.isOver) return;
    const had = sampler.known(centre.point)?.trials ?? 0;
    const [sample] = await sampler.sample([centre.point], had + trials);
    if (sample) this.centre = sample;
  }

  /** Tries a step from the centre. Returns false if the linear model has no move to offer. */
  private async advance(trials: number): Promise<boolean> {
    const { sampler } = this;
    for (let attempt = 0; attempt < 3 && !sampler.isOver; attempt++) {
      const from = this.centre;
      const point = await this.plan();
      if (isSamePoint(point, from.point)) return attempt > 0;
      const stride = unitDistance(sampler.axes, point, from.point);
      const expected = predict(sampler.axes, this.responses, from, point);
      const [sample] = await sampler.sample([point], trials);
      const isTaken = sample && !sampler.isWorse(sample, from, 1.5);
      if (isTaken) {
        this.centre = combine(expected, sample);
        this.lastStride = stride;
        const [gain, promise] = [sample, expected].map((each) => sampler.loss(from) - sampler.loss(each));
        if (gain! > promise! / 2) this.trust = Math.max(this.trust, 1.6 * stride);
        else if (gain! < promise! / 4 && sampler.isWorse(sample, expected, 1)) this.trust = 0.7 * stride;
      } else this.trust = stride / 2;
      if (sample) this.learn(from, sample);
      if (isTaken) break;
    }
    this.trust = Math.max(this.trust, this.radius / 2);
    return true;
  }

  private async plan(): Promise<Point> {
    const { sampler, centre } = this;
    const local = await LocalProblem.around(sampler, centre, this.responses);
    const held = new Map<number, number>();
    let fallback = centre.point;
    for (let attempt = 0; attempt < 3; attempt++) {
      const wanted = local.step(this.trust, held);
      const repaired = await nearbyAllowedPoint(sampler, wanted);
      if (repaired) return repaired;
      // No slack led to an allowed point, so blocked knobs are held where they stopped and the rest make up.
      fallback = await furthestAllowedPoint(sampler, centre.point, wanted);
      fallback.forEach((value, knob) => value !== wanted[knob] && held.set(knob, local.moveTo(knob, value)));
    }
    return fallback;
  }

  /** Moves the centre to a probe that is clearly better, which is how the search gets off a plateau. */
  private async jump(samples: Sample[], trials: number): Promise<boolean> {
    const { sampler } = this;
    const better = sampler.ranked(samples).filter((sample) => sampler.isWorse(this.centre, sample, 3));
    for (const candidate of better.slice(0, 3)) {
      const point =
        (await nearbyAllowedPoint(sampler, candidate.point)) ??
        (await furthestAllowedPoint(sampler, this.centre.point, candidate.point));
      if (sampler.isOver) break;
      const [sample] = await sampler.sample([point], Math.max(trials, sampler.minTrials));
      if (!sample || !sampler.isWorse(this.centre, sample, 2)) continue;
      this.centre = sample;
      this.refit();
      return true;
    }
    return false;
  }

  private async crossCliff(probes: Sample[], trials: number): Promise<void> {
    const { sampler } = this;
    const found = await bisectCliff(sampler, this.centre, probes, trials / 4);
    if (!found || !(await this.jump([found.sample], trials))) return;
    // Contrasts that are longer than the cliff is wide understate its slope, so they are dropped.
    const radius = Math.max(LEAST_RADIUS, found.width / Math.sqrt(sampler.axes.length) / 2);
    if (radius > this.radius / 3) return;
    this.contrasts = [];
    [this.radius, this.trust, this.lastStride] = [radius, 4 * found.width, 0];
  }

  private async scattered(trials: number): Promise<Sample[]> {
    const { sampler } = this;
    const count = clamp(Math.floor(trials / sampler.minTrials), 1, 64);
    return (await sampler.probe(scatter(sampler, count), trials / count)).filter((sample) => sample !== null);
  }

  /** Makes the probes just wide enough for the missed targets to respond above the noise. */
  private adaptRadius(contrasts: Contrast[]): void {
    const { estimates } = this.centre;
    const missed = indices(estimates.length).filter((at) => !isSurelyInside(estimates[at]!));
    const ratios = (missed.length > 0 ? missed : indices(estimates.length)).map((target) => {
      const effects = contrasts.flatMap((each) => each.effects[target] ?? []);
      const signal = sum(effects.map(({ size }) => size ** 2));
      return signal === 0 ? 0 : Math.sqrt(signal / sum(effects.map(({ variance }) => variance)));
    });
    const typical = ratios.toSorted((a, b) => a - b)[Math.floor((ratios.length - 1) / 2)] ?? 0;
    const floor = Math.max(LEAST_RADIUS, this.lastStride / Math.sqrt(this.sampler.axes.length) / 2);
    if (contrasts.length === 0) this.radius /= 2;
    else if (typical < 1.5) this.radius = Math.min(2 * this.radius, 0.7);
    else if (typical < 2.5 && this.radius < 0.1) this.radius *= 1.3;
    else if (typical > 5) this.radius = Math.min(this.radius, Math.max(0.7 * this.radius, floor));
    this.trust = Math.max(this.trust, typical < 1.5 ? this.radius : 0);
  }
}

/** Pools a measurement with its prediction if the two agree, so that a short step keeps the earlier trials. */
function combine(expected: Sample, measured: Sample): Sample {
  const estimates = measured.estimates.map((each, at) => {
    const prior = expected.estimates[at]!;
    if (each.value === null || prior.value === null || each.error === 0 || prior.error === 0) return each;
    if (Math.abs(each.value - prior.value) > 2.5 * Math.hypot(each.error, prior.error)) return each;
    const share = prior.error ** 2 / (prior.error ** 2 + each.error ** 2);
    const { value, error } = poolEstimates(prior, each, share);
    return { ...each, value, error };
  });
  return { ...measured, estimates };
}
