// Describes a workbook's styles by their content, because their indexes change with every save.
import type { Workbook } from '../parts/workbook';
import { BLACK, colourReader } from './colours';
import { describeXml, type Lookup } from './describe-xml';
import { childOf, descendants, isOn, parseTree, type Tree } from '../parts/tree';

/** The formatting of one place, such as `{ fill: '#FFFF00' }`. */
export type Aspects = Record<string, string>;

/** Excel saves these number formats by id, and LibreOffice by code. */
const BUILT_IN_FORMATS: Record<string, string> = {
  0: 'General',
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  14: 'm/d/yyyy',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'm/d/yyyy h:mm',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  49: '@',
};
const FONT_SWITCHES = { b: 'bold', i: 'italic', strike: 'struck', outline: 'outlined', shadow: 'shadowed' };
const SIDES = ['left', 'right', 'top', 'bottom', 'diagonal'];

const words = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

export class Styles {
  /** By the index of a cell's style. */
  readonly looks: Aspects[];
  readonly #colour: (colour: Tree | undefined) => string;
  readonly #differential: Tree[];

  constructor({ archive, main }: Workbook) {
    const styles = parseTree(archive.readRelated(main, 'styles'));
    const list = (name: string) => childOf(styles.children[0], name)?.children ?? [];
    this.#colour = colourReader(parseTree(archive.readRelated(main, 'theme')), styles);
    this.#differential = list('dxfs');
    const codes = new Map(
      list('numFmts').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
    );
    const [fonts, fills, borders] = [list('fonts'), list('fills'), list('borders')];
    this.looks = list('cellXfs').map((style) => {
      const { fontId = 0, fillId = 0, borderId = 0, numFmtId = '0' } = style.attributes;
      const code = codes.get(numFmtId) ?? BUILT_IN_FORMATS[numFmtId] ?? `built-in ${numFmtId}`;
      return {
        font: this.font(fonts[Number(fontId)]),
        fill: this.#fill(fills[Number(fillId)]),
        border: this.#border(borders[Number(borderId)]),
        'number format': numberFormat(code),
        alignment: describeXml(childOf(style, 'alignment')),
        protection: describeXml(childOf(style, 'protection')),
      };
    });
  }

  /** Describes the colours and differential styles inside any element. */
  readonly lookup: Lookup = {
    element: (tree) => {
      if (tree.name === 'dxf') return this.#differences(tree);
      const isColour =
        /colou?r/i.test(tree.name) && ['rgb', 'theme', 'indexed'].some((key) => key in tree.attributes);
      return isColour ? `${tree.name}(${this.#colour(tree)})` : undefined;
    },
  };

  font(font: Tree | undefined): string {
    const value = (name: string) => childOf(font, name)?.attributes.val;
    const switches = Object.entries(FONT_SWITCHES).map(
      ([name, word]) => childOf(font, name) && isOn(value(name) ?? '1') && word,
    );
    const underline = childOf(font, 'u') && (value('u') ?? 'single');
    const colour = this.#colour(childOf(font, 'color'));
    return words(
      value('name') ?? value('rFont'),
      value('sz') && String(Number(value('sz'))),
      ...switches,
      underline !== 'none' && underline && `${underline} underline`,
      value('vertAlign') !== 'baseline' && value('vertAlign'),
      colour !== BLACK && colour,
    );
  }

  /** Describes the runs of a rich text: the length and font of each. */
  runs(text: Tree): string {
    return descendants(text, 'r')
      .map((run) => `${childOf(run, 't')?.text.length}: ${this.font(childOf(run, 'rPr'))}`)
      .join(', ');
  }

  /** What a conditional format does to a cell. */
  differential(index: string | undefined): string {
    return this.#differences(this.#differential[Number(index)]);
  }

  #differences(style: Tree | undefined): string {
    // In a differential style, a solid fill stores its colour as the background colour.
    const [pattern] = style ? descendants(style, 'patternFill') : [];
    const background = childOf(pattern, 'bgColor');
    const isPlain = background && (pattern!.attributes.patternType ?? 'solid') === 'solid';
    return words(
      this.font(childOf(style, 'font')),
      isPlain ? `fill ${this.#colour(background)}` : this.#fill(childOf(style, 'fill')),
      this.#border(childOf(style, 'border')),
      numberFormat(childOf(style, 'numFmt')?.attributes.formatCode ?? ''),
    );
  }

  #fill(fill: Tree | undefined): string {
    const pattern = childOf(fill, 'patternFill');
    if (!pattern) return describeXml(fill?.children[0], this.lookup);
    const { patternType = 'none' } = pattern.attributes;
    const [front, back] = ['fgColor', 'bgColor'].map((name) => this.#colour(childOf(pattern, name)));
    return patternType === 'none' ? '' : patternType === 'solid' ? front! : words(patternType, front, back);
  }

  #border(border: Tree | undefined): string {
    const lines = SIDES.map((name) => {
      const side = childOf(border, name);
      const { style = 'none' } = side?.attributes ?? {};
      return style !== 'none' && words(name, style, this.#colour(childOf(side, 'color')));
    });
    const diagonals = ['diagonalUp', 'diagonalDown'].filter((name) => isOn(border?.attributes[name]));
    return words(...lines, ...diagonals);
  }
}

/** Normalises a number format, in which literal text may be quoted or escaped and letters may be in either case. */
const numberFormat = (code: string) => code.replace(/["\\]/g, '').toLowerCase();
