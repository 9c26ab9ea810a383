// What typing into a cell does to its tag, even where its text stays the same.
import type { SetTag } from '../project/operations';
import { withTag, type Column, type Row, type Tag } from '../tables/table';

export interface Typing {
  row: Row;
  column: Column;
  text: string;
  /** Whether the cell's text changes. */
  differs: boolean;
  /** Whether this takes the place of a workbook's formula. */
  replacesFormula: boolean;
  /** Whether it is the only cell that is typed into. In a block, a text that stays the same is more likely chance. */
  isAlone: boolean;
}

function tagChanges({ row, column, text, differs, replacesFormula, isAlone }: Typing): Tag {
  const tag = row.tags?.[column.id];
  // Emptying a cell that was typed over a workbook's formula brings the formula back, as it does in a formula column.
  const returnsToFormula =
    text === '' && (differs || isAlone) && column.formula === undefined && tag?.override;
  return {
    ...(differs && tag?.mark === 'illustrative' && { mark: undefined }),
    ...((replacesFormula || (differs && tag?.calculated)) && {
      calculated: false,
      override: replacesFormula,
    }),
    ...(returnsToFormula && { override: false, calculated: true }),
    // Typing the very value that a cell inherits makes it the row's own.
    ...(!differs && isAlone && text !== '' && tag?.inherited !== undefined && { inherited: undefined }),
  };
}

export function retag(table: number, typing: Typing): SetTag[] {
  const { row, column } = typing;
  const [before, changes] = [row.tags?.[column.id] ?? null, tagChanges(typing)];
  if (Object.keys(changes).length === 0) return [];
  return [{ kind: 'setTag', table, row: row.id, column: column.id, before, after: withTag(before, changes) }];
}
