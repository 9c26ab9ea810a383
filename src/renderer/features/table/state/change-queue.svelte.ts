// Changing a workbook's rows or columns takes seconds. The grid shows the outcome at once, so that the user works on with
// what is going to be there, and each edit that is made meanwhile waits for its turn.
import type { PlacedRow } from '../../../../core/project/pages';
import type { Column } from '../../../../core/tables/table';
import { trackEdit } from '../../../backend/pending-edits';
import { notify } from '../../../state/notices.svelte';
import { t } from '../../../state/words.svelte';

/** What the grid will show once the queue is empty. A row that was not loaded is a hole. */
export interface Outcome {
  rows: (PlacedRow | undefined)[];
  columns: Column[];
}

let lastPlaceholder = 0;

/** Stands for a row that does not exist yet. */
export const placeholderRow = (index: number, cells: string[] = []): PlacedRow => ({
  index,
  row: { id: --lastPlaceholder, cells },
});

/** Stands for a copy that does not exist yet. Its id is the complement of its original's, whose texts it shows. */
export const placeholderColumn = (original: Column): Column => ({ ...original, id: ~original.id });

export const isPlaceholder = ({ id }: { id: number }): boolean => id < 0;

export class ChangeQueue {
  readonly #present: () => Outcome;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = $state(0);
  #failures = 0;
  outcome = $state.raw<Outcome | null>(null);
  /** The ids that columns got, by those of their placeholders. */
  readonly madeColumns: Record<number, number> = {};
  readonly isBusy = $derived(this.#waiting > 0);

  constructor(present: () => Outcome) {
    this.#present = present;
  }

  enqueue<T>(work: () => Promise<T>): Promise<T> {
    this.#waiting++;
    const result = this.#last.then(work).finally(() => --this.#waiting === 0 && (this.outcome = null));
    this.#last = result.catch(() => {});
    return trackEdit(result);
  }

  /** Runs the work at once if nothing is queued. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.isBusy ? this.enqueue(work) : work();
  }

  async idle(): Promise<void> {
    while (this.isBusy) await this.#last;
  }

  /**
   * Returns a guard for work that is aimed at positions as they are shown now. If a change that is shown then fails, other
   * cells are at those positions, and so the work is dropped.
   */
  guard() {
    const failures = this.#failures;
    return async <T>(work: () => Promise<T>): Promise<T | undefined> => {
      if (failures === this.#failures) return work();
      return void notify({ level: 'error', message: t('table.droppedEdit') });
    };
  }

  /** Queues a change of rows or columns, which has failed if it gives nothing. `foresee` returns what it will change. */
  change<T>(foresee: (shown: Outcome) => Partial<Outcome>, work: () => Promise<T | undefined>) {
    const [shown, guarded] = [this.outcome ?? this.#present(), this.guard()];
    this.outcome = { ...shown, ...foresee(shown) };
    const attempt = async () => {
      const result = await work();
      if (result === undefined) [this.#failures, this.outcome] = [this.#failures + 1, null];
      return result;
    };
    return this.enqueue(() => guarded(attempt));
  }
}
