import { readRows } from '../project/pages';
import type { Snapshot, TableHead } from '../project/snapshot';
import type { Row } from '../tables/table';

const SAMPLED_ROWS = 20;

export const hasIllustrative = ({ tags = {} }: Row): boolean =>
  Object.values(tags).some(({ mark }) => mark === 'illustrative');

/** Whether Steelyard made the table, and it still holds illustrative values. */
export const isInvented = ({ objects }: Snapshot, { source, groups }: TableHead): boolean =>
  !source && readRows(objects, groups, 0, SAMPLED_ROWS).some(hasIllustrative);
