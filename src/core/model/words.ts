// For writing labels and assumptions in both languages.
import type { Text } from './fields.js';

export const say = (en: string, ko: string) => ({ en, ko });

export const percent = (share: number): string => `${Number((share * 100).toPrecision(10))}%`;

export function joined(parts: readonly Text[], separator: string): Text {
  const inLanguage = (language: 'en' | 'ko') =>
    parts.map((part) => (typeof part === 'string' ? part : (part[language] ?? part.en))).join(separator);
  return say(inLanguage('en'), inLanguage('ko'));
}

/** The label and the place of a metric in a table. */
export const inTable = <More extends object>(label: Text, row: Text, column: Text, more?: More) => ({
  label: joined([row, column], ': '),
  table: { label, row, column, ...more },
});
