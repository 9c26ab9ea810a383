// Puts a diff into words, for the screens, the command line and exports alike.
import { en } from '../../locales/en';
import type { Text } from '../../sdk';
import { isFreelyNamed, namePart } from '../i18n/parts';
import type { Key, Translator } from '../i18n/translator';
import type { BulkChange, Fact, TableChanges } from './changes';
import { isRecord } from './facts';

const signed = (value: number, { language }: Translator, options: Intl.NumberFormatOptions) =>
  value.toLocaleString(language, { ...options, signDisplay: 'exceptZero' }).replace('-', '−');

/** Returns a text such as `+3 (+10%)`. */
export function describeDifference([before, after]: readonly [number, number], words: Translator): string {
  const difference = signed(after - before, words, { maximumSignificantDigits: 6 });
  const percent = signed((after - before) / Math.abs(before), words, {
    style: 'percent',
    maximumSignificantDigits: 3,
  });
  return before === 0 ? difference : `${difference} (${percent})`;
}

export function describeBulk(bulk: BulkChange, words: Translator): string {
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

/** Names a changed field. The user's own names stay as they are, and a model's names are shown as their `labels`. */
export const describeField = (
  field: readonly string[],
  words: Translator,
  labels: Fact['labels'] = [],
): string =>
  field
    .flatMap((part, at) => {
      if (labels[at]) return words.text(labels[at]);
      const isImplied = at > 0 && (part === 'fields' || (part === 'en' && words.language === 'en'));
      return isImplied ? [] : namePart(field, at, words);
    })
    .join(' › ');

/** For each field that holds one of a few fixed words: the sections of the catalogue that translate those words. */
const WORDED_IN: Record<string, (keyof typeof en)[]> = {
  type: ['type'],
  mark: ['mark'],
  statistic: ['statistic'],
  severity: ['severity'],
  status: ['status'],
  lock: ['locked'],
  kind: ['rule', 'study'],
  aim: ['study'],
  unit: ['target'],
};

const SWITCHES = ['helper', 'locked', 'override', 'strict'];

/** Puts a field's value into words. The value may be given as data or as text. */
export function describePart(field: readonly string[], value: unknown, words: Translator): string {
  const { t } = words;
  if (value === undefined || value === null || String(value) === '') return t('diff.none');
  if (Array.isArray(value))
    return value
      .map((item) => describePart([...field, ''], item, words))
      .join(isRecord(value[0]) ? '; ' : ', ');
  if (isRecord(value)) return describeRecord(field, value, words);
  const [part, text] = [field.at(-1)!, String(value)];
  if ((text === 'true' || text === 'false') && (SWITCHES.includes(part) || field.at(-2) === 'params'))
    return t(text === 'true' ? 'diff.yes' : 'diff.no');
  const sections =
    isFreelyNamed(field, field.length - 1) || !Object.hasOwn(WORDED_IN, part) ? [] : WORDED_IN[part]!;
  const section = sections.find((known) => Object.hasOwn(en[known], text));
  return section ? t(`${section}.${text}` as Key) : text;
}

function describeRecord(
  field: readonly string[],
  record: Record<string, unknown>,
  words: Translator,
): string {
  if (typeof record.en === 'string') return words.text(record as Text);
  const entries = Object.entries(record).filter(([, part]) => part !== undefined && part !== null);
  if (entries.length === 1 && ['formula', 'constant'].includes(entries[0]![0])) return String(entries[0]![1]);
  const described = entries.map(([name, part]) => {
    const path = [...field, name];
    return `${namePart(path, field.length, words)}: ${describePart(path, part, words)}`;
  });
  return described.join(', ') || words.t('diff.none');
}

export function describeFact(
  { subject: kind, name, what, count, field = [], before, after, labels, values = [before, after] }: Fact,
  words: Translator,
): string {
  const { t } = words;
  const subject = t(`subject.${kind}`, { name });
  if (what === 'moreFormulas') return t('diff.moreFormulas', { count });
  if (what !== 'changed') return t(`diff.${what}Fact`, { subject }) + (after ? ` (= ${after})` : '');
  const [from, to] = values.map((value) => describePart(field, value, words));
  return t('diff.changedFact', { subject, field: describeField(field, words, labels), from, to });
}

/** Returns a text such as `38 cells changed, 45 rows added`. */
export function describeCounts(
  { state, counts, withParent, recalculated = 0 }: TableChanges,
  { t }: Translator,
): string {
  if (state === 'added' || state === 'removed') return t(`diff.${state}Table`, { count: counts[state] });
  const { added = 0, removed = 0 } = withParent ?? {};
  const parts = {
    changed: counts.changed - recalculated,
    added: counts.added - added,
    addedWithParent: added,
    removed: counts.removed - removed,
    removedWithParent: removed,
    moved: counts.moved,
    respelled: counts.respelled,
    recalculated,
  };
  return (Object.keys(parts) as (keyof typeof parts)[])
    .flatMap((kind) => (parts[kind] > 0 ? t(`diff.${kind}`, { count: parts[kind] }) : []))
    .join(', ');
}
