// For writing labels and assumptions in both languages.
import type { Text } from './fields.js';
import type { TablePlace } from './outputs.js';

export const say = (en: string, ko: string) => ({ en, ko });

export const percent = (share: number): string => `${Number((share * 100).toPrecision(10))}%`;

export function joined(parts: readonly Text[], separator: string): Text {
  const inLanguage = (language: 'en' | 'ko') =>
    parts.map((part) => (typeof part === 'string' ? part : (part[language] ?? part.en))).join(separator);
  return say(inLanguage('en'), inLanguage('ko'));
}

/** The label and the place of a metric in a table. */
export function inTable<More extends object>(label: Text, row: Text, column: Text, more?: More) {
  const { chart } = (more ?? {}) as Partial<TablePlace>;
  // Away from its chart, a bare number does not say what it counts.
  const named = chart && typeof row === 'string' && /^\d+$/.test(row) ? joined([chart.x, row], ' ') : row;
  return { label: joined([named, column], ': '), table: { label, row, column, ...more } };
}
