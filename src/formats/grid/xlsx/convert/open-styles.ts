// Reads the styles of an OpenDocument spreadsheet: number formats as Excel spells them, bold, and the widths of columns.
import { childOf, descendants, isOn, type Tree } from '../parts/tree';
import type { PlainCell } from './plain-book';

export type CellStyle = Pick<PlainCell, 'format' | 'isBold'>;

const MAX_PLACES = 30;
const PIXELS: Record<string, number> = { in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, pc: 16, px: 1 };
/** Excel measures a column in digits of its usual font. */
const DIGIT_PIXELS = 7;

function digitsOf({ name, attributes }: Tree): string {
  const count = (what: string, usual = 0) =>
    Math.min(Math.max(0, Number(attributes[`number:${what}`] ?? usual) || 0), MAX_PLACES);
  const places = count('decimal-places');
  const decimals = '0'.repeat(Math.min(places, count('min-decimal-places', places))).padEnd(places, '#');
  const whole = isOn(attributes['number:grouping']) ? '#,##0' : '0'.repeat(count('min-integer-digits') || 1);
  return whole + (decimals && `.${decimals}`) + (name === 'scientific-number' ? 'E+00' : '');
}

function timeFormatOf(style: Tree): string {
  const has = (name: string) => childOf(style, name) !== undefined;
  if (style.attributes['number:truncate-on-overflow'] === 'false') return '[h]:mm:ss';
  if (!has('hours')) return 'mm:ss';
  return has('seconds') || has('am-pm') ? 'h:mm:ss' : 'h:mm';
}

function formatOf(style: Tree): string | undefined {
  if (style.name === 'time-style') return timeFormatOf(style);
  const number = childOf(style, 'number') ?? childOf(style, 'scientific-number');
  if (style.name === 'percentage-style') return `${number ? digitsOf(number) : 0}%`;
  // A number that names no decimal places shows as many as it has.
  if (number?.attributes['number:decimal-places'] === undefined) return undefined;
  const isWord = ({ name, text }: Tree) => ['text', 'currency-symbol'].includes(name) && text !== '';
  return style.children
    .map((part) =>
      part === number ? digitsOf(part) : isWord(part) ? `"${part.text.replaceAll('"', '')}"` : '',
    )
    .join('');
}

export function stylesIn(trees: Tree[]) {
  const byName = (...names: string[]) =>
    new Map(
      trees
        .flatMap((tree) => descendants(tree, ...names))
        .map((style) => [style.attributes['style:name'], style]),
    );
  const formats = byName('time-style', 'percentage-style', 'number-style', 'currency-style');
  const styles = byName('style');

  /** What a style says, or else the nearest of its parents that says anything. */
  function stated(name: string | undefined, read: (style: Tree) => string | undefined) {
    const seen = new Set<Tree>();
    for (let style = styles.get(name); style && !seen.has(style);) {
      if (read(style)) return read(style);
      seen.add(style);
      style = styles.get(style.attributes['style:parent-style-name']);
    }
    return undefined;
  }

  function readCellStyle(name: string | undefined): CellStyle {
    const dataStyle = stated(name, ({ attributes }) => attributes['style:data-style-name']);
    const own = dataStyle === undefined ? undefined : formats.get(dataStyle);
    // A format of several parts is that of its last one, and maps positive numbers to the first.
    const shown = formats.get(childOf(own, 'map')?.attributes['style:apply-style-name']) ?? own;
    const weight = stated(name, (style) => childOf(style, 'text-properties')?.attributes['fo:font-weight']);
    return { format: shown && formatOf(shown), isBold: weight === 'bold' || Number(weight) >= 600 };
  }

  const known = new Map<string | undefined, CellStyle>();
  return {
    ofCell: (name: string | undefined): CellStyle =>
      known.get(name) ?? known.set(name, readCellStyle(name)).get(name)!,
    widthOf(name: string | undefined): number | undefined {
      const width = childOf(styles.get(name), 'table-column-properties')?.attributes['style:column-width'];
      const [, amount, unit = ''] = /^([\d.]+)([a-z]+)$/.exec(width ?? '') ?? [];
      return (Number(amount) * PIXELS[unit]!) / DIGIT_PIXELS || undefined;
    },
  };
}
