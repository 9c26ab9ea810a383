// Checks a tuning's knobs before any time is spent on the search.
import { problem, refuse, type Problem } from '../../core/base/problems';
import type { NewValue } from '../../core/project/settings';
import { valuesOf, type KnobSpec } from '../../core/project/study';
import { withValues } from '../../core/scenarios/request';
import { linesAt, type Knob } from '../../core/studies/knobs';
import { catchUserError } from '../runs/async-helpers';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { casesOf, isExact, judgeAt, type TargetPlan } from './judge-target';

/** Refuses a knob that a lock holds, and warns of one that no target rests on. */
export async function checkKnobs(
  runner: ScenarioRunner,
  state: RunState,
  plans: TargetPlan[],
  knobs: Knob[],
): Promise<Problem[]> {
  const keysWith = (values: NewValue[]) =>
    catchUserError(async () => {
      const tried = withValues(state, values);
      const prepared = await Promise.all(casesOf(plans).map((which) => runner.prepare(tried, which)));
      const exact = await judgeAt(runner, state, plans.filter(isExact), values, () => 0);
      return [prepared.map(({ inputKey }) => inputKey), exact];
    });
  const usual = JSON.stringify(await keysWith([]));
  const found = await runner.map(knobs, async (knob) => {
    const ends = await Promise.all(
      [knob.min, knob.max].map((bound) => keysWith(valuesOf(linesAt([knob], [bound]), 'after'))),
    );
    const lock = ends
      .flatMap((end) => ('problems' in end ? end.problems : []))
      .find(({ code }) => code.endsWith('Locked'));
    if (lock) refuse(lock.code, lock.details, lock);
    const isUnread = knob.min < knob.max && ends.every((end) => JSON.stringify(end) === usual);
    return isUnread ? problem('knobUnread', {}, { place: knob.address, cell: knob.parts[0]!.cell }) : [];
  });
  return found.flat();
}

export function checkBounded(knobs: readonly KnobSpec[]): void {
  if (knobs.length === 0) refuse('noKnobs');
  for (const { address, min, max } of knobs)
    if (min === undefined || max === undefined) refuse('knobUnbounded', {}, { place: address });
}
