// Finds values for some knobs that put noisy readings inside their bands.
import { isInside } from './estimate';
import { searchManyKnobs } from './many-knobs';
import { OneKnobSearch } from './one-knob';
import type { Solution, TuningProblem } from './problem';
import { Sampler } from './sampler';
import { indices } from './vectors';

export async function search(problem: TuningProblem): Promise<Solution> {
  const sampler = new Sampler(problem);
  return { ...(await solve(sampler)), spent: sampler.spent };
}

async function solve(sampler: Sampler): Promise<Omit<Solution, 'spent'>> {
  const { axes } = sampler;
  const nothingBinds = { activeBounds: [], activeSlacks: [] };
  if (axes.some((axis) => axis.isEmpty)) return { point: null, ...nothingBinds };

  const home = axes.map((axis) => axis.home);
  const isAllowed = await sampler.isAllowed(home);
  const start = isAllowed
    ? await sampler.sampleUntil(
        home,
        (sample) =>
          sampler.aim === 'middle' || sampler.isSurelyMet(sample) || sampler.isClearlyMissed(sample),
      )
    : null;
  if (start) sampler.report(start);
  // The current values are kept on a thinner margin than new ones need, since no change is the best answer.
  const canStay = sampler.aim === 'nearest' && start?.estimates.every((each) => isInside(each, 1.25, 1));
  const movable = indices(axes.length).filter((at) => !axes[at]!.isFixed);
  if (canStay || axes.length === 0) return { point: start && home, ...nothingBinds };
  return movable.length > 1 ? searchManyKnobs(sampler) : new OneKnobSearch(sampler, movable[0] ?? 0).run();
}
