// What going from one state to another does to every scenario and target. Only those that read a change are played.
import type { Problem } from '../../core/problems';
import type { Case, Difference, Judged, Shift } from '../../core/studies/findings';
import { looksUpTo } from '../../core/studies/looks';
import { caseOf, casesOf, goalOf, judge, keyOf, unjudged, type Goal } from './goals';
import { outcomeOf, type Lab, type State } from './lab';
import { openRun, PairedSample } from './samples';

const SIDES = ['before', 'after'] as const;
type Side = (typeof SIDES)[number];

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
  /** Why it cannot be played, and on which side. */
  failure?: { side: Side; problems: Problem[] };
}

export interface Impact {
  cases: CaseImpact[];
  /** `isTouched` where its figure or its band may differ between the sides. */
  targets: (Shift & { isTouched: boolean })[];
  /** Scenarios that read nothing that differs. */
  untouched: number;
  share: number;
}

interface Entry {
  which: Case;
  sample?: PairedSample;
  failure?: CaseImpact['failure'];
  isTouched: boolean;
}

/** Cases that read the same values share one sample. */
async function openEntry(
  lab: Lab,
  states: Record<Side, State>,
  which: Case,
  samples: Map<string, PairedSample>,
): Promise<Entry> {
  const { seed } = lab.snapshotOf(states.after).scenario(which.scenario);
  const [before, after] = await Promise.all(
    SIDES.map((side) =>
      outcomeOf(() => openRun(lab, lab.runOf({ seed: states.after.seed ?? seed, ...states[side] }, which))),
    ),
  );
  if ('value' in before! && 'value' in after!) {
    const key = `${before.value.inputKey} ${after.value.inputKey} ${after.value.trials}`;
    const sample =
      samples.get(key) ?? samples.set(key, new PairedSample(lab, before.value, after.value)).get(key)!;
    return { which, sample, isTouched: !sample.isSame };
  }
  if ('problems' in after!)
    return {
      which,
      failure: { side: 'after', ...after },
      isTouched: JSON.stringify(before) !== JSON.stringify(after),
    };
  // With nothing to hold it against, it can still be judged.
  const { problems } = before as { problems: Problem[] };
  const isNew = ['unknownScenario', 'unknownSegment'].includes(problems[0]!.code);
  return {
    which,
    sample: new PairedSample(lab, after!.value, after!.value),
    failure: { side: 'before', problems },
    isTouched: !isNew,
  };
}

export async function measureImpact(
  lab: Lab,
  request: ImpactRequest,
  progress: (impact: Impact) => void = () => {},
): Promise<Impact> {
  const { after, first, everySegment, everyTarget } = request;
  const snapshot = lab.snapshotOf(after);
  const scenarios = snapshot.all('scenarios');
  const outcomes = await Promise.all(
    snapshot.all('targets').map((target) => outcomeOf(() => goalOf(snapshot, target, after))),
  );
  const goals = outcomes.flatMap((outcome) => ('value' in outcome ? outcome.value : []));
  const usual = scenarios.flatMap(({ name, model }) => [
    caseOf(snapshot, name, after),
    ...snapshot
      .all('segments')
      .flatMap((segment) =>
        everySegment && segment.model === model
          ? caseOf(snapshot, name, after, { segment: segment.name })
          : [],
      ),
  ]);
  const rank = ({ scenario }: Case) =>
    scenario === first ? -1 : scenarios.findIndex(({ name }) => name === scenario);
  const cases = [
    ...new Map([...usual, ...casesOf(goals)].map((which) => [keyOf(which), which])).values(),
  ].sort((a, b) => rank(a) - rank(b));

  const samples = new Map<string, PairedSample>();
  const opened = await lab.each(cases, (which) => openEntry(lab, request, which, samples));
  const entries = new Map(opened.map((entry) => [keyOf(entry.which), entry]));
  const entriesOf = ({ measures }: Goal) => measures.map(({ which }) => entries.get(keyOf(which))!);
  const isTouched = (goal: Goal) => entriesOf(goal).some((entry) => entry.isTouched);
  const readsTables = ({ target }: Goal) =>
    [target.formula, target.min, target.max].some((part) => typeof part === 'string');
  const watched = goals.filter((goal) => everyTarget || isTouched(goal) || readsTables(goal));
  const touched = opened.filter((entry) => entry.isTouched);
  const needed = [
    ...new Set(
      [...touched.filter(({ failure }) => !failure), ...watched.flatMap(entriesOf)].flatMap(
        ({ sample }) => sample ?? [],
      ),
    ),
  ];
  const planned = (sample: PairedSample) => after.trials ?? sample.after.trials;

  async function judgeSide(goal: Goal, side: Side): Promise<Judged> {
    const failure = entriesOf(goal).find(
      (entry) => entry.failure && (entry.failure.side === 'after' || side === 'before'),
    )?.failure;
    if (failure) return unjudged(goal.target, failure.problems);
    const outcome = await outcomeOf(() =>
      judge(lab, request[side], goal, (which) => entries.get(keyOf(which))!.sample!.played(side)!),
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
    targets = judged.filter((target) => everyTarget || target.isTouched);
  }

  const sum = (count: (sample: PairedSample) => number) =>
    needed.reduce((total, sample) => total + count(sample), 0);
  const now = (): Impact => ({
    cases: touched.map(({ which, sample, failure }) => ({
      ...which,
      trials: sample?.trials ?? 0,
      plannedTrials: sample ? planned(sample) : 0,
      seed: sample?.after.seed,
      differences: failure ? [] : sample!.differences,
      failure,
    })),
    targets,
    untouched: scenarios.filter(({ name }) => !touched.some(({ which }) => which.scenario === name)).length,
    share: needed.length > 0 ? sum(({ trials }) => trials) / sum(planned) : 1,
  });

  // Each gets a first look before any gets a second. Nothing stops early, so looking does not change the error rate.
  for (let round = 0; needed.some((sample) => sample.trials < planned(sample)); round++) {
    for (const sample of needed) {
      await sample.grow(looksUpTo(planned(sample))[round] ?? 0, () => progress(now()));
      await judgeAll();
      progress(now());
    }
  }
  await judgeAll();
  return now();
}
