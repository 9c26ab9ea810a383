import { readRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';

const SAMPLED_ROWS = 20;

/** Whether Steelyard made the table, and it still holds illustrative values. */
export const isInvented = ({ objects }: Snapshot, { source, groups }: TableHead): boolean =>
  !source &&
  readRows(objects, groups, 0, SAMPLED_ROWS).some(({ tags = {} }) =>
    Object.values(tags).some(({ mark }) => mark === 'illustrative'),
  );
