// What the inspector hands to the tuner.
import type { CellRef } from '../../../../core/base/cell-ref';
import { unlessRefused } from '../../../../core/base/problems';
import type { Params } from '../../../../core/project/settings';
import { cellEditsOf, changeCounts } from '../../../../core/timelines/gestures';
import { itemsOfKind, type ItemOf } from '../../../../core/timelines/view/items';
import type { Timeline } from '../../../../core/timelines/view/timeline';

/** Opens the tuner for one target, with those of the scenario's cells chosen. */
export type Tune = (wanted: { target: string; scenario: string; params: Params; cells: CellRef[] }) => void;

/** The cells that ↑ and ↓ would change in a wave's groups. A count that is a formula or fixed has none. */
export const countCellsOf = (timeline: Timeline, { wave }: ItemOf<'wave'>): CellRef[] =>
  itemsOfKind(timeline, 'group')
    .filter(({ group, part }) => group.wave === wave.number - 1 && part === 'triggers')
    .flatMap((item) => unlessRefused(() => cellEditsOf(timeline, changeCounts(timeline, [item], 1))) ?? []);
