// Measures what a change does to every scenario and target. Only scenarios that read the change are played.
import { uniqueBy } from '../../core/base/lists';
import type { SavedTarget } from '../../core/project/settings';
import { isAllExact } from '../../core/runner/recorders';
import { checkpointsUpTo } from '../../core/stats/checkpoints';
import type { Difference, TargetChange, TargetResult } from '../../core/studies/results';
import type { Case } from '../../core/targets/case';
import { catchUserError } from '../runs/async-helpers';
import type { PairedSample, Side } from '../runs/samples';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { caseKey, stateForScenarios } from './cases';
import { casePairer, casePairKey, preparePair, type CasePair, type PreparedPair } from './impact-cases';
import {
  hasFormulas,
  isExact,
  judgeTarget,
  planTarget,
  unjudgedResult,
  type TargetPlan,
} from './judge-target';
import { targetsOnSides } from './sides';

export interface ImpactRequest extends Record<Side, RunState> {
  /** The scenario that is on the screen, which is played first. */
  first?: string;
  /** Scenarios that are being looked at with other parameters, such as another stage. They are played so too. */
  shown?: Required<Pick<Case, 'scenario' | 'params'>>[];
  /** Also plays each scenario with every segment of its model. */
  everySegment?: boolean;
  /** Also judges the targets that the change does not affect. */
  everyTarget?: boolean;
}

export interface CaseImpact extends Case {
  trials: number;
  plannedTrials: number;
  /** Whether every figure is worked out, so that the trials and the seed make no difference. */
  isExact?: boolean;
  seed?: number;
  differences: Difference[];
  failure?: PreparedPair['failure'];
}

export interface Impact {
  cases: CaseImpact[];
  /** A target `isTouched` if its figure or its band may differ between the two states. */
  targets: (TargetChange & { isTouched: boolean })[];
  /** The number of scenarios that read nothing that differs. */
  untouched: number;
  share: number;
}

const outcomeOf = ({ value, min, max, cellResults }: TargetResult) =>
  JSON.stringify([value, min, max, cellResults?.results.map((row) => [row.value, row.min, row.max])]);

/** Whether a target's band or formula reads something that differs. */
async function readsChange(
  runner: ScenarioRunner,
  states: Record<Side, RunState>,
  targets: Record<Side, SavedTarget>,
): Promise<boolean> {
  if (!hasFormulas(targets.after)) return false;
  const inputsIn = (state: RunState, target: SavedTarget) =>
    catchUserError(() => runner.task('targetInputs', { ...runner.refOf(state), whatIf: state, target }));
  const [before, after] = await Promise.all([
    inputsIn(states.before, targets.before),
    inputsIn(states.after, targets.after),
  ]);
  return JSON.stringify(before) !== JSON.stringify(after);
}

