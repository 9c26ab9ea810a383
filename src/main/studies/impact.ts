// What going from one state to another does to every scenario and target. Only those that read a change are played.
import { looksUpTo } from '../../core/stats/looks';
import type { Difference, TargetResult, TargetChange } from '../../core/studies/findings';
import type { Case } from '../../core/targets/case';
import { forScenarios, goalOf, hasFormulas, judge, keyOf, unjudged, type Goal } from './goals';
import { keyOfPair, openEntry, pairing, SIDES, type CasePair, type Entry, type Side } from './impact-cases';
import { outcomeOf, type StudyRunner, type State } from './lab';
import type { PairedSample } from './samples';

export interface ImpactRequest extends Record<Side, State> {
  /** The scenario that is on the screen. */
  first?: string;
  /** Plays each scenario as every kind of player too. */
  everySegment?: boolean;
  /** Judges the targets that nothing reaches too. */
  everyTarget?: boolean;
}

export interface CaseImpact extends Case {
  trials: number;
  plannedTrials: number;
  seed?: number;
  differences: Difference[];
  failure?: Entry['failure'];
}

export interface Impact {
  cases: CaseImpact[];
  /** `isTouched` where its figure or its band may differ between the sides. */
  targets: (TargetChange & { isTouched: boolean })[];
  /** Scenarios that read nothing that differs. */
  untouched: number;
  share: number;
}

/** Whether a target's band or formula reads something that differs. */
async function readsChange(
  lab: StudyRunner,
  states: Record<Side, State>,
  { target }: Goal,
): Promise<boolean> {
  if (!hasFormulas(target)) return false;
  const [before, after] = await Promise.all(
    SIDES.map((side) =>
      outcomeOf(() => lab.task('targetInputs', { ...lab.refOf(states[side]), whatIf: states[side], target })),
    ),
  );
  return JSON.stringify(before) !== JSON.stringify(after);
}

