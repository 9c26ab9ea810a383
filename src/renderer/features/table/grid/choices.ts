import type { Column } from '../../../../core/tables/table';
import { spellBoolean } from '../../../../core/tables/values';
import { api } from '../../../backend/api';

export const hasChoices = (column: Column | undefined): boolean =>
  column !== undefined &&
  !column.helper &&
  (column.type === 'enum' ||
    column.type === 'boolean' ||
    (column.type === 'reference' && Boolean(column.references)));

/** Returns a loader of a cell's drop-down choices: the rows of the referenced table, or else the column's values. */
export const choicesFor =
  (table: number, column: Column, typed: string) => async (): Promise<{ text: string; hint?: string }[]> => {
    if (column.references) {
      const { choices } = await api.rowChoices({ table: column.references, typed });
      return choices.map(({ text, label }) => ({ text, hint: label }));
    }
    const isBoolean = column.type === 'boolean';
    const { choices } = await api.columnValues({ table, column: column.id, typed: isBoolean ? '' : typed });
    const texts = choices.map(({ text }) => text).filter(Boolean);
    const pair = [true, false].map((value) => spellBoolean(value, texts));
    return (
      isBoolean ? pair.filter((text) => text.toLowerCase().startsWith(typed.toLowerCase())) : texts
    ).map((text) => ({ text }));
  };