export async function measureImpact(
  runner: ScenarioRunner,
  request: ImpactRequest,
  progress: (impact: Impact) => void = () => {},
): Promise<Impact> {
  const { first, shown = [], everySegment, everyTarget } = request;
  const stateOf = (side: Side) => stateForScenarios(runner.snapshotOf(request[side]), request[side]);
  const states = { before: stateOf('before'), after: stateOf('after') };
  const { after } = states;
  const snapshot = runner.snapshotOf(after);
  const [scenarios, saved] = [snapshot.all('scenarios'), snapshot.all('targets')];
  const outcomes = await Promise.all(
    saved.map((target) => catchUserError(() => planTarget(snapshot, target, after))),
  );
  const plans = outcomes.flatMap((outcome) => ('value' in outcome ? outcome.value : []));
  const broken = outcomes.flatMap((outcome, at) => {
    if ('value' in outcome || !everyTarget) return [];
    const judged = unjudgedResult(saved[at]!, outcome.problems);
    return { before: judged, after: judged, isTouched: false };
  });

  const pairOf = casePairer(runner, states);
  const sides = await targetsOnSides(runner, states);
  const onBoth = ({ target }: TargetPlan) => ({
    before: sides.on('before', target),
    after: sides.on('after', target),
  });
  const pairFor = (plan: TargetPlan, { scenario }: Case) =>
    pairOf(scenario, onBoth(plan).after, onBoth(plan).before.params);
  const segments = everySegment ? snapshot.all('segments') : [];
  const usual = scenarios.flatMap(({ name, model }) => [
    ...shown.filter(({ scenario }) => scenario === name).map(({ params }) => pairOf(name, { params })),
    pairOf(name),
    ...segments
      .filter((other) => other.model === model)
      .map((other) => pairOf(name, { segment: other.name })),
  ]);
  const wanted = plans.flatMap((plan) => plan.measures.map((measure) => pairFor(plan, measure)));
  const rank = ({ after: { scenario } }: CasePair) =>
    scenario === first ? -1 : scenarios.findIndex(({ name }) => name === scenario);
  const pairs = uniqueBy([...usual, ...wanted], casePairKey).sort((a, b) => rank(a) - rank(b));

  const samples = new Map<string, PairedSample>();
  const planned = (sample: PairedSample) => after.trials ?? sample.after.trials;
  const toCaseImpact = ({ which, sample, failure }: PreparedPair, isPlayed = true): CaseImpact => ({
    ...which,
    trials: sample?.trials ?? 0,
    isExact: sample && isAllExact(sample.after.outline.declared),
    plannedTrials: sample && isPlayed ? planned(sample) : 0,
    seed: sample?.after.seed,
    differences: failure ? [] : sample!.differences,
    failure,
  });
  // Reading every scenario's tables takes a while in a large project, and the visible one need not wait for that.
  const visible =
    pairs[0]?.after.scenario === first && pairs[0] && (await preparePair(runner, states, pairs[0], samples));
  if (visible && visible.isTouched && !visible.failure) {
    const report = () => progress({ cases: [toCaseImpact(visible)], targets: [], untouched: 0, share: 0 });
    await visible.sample!.grow(checkpointsUpTo(planned(visible.sample!))[0]!, { onProgress: report });
    report();
  }
  const prepared = await runner.map(pairs, (pair) => preparePair(runner, states, pair, samples));
  const entries = new Map(pairs.map((pair, at) => [casePairKey(pair), prepared[at]!]));
  const entryOf = (plan: TargetPlan, which: Case) => entries.get(casePairKey(pairFor(plan, which)))!;
  const entriesOf = (plan: TargetPlan) => plan.measures.map((measure) => entryOf(plan, measure));
  const isTouched = (plan: TargetPlan) => entriesOf(plan).some((entry) => entry.isTouched);
  const isWatched = await runner.map(
    plans,
    async (plan) =>
      everyTarget || isExact(plan) || isTouched(plan) || readsChange(runner, states, onBoth(plan)),
  );
  const watched = plans.filter((_, at) => isWatched[at]);
  // A case is listed twice if its scenario's usual segment has changed. The first, the usual one, is kept.
  const changed = prepared.filter((entry) => entry.isTouched);
  const touched = uniqueBy(changed, ({ which }) => caseKey(which));
  const needed = [
    ...new Set(
      // The visible scenario is played first, and then the cases that targets need.
      [
        ...touched.filter(({ which, failure }) => !failure && which.scenario === first),
        ...watched.flatMap(entriesOf),
        ...touched.filter(({ failure }) => !failure),
      ].flatMap(({ sample }) => sample ?? []),
    ),
  ];

  async function judgeSide(plan: TargetPlan, side: Side): Promise<TargetResult> {
    const failure = entriesOf(plan).find(
      (entry) => entry.failure && (entry.failure.side === 'after' || side === 'before'),
    )?.failure;
    if (failure) return unjudgedResult(plan.target, failure.problems);
    const outcome = await catchUserError(() =>
      judgeTarget(runner, states[side], { ...plan, target: onBoth(plan)[side] }, (which) =>
        entryOf(plan, which).sample!.played(side),
      ),
    );
    return 'value' in outcome ? outcome.value : unjudgedResult(plan.target, outcome.problems);
  }

  /** A target on cells that the earlier side lacks, such as those of a new column, is shown without an earlier figure. */
  async function judgeBoth(plan: TargetPlan): Promise<Impact['targets'][number]> {
    const [old, now] = [await judgeSide(plan, 'before'), await judgeSide(plan, 'after')];
    const hasMoved = outcomeOf(old) !== outcomeOf(now) && (isExact(plan) || old.problems.length === 0);
    return { before: await sides.withLaterRows(old), after: now, isTouched: isTouched(plan) || hasMoved };
  }

  // These do not change as more trials are played, so they are judged once, and shown before any trial.
  const exact = new Map(
    await runner.map(watched.filter(isExact), async (plan) => [plan, await judgeBoth(plan)] as const),
  );
  let targets: Impact['targets'] = [...exact.values()].filter((target) => everyTarget || target.isTouched);
  async function judgeAll(): Promise<void> {
    const ready = watched.filter((plan) =>
      entriesOf(plan).every(({ sample }) => !sample || sample.trials > 0),
    );
    const judged = await runner.map(ready, async (plan) => exact.get(plan) ?? judgeBoth(plan));
    targets = [...judged.filter((target) => everyTarget || target.isTouched), ...broken];
  }

  const sum = (count: (sample: PairedSample) => number) =>
    needed.reduce((total, sample) => total + count(sample), 0);
  const now = (): Impact => ({
    cases: touched.map((entry) => toCaseImpact(entry, needed.includes(entry.sample!))),
    targets,
    untouched: scenarios.filter(({ name }) => !touched.some(({ which }) => which.scenario === name)).length,
    share: needed.length > 0 ? sum(({ trials }) => trials) / sum(planned) : 1,
  });

  // Every sample reaches one checkpoint before any goes on. None stops early, so the error rate is unchanged.
  for (let round = 0; needed.some((sample) => sample.trials < planned(sample)); round++) {
    for (const sample of needed) {
      await sample.grow(checkpointsUpTo(planned(sample))[round] ?? 0, { onProgress: () => progress(now()) });
      await judgeAll();
      progress(now());
    }
  }
  await judgeAll();
  return now();
}
