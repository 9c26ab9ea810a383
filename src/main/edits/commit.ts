// Writes steps into the project file. The linter lets only `editor.ts` import this, so that no change skips the queue.
import { refuse } from '../../core/base/problems';
import type { StepLabel } from '../../core/edits/change';
import { settle } from '../../core/edits/settle';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import { applyOperations, invert, type Operation } from '../../core/project/operations';
import { reachable } from '../../core/project/reachable';
import { Snapshot } from '../../core/project/snapshot';
import { modelsOf } from '../own-models/trust';
import { recordEffects, replayEffects, type StepOptions } from '../store/effects';
import type { Project } from '../store/project';

export interface PlannedStep extends StepOptions {
  /** A step without a label cannot be undone. */
  label?: StepLabel;
  operations: readonly Operation[];
}

/** Applies the step and adds it to the undo log. Call it inside `project.write`, with the current working snapshot. */
export function commitStep(project: Project, working: Snapshot, step: PlannedStep): void {
  const after = applyOperations(working, step.operations);
  const effects = recordEffects(project, step, working, after.hash);
  if (after.hash === working.hash && !effects.head) return;
  if (step.label) project.steps.add(step.label, step.operations, effects);
  project.setWorking(after);
}

/** Applies operations that were planned before another process edited the project, and settles the result again. */
function rebase(working: Snapshot, operations: readonly Operation[]): Draft {
  const draft = new Draft(working);
  draft.apply(operations);
  // Only a worker can read a workbook, and none can be waited for here. Runs and the next edit catch up on its results.
  settle(draft, { adopt: false, models: modelsOf(draft.snapshot), skipsWorkbooks: true });
  return draft;
}

/** Steelyard on another computer cannot see this process, and may have deleted the worker's new objects as unused. */
function checkObjectsExist({ objects, working }: Project, step: PlannedStep): void {
  const { operations, merges = [], synced = {} } = step;
  const snapshots = [Snapshot.empty(objects), ...merges.map(({ snapshot }) => working.at(snapshot))];
  const needed = [...reachable(snapshots, operations), ...Object.values(synced)];
  if (!needed.every((hash) => objects.has(hash))) refuse('changedSince');
}

/** Commits a step that was planned on the snapshot `from` without the write lock, so others may have written since. */
export function commitPlannedStep(project: Project, from: Hash, step: PlannedStep): void {
  project.write(() => {
    const { working } = project;
    checkObjectsExist(project, step);
    const { operations } = working.hash === from ? step : rebase(working, step.operations);
    commitStep(project, working, { ...step, operations });
  });
}

/** Undoes or redoes one step, or all up to the one whose id is `through`. Returns the operations of the last. */
export function undoOrRedo(project: Project, direction: 'undo' | 'redo', through?: number): Operation[] {
  let last: Operation[] = [];
  project.write(() => {
    const { steps } = project;
    for (let step; (step = steps.next(direction));) {
      if (through !== undefined && (direction === 'undo' ? step.id < through : step.id > through)) return;
      const { operations: logged, effects } = steps.toggle(step);
      last = logged;
      steps.setEffects(step, replayEffects(project, effects, direction));
      const operations = direction === 'undo' ? invert(logged) : logged;
      project.setWorking(
        steps.hasOthersSince(step)
          ? rebase(project.working, operations).snapshot
          : applyOperations(project.working, operations),
      );
      if (through === undefined) return;
    }
  });
  return last;
}
