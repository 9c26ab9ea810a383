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

/** Each step waits for the one before, so that quick presses all count. */
let lastStep: Promise<unknown> = Promise.resolve();

export function stepStage(editor: TimelineEditor, by: number): Promise<unknown> {
  const step = async () => {
    const stage = editor.stages[editor.stageIndex + by];
    if (stage) await showStage(editor, stage);
  };
  return (lastStep = lastStep.then(step, step));
}
