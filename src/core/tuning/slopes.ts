// The local linear model: a ridge regression of differences in the readings on differences in the knobs.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { toUnits, type Axis } from './axis';
import { normalMatrix } from './least-squares';
import type { Point } from './problem';
import type { Sample } from './sampler';
import { midpoint, dot, indices, minus, norm, sum, type Vector } from './vectors';

/** The difference between two samples. Mirrored points cancel curvature, and a shared seed cancels noise. */
export interface Contrast {
  midpoint: Vector;
  move: Vector;
  /** The change in each target's figure, or null if either sample has no figure for it. */
  effects: ({ size: number; variance: number } | null)[];
  trials: number;
  /** The contrast's weight in the fit. It starts at 1, and falls with every round. */
  relevance: number;
}

/** How one target's figure responds to each knob, with the knobs on their scales from 0 to 1. */
export interface Response {
  slopes: number[];
  variances: number[];
}

export function contrastSamples(axes: Axis[], a: Sample, b: Sample): Contrast {
  const [from, to] = [toUnits(axes, a.point), toUnits(axes, b.point)];
  return {
    midpoint: midpoint(from, to),
    move: minus(to, from),
    effects: a.estimates.map(({ value, error }, at) => {
      const other = b.estimates[at]!;
      if (value === null || other.value === null) return null;
      return { size: other.value - value, variance: error ** 2 + other.error ** 2 };
    }),
    trials: Math.min(a.trials, b.trials),
    relevance: 1,
  };
}

/** Fits the slopes around `centre`. A contrast that is `reach` away from it has a quarter of the weight. */
export function fitResponses(axes: Axis[], contrasts: Contrast[], centre: Sample, reach: number): Response[] {
  const units = toUnits(axes, centre.point);
  const local = contrasts.map((each) => ({
    ...each,
    relevance: each.relevance / (1 + (norm(minus(each.midpoint, units)) / reach) ** 2) ** 2,
  }));
  return withoutIdleKnobs(centre.estimates.map((_, target) => fitResponse(local, target, axes.length)));
}

function fitResponse(contrasts: Contrast[], target: number, knobs: number): Response {
  const relevances = contrasts.map(({ effects, relevance }) => (effects[target] ? relevance : 0));
  // This is the effective number of contrasts, given their unequal weights.
  const count = sum(relevances) ** 2 / dot(relevances, relevances);
  const perRelevance = count / sum(relevances);
  const rows = contrasts.flatMap(({ move, effects, trials, relevance }) => {
    const effect = effects[target];
    return effect ? [{ slopes: move, weight: trials * relevance * perRelevance, ...effect }] : [];
  });
  const total = (term: (row: (typeof rows)[number]) => number) =>
    sum(rows.map((row) => row.weight * term(row)));
  const zeros = indices(knobs).map(() => 0);
  const [signal, spread] = [total((row) => row.size ** 2), total((row) => dot(row.slopes, row.slopes))];
  if (signal === 0 || spread === 0) return { slopes: zeros, variances: zeros };

  const moments = Matrix.columnVector(zeros.map((_, at) => total((row) => row.size * row.slopes[at]!)));
  const gram = normalMatrix(rows, zeros);

  const solve = (noise: number) => {
    // The ridge is the ratio of noise to the typical slope, which is itself read off the data.
    const typical = Math.max(signal - noise * count, signal / 4) / spread;
    const ridge = Math.max(noise / typical, 1e-9 * spread);
    const inverse = new CholeskyDecomposition(Matrix.eye(knobs).mul(ridge).add(gram)).solve(
      Matrix.eye(knobs),
    );
    const diagonal = inverse.diag();
    return {
      slopes: inverse.mmul(moments).to1DArray(),
      variances: diagonal.map((cell) => noise * cell),
      fitted: knobs - ridge * sum(diagonal),
    };
  };
  // The stated errors ignore pairing and the fit's own error, so the residuals are used to correct them.
  const variance = total((row) => row.variance);
  const stated = Math.min(signal, variance) / count;
  const first = solve(stated / 4);
  const residual = total((row) => (row.size - dot(row.slopes, first.slopes)) ** 2);
  return solve((residual + stated) / (Math.max(0, count - first.fitted) + 1));
}

/** Zeroes the slopes of a knob that no target measurably responds to, so that noise does not move it. */
function withoutIdleKnobs(responses: Response[]): Response[] {
  const isIdle = (knob: number) => {
    const scores = responses.flatMap(({ slopes, variances }) =>
      slopes[knob] === 0 ? [] : [slopes[knob]! ** 2 / variances[knob]!],
    );
    return sum(scores) <= scores.length + Math.sqrt(2 * scores.length);
  };
  const idle = (responses[0]?.slopes ?? []).map((_, knob) => isIdle(knob));
  return responses.map(({ slopes, variances }) => ({
    slopes: slopes.map((slope, knob) => (idle[knob] ? 0 : slope)),
    variances,
  }));
}

/** Predicts a point from the slopes. The error grows with distance, since the real response is not linear. */
export function predict(axes: Axis[], responses: Response[], from: Sample, point: Point): Sample {
  const move = minus(toUnits(axes, point), toUnits(axes, from.point));
  const estimates = from.estimates.map((each, target) => {
    if (each.value === null) return each;
    const { slopes, variances } = responses[target]!;
    const doubt = sum(move.map((d, at) => d * d * (variances[at]! + slopes[at]! ** 2 / 4)));
    return { ...each, value: each.value + dot(slopes, move), error: Math.sqrt(each.error ** 2 + doubt) };
  });
  return { point, trials: 0, estimates };
}
