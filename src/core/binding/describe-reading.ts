// The lines among a result's assumptions that say which rows of a table were read, and in which units.
import type { Input, NumberField, Text } from '../../sdk';
import { formatExact } from '../i18n/figures';
import { inEveryLanguage, type Translator } from '../i18n/translator';
import type { ColumnUnit } from '../project/settings';
import type { Table } from '../tables/table';
import { readingOf, textIn, type Feed } from './feeds';
import { quantityIn } from './field-values';
import { namingOf } from './groups';
import { ALL_ROWS } from './row-filter';
import { fromUnit, unitsFor } from './units';

const SAMPLED_ROWS = 50;

/** `milliseconds (1500 is 1.5 s)`. An example that would only repeat itself is left out. */
export function describeUnit(
  field: NumberField,
  unit: ColumnUnit,
  example: number,
  words: Translator,
): string {
  const name = words.t(`columnUnit.${unit}`);
  if (['seconds', 'times', 'plain'].includes(unit)) return name;
  const meant = formatExact(fromUnit(example, unit), field.unit, words);
  return words.t('reading.example', { name, text: String(example), meant });
}

/** `filter` has left `passing` rows, of which those at `picked` are read. */
export function describeReading(
  table: Table,
  input: Input,
  feeds: Map<string, Feed>,
  picked: readonly number[],
  filter: string | undefined,
  passing = 0,
): Text[] {
  const parts: ((words: Translator) => string)[] = [];
  if (filter !== undefined && filter !== ALL_ROWS)
    parts.push(({ t }) => t('reading.rows', { formula: filter, passing, all: table.rows.length }));
  for (const [name, feed] of feeds) {
    const field = input.fields[name]!;
    if (!('column' in feed)) continue;
    const { column, row, heading, ranks = [], end } = feed;
    const about = { name: heading.name };
    if (field.kind === 'text' && field.isGroup && namingOf(table.rows, column) === 'first')
      parts.push(({ t }) => t('reading.groups', about));
    if (field.kind !== 'number' || end === 'max') continue;
    if (ranks.length > 0) parts.push(({ t }) => t('reading.ranks', { ...about, names: ranks.join(' < ') }));
    // Dozens of settings in the units that they were declared in would only bury the rest.
    if (!field.unit || (input.settings && !feed.unit)) continue;
    const [example] = picked.slice(0, SAMPLED_ROWS).flatMap((index) => {
      const read = quantityIn(textIn(feed, row ?? table.rows[index]!), readingOf(table, feed));
      return read && read !== 'unclear' && !read.unit && read.value !== 0 ? [read.value] : [];
    });
    const unit = feed.unit ?? unitsFor(field)[0]!;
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
