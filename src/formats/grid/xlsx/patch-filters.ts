// Moves the filters of a sheet and of its Excel tables.
import { areaName, parseArea } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import type { Moves } from '../layout/moves';
import { elements, replaceElements, withAttributes, type Element } from './parts/xml';

/**
 * Where a filter or a table goes. It takes in the rows added below it and the columns added beside it, as sorting
 * it in Excel would otherwise tear the records apart.
 */
export function filteredArea(before: Area, moves: Moves, widens = true): Area | null {
  return moves.area(before, { grows: 'format', widens });
}

export class FilterMover {
  readonly #moves: Moves;
  /** Where the filters stood whose conditions were removed. */
  readonly #lifted: Area[] = [];

  constructor(moves: Moves) {
    this.#moves = moves;
  }

  /** Moves the filters in `xml`. A table says where its own goes, or null if the table is gone. */
  move(xml: string, target?: Area | null): string {
    if (this.#moves.isUnchanged) return xml;
    // Excel's record of the last sort is removed, because the rows may no longer be in that order.
    const unsorted = replaceElements(xml, 'sortState', () => '');
    return replaceElements(unsorted, 'autoFilter', (filter) => {
      if (!filter.attributes.ref) return null;
      const before = parseArea(filter.attributes.ref);
      const after = target === undefined ? filteredArea(before, this.#moves) : target;
      const inner = this.#moveConditions(filter, before, after);
      return after ? withAttributes({ ...filter, inner }, { ref: areaName(after) }) : '';
    });
  }

  /**
   * A filter numbers its columns from its own left edge, and lists them in order. If a condition loses its column, all
   * are removed, because the file does not say which of them hid a row.
   */
  #moveConditions(filter: Element, before: Area, after: Area | null): string {
    const columns = elements(filter.inner, 'filterColumn').map((column) => {
      const origin = before.left + Number(column.attributes.colId);
      const place = this.#moves.columnsIn(before, origin)?.left ?? -1;
      return { column, id: after && place >= after.left && place <= after.right ? place - after.left : -1 };
    });
    const isLifted = columns.some(({ column, id }) => id < 0 && column.inner.trim() !== '');
    if (isLifted) this.#lifted.push(before);
    const kept = columns
      .filter(({ id }) => id >= 0)
      .sort((a, b) => a.id - b.id)
      .map(({ column, id }) => withAttributes(isLifted ? { ...column, inner: '' } : column, { colId: id }));
    return replaceElements(filter.inner, 'filterColumn', () => kept.shift() ?? '');
  }

  /** Shows the rows that the removed conditions had hidden. `xml` has the rows in their new places. */
  showRows(xml: string): string {
    if (this.#lifted.length === 0) return xml;
    return replaceElements(xml, 'row', (row) => {
      const origin = this.#moves.lineFrom('row', Number(row.attributes.r) - 1) ?? -1;
      const wasFiltered = this.#lifted.some(({ top, bottom }) => origin > top && origin <= bottom);
      return wasFiltered && row.attributes.hidden ? withAttributes(row, { hidden: null }) : null;
    });
  }
}
