// A diff in words, for the screens, the command line and exports alike.
import { en } from '../i18n/en';
import type { Key, Translator } from '../i18n/translator';
import type { Bulk, Fact, TableChanges } from './changes';

const signed = (value: number, { language }: Translator, options: Intl.NumberFormatOptions) =>
  value.toLocaleString(language, { ...options, signDisplay: 'exceptZero' }).replace('-', '−');

/** `+3 (+10%)` */
export function describeDifference([before, after]: readonly [number, number], words: Translator): string {
  const difference = signed(after - before, words, { maximumSignificantDigits: 6 });
  const percent = signed((after - before) / Math.abs(before), words, {
    style: 'percent',
    maximumSignificantDigits: 3,
  });
  return before === 0 ? difference : `${difference} (${percent})`;
}

export function describeBulk(bulk: Bulk, words: Translator): string {
  const { t } = words;
  const { column, rows: count } = bulk;
  if (bulk.kind === 'set') {
    const [from, to] = [bulk.from, bulk.to].map((text) => text || t('diff.empty'));
    return t(bulk.from === undefined ? 'diff.bulkSet' : 'diff.bulkReplace', { column, count, from, to });
  }
  const amount =
    bulk.kind === 'scale' ? `×${bulk.amount}` : signed(bulk.amount, words, { maximumSignificantDigits: 10 });
  return t(bulk.isRounded ? 'diff.bulkRounded' : 'diff.bulk', { column, amount, count });
}

/** The names that the user gave, such as a parameter's, stay as they are. */
export const describeField = (field: readonly string[], { t }: Translator): string =>
  field
    .filter((part, at) => at === 0 || !['fields', 'en'].includes(part))
    .map((part, at) => (at === 0 && Object.hasOwn(en.part, part) ? t(`part.${part}` as Key) : part))
    .join(' › ');

/** A value of such a field. */
export function describePart(field: readonly string[], text: string | undefined, { t }: Translator): string {
  const [name] = field;
  if (!text) return t('diff.none');
  if (name === 'type' || name === 'mark' || name === 'statistic') return t(`${name}.${text}` as Key);
  return text === 'true' && field.length === 1 ? t('diff.yes') : text;
}

export function describeFact(
  { subject: kind, name, what, field = [], before, after }: Fact,
  words: Translator,
): string {
  const { t } = words;
  const subject = t(`subject.${kind}`, { name });
  if (what !== 'changed') return t(`diff.${what}Fact`, { subject }) + (after ? ` (= ${after})` : '');
  const [from, to] = [before, after].map((text) => describePart(field, text, words));
  return t('diff.changedFact', { subject, field: describeField(field, words), from, to });
}

/** `38 cells changed, 45 rows added` */
export function describeCounts({ state, counts }: TableChanges, { t }: Translator): string {
  if (state === 'added' || state === 'removed') return t(`diff.${state}Table`, { count: counts[state] });
  return (['changed', 'added', 'removed', 'moved', 'respelled'] as const)
    .flatMap((kind) => (counts[kind] > 0 ? t(`diff.${kind}`, { count: counts[kind] }) : []))
    .join(', ');
}
