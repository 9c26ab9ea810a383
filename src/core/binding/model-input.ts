import type { Params } from '../project/settings';
import type { FieldValue } from './field-values';
import type { ReadCell } from './places';

/** All that a model is given, as plain data. */
export interface ModelInput {
  inputs: Record<string, (Record<string, FieldValue> & { key: string })[]>;
  params: Params;
  /** The keys for each parameter that names rows and keeps all. */
  named?: Record<string, string[]>;
  cells?: ReadCell[];
  /** The inputs with linked figures at the ends of their intervals. Null where an end is not known, or is refused. */
  atLinkEnds?: (ModelInput['inputs'] | null)[];
}
