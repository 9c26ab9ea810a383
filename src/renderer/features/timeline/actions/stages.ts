// Chooses which of its tables' stages a timeline shows. That is a setting of its scenario, so results follow it.
import type { StageParams } from '../../../../core/timelines/view/stage-list';
import { api } from '../../../backend/api';
import { applyEdit } from '../../../kit/edits';
import type { TimelineEditor } from '../state/editor.svelte';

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
  editor.select([]);
  await setParams(editor, stage);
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
