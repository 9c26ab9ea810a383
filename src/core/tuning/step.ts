// Works out the linear model's next step, by damped least squares within the bounds and the slacks.
import { sortedBy } from '../base/lists';
import { toUnits, type Axis } from './axis';
import { boundRows, slackRows, type SlackRow } from './constraints';
import { middleOf, safeBand, type Band } from './estimate';
import { solveRows, type Row } from './least-squares';
import { CENTRING_WEIGHT } from './loss';
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';
import type { Response } from './slopes';
import { dot, indices, norm, sum, type Vector } from './vectors';

/** Fixes the moves of some knobs, on the unit scale, by the knob's index. */
type Pins = ReadonlyMap<number, number>;

const LEAST_DAMPING = 1e-5;

/** The problem linearised around one sample. Moves are on the unit scale, from that sample's point. */
export class LocalProblem {
  readonly units: number[];
  readonly bounds: Row[];
  readonly slacks: SlackRow[];
  /** The damping of each knob, which is greater where its slopes are less certain. */
  readonly doubt: number[];
  private readonly axes: Axis[];
  private readonly centre: Sample;
  private readonly responses: Response[];
  private readonly isCentring: boolean;
  /** The targets' rows are divided by this, so that the longest has a length of 1. */
  private readonly steepest: number;

  static async around(sampler: Sampler, centre: Sample, responses: Response[]): Promise<LocalProblem> {
    return new LocalProblem(sampler, centre, responses, await slackRows(sampler, centre.point));
  }

  private constructor(sampler: Sampler, centre: Sample, responses: Response[], slacks: SlackRow[]) {
    this.axes = sampler.axes;
    this.centre = centre;
    this.responses = responses;
    this.isCentring = sampler.aim === 'middle';
    this.units = toUnits(sampler.axes, centre.point);
    this.bounds = boundRows(sampler, centre.point);
    this.slacks = slacks;
    const scales = centre.estimates.map(({ scale }) => scale);
    this.steepest = Math.max(...responses.map(({ slopes }, at) => norm(slopes) / scales[at]!)) || 1;
    const weight = this.isCentring ? CENTRING_WEIGHT : 0.5;
    this.doubt = this.units.map(
      (_, knob) =>
        LEAST_DAMPING +
        weight *
          sum(responses.map(({ variances }, at) => variances[knob]! / (scales[at]! * this.steepest) ** 2)),
    );
  }

  /** Makes a least-squares row for each target that has a figure and a band. */
  targetRows(bands: (Band | null)[], weight = 1): Row[] {
    return this.centre.estimates.flatMap(({ value, scale }, at) => {
      const band = bands[at];
      if (value === null || !band) return [];
      const unit = scale * this.steepest;
      const slopes = this.responses[at]!.slopes.map((slope) => slope / unit);
      return [{ slopes, low: (band.low - value) / unit, high: (band.high - value) / unit, weight }];
    });
  }

  solve(targets: Row[], damping: Vector, pins: Pins, anchor: Vector = damping.map(() => 0)): number[] {
    const free = indices(damping.length).filter((knob) => !pins.has(knob));
    const pinned = damping.map((_, knob) => pins.get(knob) ?? 0);
    const ofFree = (values: Vector) => free.map((knob) => values[knob]!);
    const rows = [...targets, ...this.slacks, ...free.map((knob) => this.bounds[knob]!)].map((row) => {
      const used = dot(row.slopes, pinned);
      return { slopes: ofFree(row.slopes), low: row.low - used, high: row.high - used, weight: row.weight };
    });
    const solved = solveRows(rows, ofFree(damping), ofFree(anchor));
    free.forEach((knob, at) => (pinned[knob] = solved[at]!));
    return pinned;
  }

  /** Returns the best point within the distance `trust`. Snapping to the grid may take it a little further. */
  step(trust: number, held: Pins): Point {
    const targets = this.aimRows(held);
    let damping = this.doubt;
    let move = this.solve(targets, damping, held);
    for (let extra = 1e-4; norm(move) > trust && extra < 1e4; extra *= 2) {
      damping = this.doubt.map((own) => own + extra);
      move = this.solve(targets, damping, held);
    }
    // Coarse knobs go to their grids one by one, so that the others can make up for it.
    const pins = new Map(held);
    const steps = this.axes.map((axis, knob) => axis.unitStep(this.centre.point[knob]!));
    for (const knob of sortedBy(indices(steps.length), (at) => -steps[at]!)) {
      if (steps[knob]! < 0.01) break;
      pins.set(knob, this.moveTo(knob, this.pointAfter(move)[knob]!));
      move = this.solve(targets, damping, pins);
    }
    return this.pointAfter(move);
  }

  aimRows(held: Pins): Row[] {
    const { estimates } = this.centre;
    const safe = this.targetRows(estimates.map(safeBand));
    if (!this.isCentring) return safe;
    const middles = estimates
      .map(middleOf)
      .map((middle) => (middle === null ? null : { low: middle, high: middle }));
    let centring = this.targetRows(middles, CENTRING_WEIGHT);
    // Lawson's reweighting makes least squares approach the point whose worst distance is smallest.
    for (let pass = 0; pass < 4; pass++) {
      const move = this.solve([...safe, ...centring], this.doubt, held);
      const pulls = centring.map(
        (row) => row.weight * (Math.abs(dot(row.slopes, move) - row.low) + 0.1 / this.steepest),
      );
      const mean = sum(pulls) / pulls.length;
      centring = centring.map((row, at) => ({ ...row, weight: (CENTRING_WEIGHT * pulls[at]!) / mean }));
    }
    return [...safe, ...centring];
  }

  moveTo(knob: number, value: number): number {
    return this.axes[knob]!.toUnit(value) - this.units[knob]!;
  }

  pointAfter(move: Vector): Point {
    return this.axes.map((axis, knob) => axis.fromUnit(this.units[knob]! + move[knob]!));
  }
}
