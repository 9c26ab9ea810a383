import type { Text } from '../../sdk';
import { UserError, type Problem } from '../base/problems';
import type { ReadCell } from './places';

/** A field that no column feeds, and what stands in for it. */
export interface AssumedValue {
  input: Text;
  field: Text;
  value: Text;
}

/** Gathers problems, so that one run names every cell that needs attention. */
export class Findings {
  readonly problems: Problem[] = [];
  readonly cells: ReadCell[] = [];
  readonly assumed: AssumedValue[] = [];
  readonly notes: Text[] = [];

  attempt<T>(work: () => T, more: Partial<Problem> = {}): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.problems.push(...error.problems.map((found) => ({ ...found, ...more })));
      return undefined;
    }
  }

  throwAny(): void {
    if (this.problems.length > 0) throw new UserError(this.problems);
  }
}
