// Reads the value of a cell in an OpenDocument spreadsheet, and gives it a number format that Excel shows alike.
import { dateSerial } from '../parts/dates';
import { isOn, type Tree } from '../parts/tree';
import { unescapeXml } from '../parts/xml';
import type { PlainCell } from './plain-book';

const ERROR = /^#(?:NULL!|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|N\/A)$/;
const DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;
/** The most that a cell of Excel's holds. */
const MAX_SPACES = 32_767;

/** A tree keeps an element's text apart from its children, so their order is taken from `xml`. */
function paragraphText(xml: string, tree: Tree): string {
  if (tree.name === 's')
    return ' '.repeat(Math.min(Math.max(1, Number(tree.attributes['text:c']) || 1), MAX_SPACES));
  if (tree.name === 'tab') return '\t';
  if (tree.name === 'line-break') return '\n';
  if (tree.children.length === 0) return tree.text;
  let [text, from] = ['', tree.innerStart];
  for (const child of tree.children) {
    text += unescapeXml(xml.slice(from, child.start)) + paragraphText(xml, child);
    from = child.end ?? child.innerEnd;
  }
  return text + unescapeXml(xml.slice(from, tree.innerEnd));
}

function days(duration: string): number {
  const [, sign, ...parts] = DURATION.exec(duration) ?? [];
  const [whole = 0, hours = 0, minutes = 0, seconds = 0] = parts.map((part) => Number(part ?? 0));
  return sign === undefined
    ? NaN
    : (sign ? -1 : 1) * (whole + (hours * 3600 + minutes * 60 + seconds) / 86_400);
}

/** `tree` must have been parsed from `xml`. `format` is that of the cell's style. */
export function valueOfCell(
  xml: string,
  tree: Tree,
  format: string | undefined,
  from1904: boolean,
): PlainCell {
  const stated = (name: string) => tree.attributes[`office:${name}`];
  const paragraphs = tree.children.filter(({ name }) => name === 'p');
  const shown = () => paragraphs.map((paragraph) => paragraphText(xml, paragraph)).join('\n');
  if (tree.attributes['calcext:value-type'] === 'error' || stated('value-type') === 'error')
    return { value: { error: ERROR.test(shown()) ? shown() : '#VALUE!' } };
  switch (stated('value-type')) {
    case 'float':
    case 'currency':
      // A plain number would be read as a time or a share if it had the format of one.
      return { value: Number(stated('value')), format: /^[^"]*[:%]/.test(format ?? '') ? undefined : format };
    case 'percentage':
      return { value: Number(stated('value')), format: format?.endsWith('%') ? format : '0.00%' };
    case 'boolean':
      return { value: isOn(stated('boolean-value')) };
    case 'date': {
      const date = (stated('date-value') ?? '').replace(/Z$/, '');
      const value = dateSerial(date, 'date', from1904) ?? date;
      return { value, format: Number.isInteger(value) ? 'yyyy-mm-dd' : 'yyyy-mm-dd h:mm:ss' };
    }
    case 'time': {
      const value = days(stated('time-value') ?? '');
      return { value, format: value < 1 && /^[^"]*:/.test(format ?? '') ? format : '[h]:mm:ss' };
    }
    default:
      return {
        value: stated('string-value') ?? (paragraphs.length > 0 || stated('value-type') ? shown() : null),
      };
  }
}
