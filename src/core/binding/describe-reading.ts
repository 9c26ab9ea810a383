// Writes the notes in a result's assumptions that say which rows of a table were read, and in which units.
import type { Input, NumberField, Text } from '../../sdk';
import { formatExact } from '../i18n/figures';
import { inEveryLanguage, type Translator } from '../i18n/translator';
import type { ColumnUnit } from '../project/settings';
import type { Table } from '../tables/table';
import { quantityIn } from './field-values';
import { groupNamingOf } from './groups';
import { ALL_ROWS } from './row-filter';
import { fromUnit, unitsFor } from './units';
import { parseOptionsOf, textIn, type ValueSource } from './value-sources';

const SAMPLED_ROWS = 50;

/** Describes a unit as in `milliseconds (1500 is 1.5 s)`. A unit that needs no conversion gets no example. */
export function describeUnit(
  field: NumberField,
  unit: ColumnUnit,
  example: number,
  words: Translator,
): string {
  const name = words.t(`columnUnit.${unit}`);
  if (['seconds', 'perSecond', 'times', 'plain'].includes(unit)) return name;
  const figure = formatExact(fromUnit(example, unit), field.unit, words);
  const meant = field.unit === 'perSecond' ? words.t('reading.perSecond', { figure }) : figure;
  return words.t('reading.example', { name, text: String(example), meant });
}

/** `passing` is the number of rows that pass `filter`, and `picked` are the indexes of the rows that were read. */
export function describeReading(
  table: Table,
  input: Input,
  sources: Map<string, ValueSource>,
  picked: readonly number[],
  filter: string | undefined,
  passing = 0,
): Text[] {
  const parts: ((words: Translator) => string)[] = [];
  if (filter !== undefined && filter !== ALL_ROWS)
    parts.push(({ t }) => t('reading.rows', { formula: filter, passing, all: table.rows.length }));
  for (const [name, source] of sources) {
    const field = input.fields[name]!;
    if (!('column' in source)) continue;
    const { column, row, heading, ranks = [], end } = source;
    const about = { name: heading.name };
    if (field.kind === 'text' && field.isGroup && groupNamingOf(table.rows, column) === 'first')
      parts.push(({ t }) => t('reading.groups', about));
    if (field.kind !== 'number' || end === 'max') continue;
    if (ranks.length > 0) parts.push(({ t }) => t('reading.ranks', { ...about, names: ranks.join(' < ') }));
    // A setting in its declared unit is not mentioned, because dozens of those would bury the other notes.
    if (!field.unit || (input.settings && !source.unit)) continue;
    const [example] = picked.slice(0, SAMPLED_ROWS).flatMap((index) => {
      const read = quantityIn(textIn(source, row ?? table.rows[index]!), parseOptionsOf(table, source));
      return read && read !== 'unclear' && !read.unit && read.value !== 0 ? [read.value] : [];
    });
    const unit = source.unit ?? unitsFor(field)[0]!;
    if (example !== undefined)
      parts.push((words) =>
        words.t('reading.unit', { ...about, unit: describeUnit(field, unit, example, words) }),
      );
  }
  if (parts.length === 0) return [];
  return [
    inEveryLanguage((words) =>
      words.t('reading.line', { table: table.name, parts: parts.map((part) => part(words)).join('; ') }),
    ),
  ];
}
