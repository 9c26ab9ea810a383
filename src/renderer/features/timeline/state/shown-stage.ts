// Which stage each timeline shows. Looking at a stage is no edit, so this is remembered with the view, not in the project.
import { SvelteMap } from 'svelte/reactivity';
import type { StageParams } from '../../../../core/timelines/view/stage-list';
import { app } from '../../../state/app.svelte';
import { keep, recall } from './folds';

/** The choices of this sitting, which count before the preferences have been written. */
const chosen = new SvelteMap<string, string>();

const keyOf = (id: number) => `stage ${app.project?.file} ${id}`;

/** The parameters that a timeline is shown with in place of its scenario's. It has none for the scenario's own stage. */
export function chosenStageOf(id: number): StageParams {
  try {
    return { ...JSON.parse(chosen.get(keyOf(id)) ?? recall(keyOf(id)) ?? '{}') };
  } catch {
    return {};
  }
}

export function chooseStage(id: number, stage: StageParams): void {
  const text = JSON.stringify(stage);
  if (text === JSON.stringify(chosenStageOf(id))) return;
  chosen.set(keyOf(id), text);
  // A choice that cannot be written still holds until the app closes.
  keep(keyOf(id), text).catch(() => {});
}
