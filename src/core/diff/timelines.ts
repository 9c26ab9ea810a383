// Finds the stages of each timeline that differ between two snapshots, whichever stage each side happens to show.
import type { ModelInfo, SpawnedEnemy } from '../../sdk';
import { unlessRefused } from '../base/problems';
import type { Scenario } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { readTimeline } from '../timelines/view/read';
import {
  listStages,
  nameStage,
  stageIdentity,
  stageSheetOf,
  type StageParams,
} from '../timelines/view/stage-list';
import { isTimeline, type Timeline } from '../timelines/view/timeline';
import type { TimelineChange } from './changes';
import { matchSettings } from './match';
import { TimelineReach } from './timeline-reach';
import { ChangedTables, withLaterIds } from './timeline-rows';

/** A change to an enemy may reach every stage of a campaign. Only so many are read and drawn. */
const MAX_DRAWN = 4;

const SIDES = ['before', 'after'] as const;
type Sides<T> = [before: T, after: T];
type StagePair = Sides<StageParams | undefined>;

/** All that a drawing shows. A row's `key` may be only its position, and an enemy has fields that are not drawn. */
const drawn = ({ plan }: Timeline) =>
  JSON.stringify(plan, (name, value: unknown) => {
    if (name !== 'enemy') return name === 'key' ? undefined : value;
    const { hp, speed, exp, gold } = value as SpawnedEnemy;
    return [hp, speed, exp, gold];
  });

const emptied = (timeline: Timeline): Timeline => ({
  ...timeline,
  plan: { ...timeline.plan, phases: [], waves: [], groups: [], rates: [], mixKeys: [], hpKeys: [] },
});

/** Pairs the stages of both sides. One that has a row follows it, through a new key or to a new position. */
function pairStages([old, now]: Sides<TimelineReach>, scenarios: Sides<Scenario>, changed: ChangedTables) {
  const [earlier, later] = [
    listStages(old.book, scenarios[0].binding),
    listStages(now.book, scenarios[1].binding),
  ];
  const [from, to] = [old, now].map(({ book }, side) => stageSheetOf(book, scenarios[side]!.binding));
  const laterNames = new Map(to?.rows.map((row) => [row.id, to.nameOf(row)]));
  const names = new Map(
    from?.rows.map((row) => [from.nameOf(row), laterNames.get(changed.laterId(from.head.id, row.id))]),
  );
  const unpaired = new Map(
    earlier.map((stage) => [
      stageIdentity(from ? { ...stage, stage: names.get(stage.stage!) ?? `\0${stage.stage}` } : stage),
      stage,
    ]),
  );
  const pairs = later.map((stage): StagePair => {
    const was = unpaired.get(stageIdentity(stage));
    unpaired.delete(stageIdentity(stage));
    return [was, stage];
  });
  const [oldParams, params] = [earlier, later].map(([first]) => first && Object.keys(first).sort().join());
  // If the binding now tells stages apart in another way, none can be said to be the same stage.
  if (oldParams !== undefined && params !== undefined && oldParams !== params) return [];
  return [...pairs, ...[...unpaired.values()].map((stage): StagePair => [stage, undefined])];
}

/** Keeps the stages that agree with any of `reached`. One that agrees with no stage is spelled otherwise, and keeps all. */
function agreeing(stages: StagePair[], side: 0 | 1, reached: StageParams[]): StagePair[] {
  return [...Map.groupBy(reached, (own) => Object.keys(own).join()).values()].flatMap((alike) => {
    const params = Object.keys(alike[0]!);
    const byValues = Map.groupBy(stages, (pair) => pair[side] && stageIdentity(pair[side], params));
    const wanted = [...new Set(alike.map((own) => stageIdentity(own)))];
    return wanted.every((own) => byValues.has(own)) ? wanted.flatMap((own) => byValues.get(own)!) : stages;
  });
}

function changedStages(
  snapshots: Sides<Snapshot>,
  models: readonly ModelInfo[],
  scenarios: Sides<Scenario>,
  changed: ChangedTables,
): TimelineChange[] {
  const reaches = scenarios.map((own, side) => new TimelineReach(snapshots[side]!, models, own));
  const [oldSetUp, setUp] = scenarios.map(({ model, binding, params }, side) =>
    JSON.stringify([
      model,
      binding,
      params.lengthSec || 0,
      stageSheetOf(reaches[side]!.book, binding) ? '' : params.stage,
    ]),
  );
  const reached = reaches.map((reach, side) =>
    changed.pairs.flatMap((pair) => {
      const id = pair[side]?.id;
      return id !== undefined && reach.reads(id)
        ? reach.stagesReached(id, changed.changesOf(pair), SIDES[side]!)
        : [];
    }),
  ) as Sides<StageParams[]>;
  if (oldSetUp === setUp && reached.flat().length === 0) return [];

  const stages = pairStages(reaches as Sides<TimelineReach>, scenarios, changed);
  const touched = new Set([...agreeing(stages, 0, reached[0]), ...agreeing(stages, 1, reached[1])]);
  const isShown = ([, stage = {}]: StagePair) =>
    Object.entries(stage).every(([name, value]) => String(scenarios[1].params[name]) === value);
  const suspects = stages
    .filter((pair) => oldSetUp !== setUp || touched.has(pair))
    .sort((a, b) => Number(isShown(b)) - Number(isShown(a)));

  const found: TimelineChange[] = [];
  for (const [at, pair] of suspects.entries()) {
    if (found.length === MAX_DRAWN) return found.with(-1, { ...found.at(-1)!, more: suspects.length - at });
    // A stage that cannot be drawn is left out. The changes to its tables are still listed.
    const [old, now] =
      unlessRefused(() =>
        scenarios.map((own, side) => {
          const params = { ...own.params, ...pair[side] };
          return pair[side] && readTimeline(snapshots[side]!, models, { ...own, params });
        }),
      ) ?? [];
    if (!old && !now) continue;
    const after = now ?? { ...emptied(old!), scenario: scenarios[1].name };
    const before = old ? withLaterIds(old, after, changed) : emptied(after);
    const state = !old ? 'added' : !now ? 'removed' : 'changed';
    const stage = stages.length > 1 ? nameStage((pair[1] ?? pair[0])!) : undefined;
    if (drawn(before) !== drawn(after)) found.push({ before, after, state, stage });
  }
  return found;
}

export function timelineChanges(snapshots: Sides<Snapshot>, models: readonly ModelInfo[]): TimelineChange[] {
  const [old, now] = snapshots.map((snapshot) =>
    snapshot.all('scenarios').filter((scenario) => isTimeline(models, scenario)),
  );
  const matched = matchSettings(old!, now!);
  // A new timeline is also read from the earlier tables, so that its first edits show.
  const canRead = (scenario: Scenario) =>
    unlessRefused(() => readTimeline(snapshots[0], models, scenario).problems.length === 0);
  const added = matched.unpaired('after').map((at) => now![at]!);
  const pairs = [...matched.pairs, ...added.filter(canRead).map((own): Sides<Scenario> => [own, own])];
  const changed = pairs.length > 0 ? new ChangedTables(snapshots) : undefined;
  const found = pairs.flatMap((scenarios) => changedStages(snapshots, models, scenarios, changed!));
  // Several timelines may read one table of stages, and each would draw the same change.
  const identify = (change: TimelineChange) =>
    change.stage === undefined ? change : change.stage + drawn(change.before) + drawn(change.after);
  return [...Map.groupBy(found, identify).values()].map(([first]) => first!);
}
