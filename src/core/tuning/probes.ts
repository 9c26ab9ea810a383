// Probes are the points around the centre that a round plays in order to learn the slopes.
import { sortedBy } from '../base/lists';
import { fromUnits } from './axis';
import type { Point } from './problem';
import type { Sample, Sampler } from './sampler';
import { contrastSamples, type Contrast } from './slopes';
import { clamp, indices } from './vectors';

/** The sign in a Hadamard matrix of Sylvester's kind. */
function hadamard(row: number, column: number): number {
  let sign = 1;
  for (let bits = row & column; bits > 0; bits &= bits - 1) sign = -sign;
  return sign;
}

/** Orthogonal directions tell the knobs apart with about as many pairs as there are knobs. */
function mirroredPairs({ axes, random }: Sampler, centre: Point, radius: number, most: number): Point[][] {
  const size = 2 ** Math.ceil(Math.log2(Math.max(axes.length, 4)));
  const shuffled = () => sortedBy(indices(size), () => random.next());
  const columns = shuffled();
  const flips = axes.map(() => (random.chance(0.5) ? 1 : -1));
  return shuffled()
    .slice(0, most)
    .map((row) => {
      const ends = axes.map((axis, knob) => {
        const value = centre[knob]!;
        // Uneven lengths keep the probes from landing on the same stairs of a staircase.
        const reach = radius * (0.75 + random.next() / 2);
        const down = Math.min(axis.fromUnit(clamp(axis.toUnit(value) - reach, 0, 1)), axis.shift(value, -1));
        const up = Math.max(axis.fromUnit(clamp(axis.toUnit(value) + reach, 0, 1)), axis.shift(value, 1));
        return hadamard(row, columns[knob]!) === flips[knob] ? [down, up] : [up, down];
      });
      return [0, 1].map((end) => ends.map((pair) => pair[end]!));
    });
}

/** Spends about `trials` on mirrored pairs. If only one end can be played, the centre replaces the other. */
export async function probeAround(sampler: Sampler, centre: Sample, radius: number, trials: number) {
  const affordable = Math.max(
    1,
    Math.floor(Math.max(trials, sampler.trialsLeft / 4) / sampler.minTrials / 2),
  );
  const pairs = mirroredPairs(sampler, centre.point, radius, affordable);
  const played = await Promise.all(pairs.map((pair) => sampler.probe(pair, trials / pairs.length / 2)));
  const contrasts: Contrast[] = played.flatMap(([a, b]) =>
    a || b ? [contrastSamples(sampler.axes, a ?? centre, b ?? centre)] : [],
  );
  return { contrasts, samples: played.flat().filter((sample) => sample !== null) };
}

/** Picks random points within the bounds. Half are corners, where a figure stuck at 0 or 100% may move. */
export function scatter({ axes, random }: Sampler, count: number): Point[] {
  return indices(count).map((at) =>
    fromUnits(
      axes,
      axes.map(() => (at % 2 === 0 ? random.next() : random.below(2))),
    ),
  );
}
