import type { Column } from '../../../../core/tables/table';
import { spellBoolean } from '../../../../core/tables/values';
import { api } from '../../../backend/api';

export const hasChoices = (column: Column | undefined): boolean =>
  column !== undefined &&
  !column.helper &&
  (column.type === 'enum' ||
    column.type === 'boolean' ||
    (column.type === 'reference' && Boolean(column.references)));

/** What a cell's list offers: the rows of the table that it points into, or else the values that its column has. */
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
