// Chooses which of its tables' stages a timeline shows, and sets its scenario's parameters.
import { pickEntries } from '../../../../core/base/records';
import { indexOfStage, type StageParams } from '../../../../core/timelines/view/stage-list';
import { api } from '../../../backend/api';
import { applyEdit } from '../../../kit/edits';
import { app } from '../../../state/app.svelte';
import type { TimelineEditor } from '../state/editor.svelte';
import { chooseStage, chosenStageOf } from '../state/shown-stage';

export async function setParams(editor: TimelineEditor, params: Record<string, string>): Promise<void> {
  const values = Object.entries(params).map(([name, value]) => ({
    address: `@${name}`,
    value,
    scenario: editor.name,
  }));
  await applyEdit(undefined, () => api.assign({ values }));
  await editor.load();
}

export async function showStage(editor: TimelineEditor, stage: StageParams): Promise<void> {
  const { id, stages } = editor;
  const { params } = app.project!.scenarios.find((any) => any.id === id)!;
  const own = { ...params, ...stages[indexOfStage(stages, params)] };
  const wanted = { ...chosenStageOf(id), ...stage };
  chooseStage(
    id,
    pickEntries(wanted, (name) => wanted[name] !== String(own[name] ?? '')),
  );
  await editor.load();
}

/** The steps that wait for the one in progress. They are taken as one, so that a held key keeps up. */
let waiting = 0;
let lastStep: Promise<unknown> = Promise.resolve();

export function stepStage(editor: TimelineEditor, by: number): Promise<unknown> {
  waiting += by;
  const step = async () => {
    const { stages, stageIndex } = editor;
    const index = Math.max(0, Math.min(stages.length - 1, stageIndex + waiting));
    waiting = 0;
    if (index !== stageIndex && stages[index]) await showStage(editor, stages[index]);
  };
  return (lastStep = lastStep.then(step, step));
}
