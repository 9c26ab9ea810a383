import { interpret } from '../../core/runner/result';
import type { TargetChange } from '../../core/studies/findings';
import { holdsFor } from '../../core/targets/targets';
import { quietly } from '../runs/chunks';
import { formerNames, goalOf, judge } from './goals';
import { outcomeOf, type StudyRunner, type State } from './lab';
import { openRun, PairedSample } from './samples';

const SIDES = ['before', 'after'] as const;

export interface CompareRequest {
  scenario: string;
  before: State;
  after: State;
  trials?: number;
  seed?: number;
}

/** One scenario in two states, on the same seeds: the later state's, unless one is given. */
export async function compare(
  lab: StudyRunner,
  request: CompareRequest,
  progress: (partial: Comparison) => void = () => {},
) {
  const snapshot = lab.snapshotOf(request.after);
  const { name: scenario, ...saved } = snapshot.scenario(request.scenario);
  const seed = request.seed ?? request.after.seed ?? saved.seed;
  const plannedTrials = request.trials ?? request.after.trials ?? saved.trials;
  const names = {
    before: formerNames(lab.snapshotOf(request.before), snapshot, 'scenarios')(scenario),
    after: scenario,
  };
  const runs = SIDES.map((side) => lab.runOf({ ...request[side], seed }, { scenario: names[side] }));
  const sample = new PairedSample(lab, await openRun(lab, runs[0]!), await openRun(lab, runs[1]!));
  const drawing = quietly(
    Promise.all(
      runs.map((run) => lab.task('bands', { ...run, request: { ...run.request, trials: plannedTrials } })),
    ),
  );
  await sample.grow(plannedTrials, {
    onPartial: () => progress(describe(sample, { scenario, seed, plannedTrials })),
  });

  const applying = snapshot
    .all('targets')
    .filter(
      (target) => target.scenario === scenario && SIDES.every((side) => holdsFor(target, sample[side])),
    );
  const targets = await lab.each(applying, (target) =>
    outcomeOf(async () => {
      const [before, after] = await Promise.all(
        SIDES.map((side) =>
          judge(lab, request[side], goalOf(snapshot, target, {}), () => sample.played(side)!),
        ),
      );
      return { before: before!, after: after! };
    }),
  );
  return {
    ...describe(sample, { scenario, seed, plannedTrials }, await drawing),
    targets: targets.flatMap((outcome) => ('value' in outcome ? outcome.value : [])),
  };
}

function describe(
  sample: PairedSample,
  about: { scenario: string; seed: number; plannedTrials: number },
  bands: Parameters<typeof interpret>[2][] = [],
) {
  const [before, after] = SIDES.map((side, at) => {
    const { metrics, series } = interpret(sample[side].outline, sample.paired![side], bands[at] ?? [], []);
    return { segment: sample[side].segment, metrics, series };
  });
  return {
    ...about,
    trials: sample.trials,
    isSame: sample.isSame,
    differences: sample.differences,
    before: before!,
    after: after!,
    targets: [] as TargetChange[],
  };
}

export type Comparison = ReturnType<typeof describe>;
