// Proposes the units of a timeline's times, where their headings do not state them.
import type { Input } from '../../../sdk';
import { inferUnit, statedUnit } from '../../binding/units';
import type { ColumnUnit } from '../../project/settings';
import { wordsOf } from '../../vocabulary/vocabulary';
import type { SurveyedColumn } from './survey';

/** Times in milliseconds are round numbers, which frames seldom all are. */
const isRound = ({ values }: SurveyedColumn) =>
  values.every((value) => value % 50 === 0) && values.some(Boolean);
const isBare = ({ texts }: SurveyedColumn) => texts.every((text) => /^[\d.,]*$/.test(text));

/** The units that are likely, by field. Where none is, the review of the binding asks. */
export function likelyUnits(
  input: Input,
  columns: Record<string, SurveyedColumn>,
): Record<string, ColumnUnit> {
  const times = Object.entries(columns).flatMap(([name, surveyed]) => {
    const field = input.fields[name];
    if (field?.kind !== 'number' || field.unit !== 'seconds' || !isBare(surveyed)) return [];
    const values = surveyed.values.filter(Boolean);
    const inferred = values.length > 0 ? inferUnit(field, surveyed.column, values) : undefined;
    return { name, surveyed, inferred, stated: statedUnit(field, surveyed.column) };
  });
  const seemsMs = ({ surveyed, inferred }: (typeof times)[number]) =>
    !inferred?.unit && inferred?.options[0] === 'ms' && isRound(surveyed);
  const hasMs = times.some((time) => seemsMs(time) || time.stated === 'ms');
  return Object.fromEntries(
    times.flatMap((time): [string, ColumnUnit][] => {
      const { name, surveyed, stated } = time;
      if (stated) return [];
      if (wordsOf(surveyed.name).includes('minute')) return [[name, 'minutes']];
      const isAlike = hasMs && isRound(surveyed) && surveyed.values.some((value) => value >= 500);
      return seemsMs(time) || isAlike ? [[name, 'ms']] : [];
    }),
  );
}
