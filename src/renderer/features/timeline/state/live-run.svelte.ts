// Simulates the open timeline. A quick run of a few trials follows each move of a drag, and a full run follows its
// end.
import { untrack } from 'svelte';
import { pickEntries } from '../../../../core/base/records';
import { filterParams } from '../../../../core/binding/row-filter';
import type { RunRequest } from '../../../../core/scenarios/request';
import type { TimelineItem } from '../../../../core/timelines/view/items';
import { SPAWNS_MODEL } from '../../../../core/timelines/view/timeline';
import type { RunResult } from '../../../../main/runs/run';
import { api } from '../../../backend/api';
import type { ProjectInfo } from '../../../state/app.svelte';
import { byValue } from '../../../state/by-value.svelte';
import { liveQuery } from '../../../state/live-query.svelte';
import { runOf } from '../../../state/runs.svelte';
import type { TimelineEditor } from './editor.svelte';

const QUICK_TRIALS = 64;

type ReplayPick = 'worst' | 'median' | 'best';

export function liveRun(editor: TimelineEditor, project: () => ProjectInfo) {
  const run = untrack(() => runOf(project().scenarios.find(({ id }) => id === editor.id)!));
  const snapshot = $derived(project().snapshot);
  /** What is being tried out, apart from the stage. */
  const tried = $derived.by(() => {
    const choosing = filterParams(project().scenarios.find(({ id }) => id === editor.id)?.binding ?? {});
    return pickEntries(run.whatIf.params ?? {}, (name) => name !== 'stage' && !choosing.has(name));
  });
  // The full results share this run, and so open at the shown stage as a what-if.
  $effect.pre(() => {
    const params = { ...tried, ...editor.stage };
    if (JSON.stringify(params) !== JSON.stringify(run.whatIf.params ?? {}))
      run.whatIf = { ...run.whatIf, params };
  });
  // The lanes work out all that the `spawns` model would, so it runs only on what is saved.
  const edits = byValue(() => (editor.saved?.model === SPAWNS_MODEL ? [] : editor.pendingCells));
  let pick = $state<ReplayPick>('median');
  /** The quick result that was current when the full run started. The full run replaces only that one. */
  let quickAtFullStart = $state.raw<RunResult>();

  const quick = liveQuery(() => {
    const request = {
      scenario: editor.name,
      ...run.whatIf,
      trials: QUICK_TRIALS,
      edits: edits(),
      whatIf: `timeline ${editor.id}`,
    };
    void snapshot;
    return () => api.runScenario(request);
  });

  $effect(() => {
    void [snapshot, run.whatIf];
    if (!quick.isCurrent || editor.draft || editor.isDragging || editor.unsaved.length > 0) return;
    untrack(() => {
      quickAtFullStart = quick.answer;
      void run.start(editor.name);
    });
    return run.stop;
  });

  const full = $derived(
    run.result && !run.isStale && run.result.series.length >= (quick.answer?.series.length ?? 0)
      ? run.result
      : null,
  );
  const hasFullRunStarted = $derived(quick.answer !== undefined && quick.answer === quickAtFullStart);
  // The full run may meet a finding that the first few trials did not.
  const problems = $derived(hasFullRunStarted && !run.isStale ? run.problems : quick.problems);
  const result = $derived(problems.length > 0 ? undefined : hasFullRunStarted && full ? full : quick.answer);
  // The lanes of the last result stay while the model fails, so that nothing jumps under the pointer.
  $effect(() => {
    if (!result || editor.isDragging) return;
    const outputs = result.series
      .filter(({ x }) => x.unit === 'seconds' && !result.isExact)
      .map(({ name, label }) => ({ name, label }))
      // Who is left is the outcome of all the others, so it goes under them.
      .sort((a, b) => Number(a.name === 'alive') - Number(b.name === 'alive'));
    if (JSON.stringify(outputs) !== JSON.stringify(editor.outputs)) editor.outputs = outputs;
  });
  // A target that names no stage is about the scenario's own.
  const targets = $derived(
    result?.targets.filter(({ params = {} }) => Object.keys(editor.stage).every((name) => name in params)),
  );
  const earlier = $derived(result === run.result ? run.previous : run.result);
  // The result of another stage is no earlier state of this one.
  const isSameStage = $derived(
    Object.keys(editor.stages[0] ?? {}).every((name) => earlier?.params[name] === result?.params[name]),
  );
  const before = $derived(isSameStage && earlier?.segment === result?.segment ? earlier : null);

  const overlaid = $derived.by(() => {
    // An earlier version may have shown another stage, and is read at this one.
    const shown =
      editor.overlay?.version === undefined
        ? undefined
        : { ...editor.stages[editor.stageIndex], ...editor.stage };
    const { id = editor.id, version, params = shown } = editor.overlay ?? {};
    const scenario = project().timelines.find((other) => other.id === id)?.name;
    return editor.overlay && scenario ? JSON.stringify({ scenario, version, params }) : '';
  });
  liveQuery(() => {
    const request = overlaid;
    void snapshot;
    return async () =>
      void (editor.overlaid = request
        ? await api.readTimeline(JSON.parse(request)).catch(() => undefined)
        : undefined);
  });
  const segment = $derived(result?.segment);
  const overlayRun = liveQuery(() => {
    const request: RunRequest | undefined = overlaid ? { ...JSON.parse(overlaid), segment } : undefined;
    void snapshot;
    const of = overlaid;
    return request && (async () => ({ of, result: await api.runScenario(request) }));
  });

  const replayRequest = byValue(() =>
    editor.playhead !== null && result?.replays ? { ...result.origin, trial: result.replays[pick] } : null,
  );
  const replay = liveQuery(() => {
    const request = replayRequest();
    return request !== null && (() => api.replayTrial(request));
  });

  /** Returns a spike's metrics. They are found by row id, because a trigger's index changes when it passes another. */
  function spikeIn(played: RunResult | null | undefined, { row }: Pick<TimelineItem, 'row'>) {
    const metric = (ending: string) =>
      played?.metrics.find(({ name }) => {
        const cell = played.subjects[name]?.cell;
        return (
          name.endsWith(ending) && cell?.row === row && cell.table === editor.saved?.tables.triggers?.table
        );
      });
    return { evolved: metric('.evolved'), deaths: metric('.deaths') };
  }

  return {
    run,
    get isTrying() {
      return Object.keys(tried).length > 0;
    },
    get result() {
      return result;
    },
    /** The result to draw dashed: that of the overlaid timeline, or else this timeline's before the last change. */
    get ghost() {
      if (!editor.overlay) return before ?? undefined;
      return overlayRun.answer?.of === overlaid ? overlayRun.answer.result : undefined;
    },
    get targets() {
      return targets;
    },
    get before() {
      return before;
    },
    get problems() {
      return problems;
    },
    get isQuickRun() {
      return result !== run.result;
    },
    get isStale() {
      return !quick.isCurrent;
    },
    get isDone() {
      return quick.isCurrent && result === run.result && run.status === 'done';
    },
    get replay() {
      return replay.answer;
    },
    get pick() {
      return pick;
    },
    set pick(chosen: ReplayPick) {
      pick = chosen;
    },
    spike: (trigger: Pick<TimelineItem, 'row'>) => spikeIn(result, trigger),
    spikeBefore: (trigger: Pick<TimelineItem, 'row'>) => spikeIn(before, trigger),
  };
}

export type LiveRun = ReturnType<typeof liveRun>;
