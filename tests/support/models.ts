// Plays a model with no project around it.
import { TrialRunner } from '../../src/core/runner/trial-runner';
import { toMeasurements } from '../../src/core/runner/result';

export const byName = (items) => Object.fromEntries(items.map((item) => [item.name, item]));

export const defaultsOf = ({ fields }) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default]));

export function measureModel(model, input, trials = 1, seed = 1) {
  const player = new TrialRunner(model, input, seed);
  const summary = player.play({ first: 0, count: trials });
  const result = toMeasurements({ declared: player.declared }, summary, player.bands(trials), []);
  const metrics = byName(result.metrics);
  return {
    ...result,
    player,
    metrics,
    series: byName(result.series),
    mean: (name) => metrics[name].mean.value,
  };
}
