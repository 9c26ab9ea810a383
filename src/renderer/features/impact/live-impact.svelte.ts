// Measures the impact of every change in the background, whether or not the impact pane is open.
import { untrack } from 'svelte';
import { hasFlipped } from '../../../core/studies/results';
import type { Impact } from '../../../main/studies/impact';
import { api } from '../../backend/api';
import { app, isMeasured, type ProjectInfo } from '../../state/app.svelte';
import { byValue } from '../../state/by-value.svelte';
import { latestResult, liveJob } from '../../state/job.svelte';
import { tabs } from '../../state/tabs.svelte';
import { chosenStageOf } from '../timeline/state/shown-stage';

/** In a window narrower than this, the pane is open by default only beside a table. */
const WIDE_PIXELS = 1700;

export function liveImpact(project: () => ProjectInfo) {
  let against = $state<'version' | 'edit'>('version');
  const [simulated, baseline, hasImpact] = $derived([
    project().simulated,
    project().baseline.snapshot,
    isMeasured(project()),
  ]);

  let seen: string[] = [];
  const beforeLastEdit = $derived.by(() => {
    void simulated;
    seen = [untrack(() => project().snapshot), ...seen.slice(0, 1)];
    return seen[1];
  });

  const shownStages = byValue(() =>
    project()
      .timelines.map(({ id, name }) => ({ scenario: name, params: chosenStageOf(id) }))
      .filter(({ params }) => Object.keys(params).length > 0),
  );

  const job = liveJob<Impact>(() => {
    const shown = shownStages();
    const [lastEdit, isVersion] = [beforeLastEdit, against === 'version'];
    const snapshot = isVersion ? baseline : lastEdit;
    void simulated;
    if (!hasImpact || snapshot === undefined) return false;
    return (options) => {
      const { kind, id } = tabs.active ?? {};
      const first =
        kind === 'scenarios' || kind === 'timelines'
          ? project().scenarios.find((other) => other.id === id)?.name
          : undefined;
      return api.measureImpact({ before: { snapshot }, first, shown, isBackground: true }, options);
    };
  });

  const place = $derived(tabs.active?.kind ?? 'overview');
  return {
    job,
    get against() {
      return against;
    },
    set against(chosen) {
      against = chosen;
    },
    get flipped() {
      const { shown, isOutdated } = latestResult(job);
      return isOutdated ? [] : (shown?.targets.filter(hasFlipped) ?? []);
    },
    /** Whether the pane is open. The choice is remembered separately for each kind of screen. */
    get isOpen() {
      const usually = place === 'tables' || (place === 'timelines' && innerWidth >= WIDE_PIXELS);
      return hasImpact && (app.info?.preferences.impact?.[place] ?? usually);
    },
    toggle() {
      return api.savePreferences({ impact: { ...app.info?.preferences.impact, [place]: !this.isOpen } });
    },
  };
}

export type LiveImpact = ReturnType<typeof liveImpact>;
