// Helpers for writing labels and assumptions in English and Korean.
import type { Text } from './fields.js';
import type { TablePlace } from './outputs.js';

export const say = (en: string, ko: string) => ({ en, ko });

export const percent = (share: number): string => `${Number((share * 100).toPrecision(10))}%`;

export function joined(parts: readonly Text[], separator: string): Text {
  const inLanguage = (language: 'en' | 'ko') =>
    parts.map((part) => (typeof part === 'string' ? part : (part[language] ?? part.en))).join(separator);
  return say(inLanguage('en'), inLanguage('ko'));
}

const MAX_NAMED = 5;

/**
 * Returns an assumption saying that only the first group is played, as none was chosen. Empty if there are no `others`.
 */
export function onlyTheFirst(
  kind: { en: string; ko: string },
  name: string,
  others: readonly string[],
): Text[] {
  const listed =
    others
      .slice(0, MAX_NAMED)
      .map((other) => `“${other}”`)
      .join(', ') + (others.length > MAX_NAMED ? ', …' : '');
  const line = say(
    `Only the ${kind.en} “${name}” is played, the first of ${others.length + 1}. Choose another in the settings: ${listed}.`,
    `${kind.ko} ${others.length + 1}개 중 첫 번째인 “${name}”만 계산했습니다. 설정에서 다른 것을 고를 수 있습니다: ${listed}.`,
  );
  return others.length > 0 ? [line] : [];
}

/** Returns the `label` and `table` of a metric that is shown in a table cell. Spread them into its spec. */
export function inTable<More extends object>(label: Text, row: Text, column: Text, more?: More) {
  const { chart } = (more ?? {}) as Partial<TablePlace>;
  // Away from its chart, a bare number does not say what it counts.
  const named = chart && typeof row === 'string' && /^\d+$/.test(row) ? joined([chart.x, row], ' ') : row;
  return { label: joined([named, column], ': '), table: { label, row, column, ...more } };
}
