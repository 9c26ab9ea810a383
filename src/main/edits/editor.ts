// The one way to change a project. Work waits its turn in the `EditQueue`, and only then gets an `Editor` to commit with.
import type { z } from 'zod';
import { refuse, UserError, type Problem } from '../../core/base/problems';
import type { changes, ChangeName } from '../../core/edits';
import type { Operation } from '../../core/project/operations';
import type { Pool } from '../pool/pool';
import type { SnapshotRef } from '../store/job-view';
import type { Project } from '../store/project';
import { commitPlannedStep, commitStep, undoOrRedo, type PlannedStep } from './commit';
import { runHereOrInWorker } from './page-limit';
import { mainPlanner } from './planner';

const MAX_ATTEMPTS = 3;

type ChangeInput<Name extends ChangeName> = z.output<(typeof changes)[Name]['schema']>;
export type ChangeResult<Name extends ChangeName> = ReturnType<(typeof changes)[Name]['plan']> & {
  warnings: Problem[];
};

/** A plan has no step if nothing is to be committed, as in a preview or while a conflict has no answer. */
interface Plan<Result> {
  step?: PlannedStep | null;
  result: Result;
}

class Editor {
  readonly project: Project;
  readonly #pool: Pool;

  constructor(project: Project, pool: Pool) {
    [this.project, this.#pool] = [project, pool];
  }

  /** Plans a change from the registry in `core/edits`, and commits it. A small one is planned under the write lock. */
  applyChange<Name extends ChangeName>(name: Name, input: ChangeInput<Name>, signal?: AbortSignal) {
    const { project } = this;
    return runHereOrInWorker(
      project.origin,
      (limit) =>
        project.write(() => {
          const { working } = project;
          const { step, result } = mainPlanner.planChange(limit(working), name, input);
          commitStep(project, working, step);
          return result;
        }),
      () => this.applyPlan((from) => this.#pool.run('planChange', { ...from, name, input }, { signal })),
    ) as Promise<ChangeResult<Name>>;
  }

  /**
   * Commits the step that `plan` works out from the current snapshot, usually in a worker. The queue cannot hold back
   * other processes, so if one of them changes the same cells meanwhile, the step is planned again.
   */
  async applyPlan<Result>(
    plan: (from: SnapshotRef) => Plan<Result> | Promise<Plan<Result>>,
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const from = { file: this.project.database, snapshot: this.project.working.hash };
      const { step, result } = await plan(from);
      try {
        if (step) commitPlannedStep(this.project, from.snapshot, step);
        return result;
      } catch (error) {
        const wasOvertaken = error instanceof UserError && error.is('changedSince');
        if (!wasOvertaken || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  undoOrRedo(direction: 'undo' | 'redo', through?: number): Operation[] {
    return undoOrRedo(this.project, direction, through);
  }
}

export type { Editor };

/** Runs a project's edits one at a time, so that a quick one cannot overtake one that a worker is still planning. */
export class EditQueue {
  readonly #editor: Editor;
  readonly #closed?: AbortSignal;
  #last: Promise<unknown> = Promise.resolve();

  /** Work that is still waiting when `closed` is aborted is cancelled. */
  constructor(project: Project, pool: Pool, closed?: AbortSignal) {
    [this.#editor, this.#closed] = [new Editor(project, pool), closed];
  }

  /** `work` must not wait for another call of `run`, which would be waiting for it. */
  run<T>(work: (editor: Editor) => T | Promise<T>): Promise<T> {
    const result = this.#last.then(() => (this.#closed?.aborted ? refuse('cancelled') : work(this.#editor)));
    this.#last = result.catch(() => {});
    return result;
  }

  /** Resolves once all the work that has been queued so far has succeeded or failed. */
  async finished(): Promise<void> {
    await this.#last;
  }
}