export async function measureImpact(
  lab: StudyRunner,
  request: ImpactRequest,
  progress: (impact: Impact) => void = () => {},
): Promise<Impact> {
  const { first, everySegment, everyTarget } = request;
  const [before, after] = SIDES.map((side) => {
    const own = lab.snapshotOf(request[side]);
    return forScenarios(
      own,
      request[side],
      own.all('scenarios').map(({ name }) => name),
    );
  }) as [State, State];
  const states = { before, after };
  const snapshot = lab.snapshotOf(after);
  const [scenarios, saved] = [snapshot.all('scenarios'), snapshot.all('targets')];
  const outcomes = await Promise.all(saved.map((target) => outcomeOf(() => goalOf(snapshot, target, after))));
  const goals = outcomes.flatMap((outcome) => ('value' in outcome ? outcome.value : []));
  const broken = outcomes.flatMap((outcome, at) => {
    if ('value' in outcome || !everyTarget) return [];
    const judged = unjudged(saved[at]!, outcome.problems);
    return { before: judged, after: judged, isTouched: false };
  });

  const pairOf = pairing(lab, states);
  const usual = scenarios.flatMap(({ name, model }) => [
    pairOf(name),
    ...snapshot
      .all('segments')
      .flatMap((segment) =>
        everySegment && segment.model === model ? pairOf(name, { segment: segment.name }) : [],
      ),
  ]);
  const wanted = goals.flatMap(({ target, measures }) =>
    measures.map(({ scenario }) => pairOf(scenario, target)),
  );
  const rank = ({ after: { scenario } }: CasePair) =>
    scenario === first ? -1 : scenarios.findIndex(({ name }) => name === scenario);
  const pairs = [...new Map([...usual, ...wanted].map((pair) => [keyOfPair(pair), pair])).values()].sort(
    (a, b) => rank(a) - rank(b),
  );

  const samples = new Map<string, PairedSample>();
  const planned = (sample: PairedSample) => after.trials ?? sample.after.trials;
  const caseOf = ({ which, sample, failure }: Entry, isPlayed = true): CaseImpact => ({
    ...which,
    trials: sample?.trials ?? 0,
    plannedTrials: sample && isPlayed ? planned(sample) : 0,
    seed: sample?.after.seed,
    differences: failure ? [] : sample!.differences,
    failure,
  });
  // Reading every scenario's tables takes a while in a large project, and the visible one need not wait for that.
  const visible =
    pairs[0]?.after.scenario === first && pairs[0] && (await openEntry(lab, states, pairs[0], samples));
  if (visible && visible.isTouched && !visible.failure) {
    const report = () => progress({ cases: [caseOf(visible)], targets: [], untouched: 0, share: 0 });
    await visible.sample!.grow(looksUpTo(planned(visible.sample!))[0]!, { onPartial: report });
    report();
  }
  const opened = await lab.each(pairs, (pair) => openEntry(lab, states, pair, samples));
  const entries = new Map(pairs.map((pair, at) => [keyOfPair(pair), opened[at]!]));
  const entryOf = ({ target }: Goal, { scenario }: Case) => entries.get(keyOfPair(pairOf(scenario, target)))!;
  const entriesOf = (goal: Goal) => goal.measures.map((measure) => entryOf(goal, measure));
  const isTouched = (goal: Goal) => entriesOf(goal).some((entry) => entry.isTouched);
  const isWatched = await lab.each(
    goals,
    async (goal) => everyTarget || isTouched(goal) || readsChange(lab, states, goal),
  );
  const watched = goals.filter((_, at) => isWatched[at]);
  // A case comes twice where its scenario's usual segment has changed, and the usual one is the first.
  const touched = [
    ...Map.groupBy(
      opened.filter((entry) => entry.isTouched),
      ({ which }) => keyOf(which),
    ).values(),
  ].map(([entry]) => entry!);
  const needed = [
    ...new Set(
      // The visible scenario is played first, and then what a verdict waits for.
      [
        ...touched.filter(({ which, failure }) => !failure && which.scenario === first),
        ...watched.flatMap(entriesOf),
        ...touched.filter(({ failure }) => !failure),
      ].flatMap(({ sample }) => sample ?? []),
    ),
  ];

  async function judgeSide(goal: Goal, side: Side): Promise<TargetResult> {
    const failure = entriesOf(goal).find(
      (entry) => entry.failure && (entry.failure.side === 'after' || side === 'before'),
    )?.failure;
    if (failure) return unjudged(goal.target, failure.problems);
    const outcome = await outcomeOf(() =>
      judge(lab, states[side], goal, (which) => entryOf(goal, which).sample!.played(side)!),
    );
    return 'value' in outcome ? outcome.value : unjudged(goal.target, outcome.problems);
  }

  let targets: Impact['targets'] = [];
  async function judgeAll(): Promise<void> {
    const ready = watched.filter((goal) =>
      entriesOf(goal).every(({ sample }) => !sample || sample.trials > 0),
    );
    const judged = await lab.each(ready, async (goal) => {
      const [old, now] = [await judgeSide(goal, 'before'), await judgeSide(goal, 'after')];
      const hasMoved = (['value', 'min', 'max'] as const).some((part) => old[part] !== now[part]);
      return {
        before: old,
        after: now,
        isTouched: isTouched(goal) || (hasMoved && old.problems.length === 0),
      };
    });
    targets = [...judged.filter((target) => everyTarget || target.isTouched), ...broken];
  }

  const sum = (count: (sample: PairedSample) => number) =>
    needed.reduce((total, sample) => total + count(sample), 0);
  const now = (): Impact => ({
    cases: touched.map((entry) => caseOf(entry, needed.includes(entry.sample!))),
    targets,
    untouched: scenarios.filter(({ name }) => !touched.some(({ which }) => which.scenario === name)).length,
    share: needed.length > 0 ? sum(({ trials }) => trials) / sum(planned) : 1,
  });

  // Each gets a first look before any gets a second. Nothing stops early, so looking does not change the error rate.
  for (let round = 0; needed.some((sample) => sample.trials < planned(sample)); round++) {
    for (const sample of needed) {
      await sample.grow(looksUpTo(planned(sample))[round] ?? 0, { onPartial: () => progress(now()) });
      await judgeAll();
      progress(now());
    }
  }
  await judgeAll();
  return now();
}
