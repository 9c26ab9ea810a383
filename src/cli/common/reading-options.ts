// The flags that say how a table file is read.
import { InvalidArgumentError } from 'commander';
import type { Problem } from '../../core/base/problems';
import { FIELD_SHAPES, type ChoiceName, type Choices, type Shapes } from '../../core/sources/choices';
import { regionSchema, type Region } from '../../core/sources/regions';
import { parseList } from '../../core/tables/address';
import { COLUMN_TYPES, type ColumnType } from '../../core/tables/table';
import type { Remark } from '../../formats/common/format';
import { collect, wholeNumber } from './options';
import type { Subcommand } from './subcommand';

const FLAGS: Record<ChoiceName, string> = {
  encoding: '--encoding',
  delimiter: '--delimiter',
  decimal: '--decimal',
  apostrophes: '--no-apostrophes',
  headerRow: '--header-row',
  dataRow: '--data-row',
  comment: '--comment',
  whole: '--one-table',
  key: '--key',
  types: '--type',
  name: '--name',
  nested: '--nested',
  shapes: '--shape',
};

export interface ReadingOptions extends Omit<Choices, 'key' | 'types' | 'shapes' | 'parts' | 'comment'> {
  region?: Region[];
  oneTable?: boolean;
  key?: string[] | false;
  comment?: string | false;
  type?: Choices['types'];
  shape?: Shapes;
  sheet?: string;
  skip?: string[];
}

function delimiterNamed(text: string): string {
  const named = new Map([
    ['tab', '\t'],
    ['\\t', '\t'],
    ['comma', ','],
    ['semicolon', ';'],
    ['pipe', '|'],
    ['space', ' '],
  ]);
  const delimiter = named.get(text.toLowerCase()) ?? text;
  if (!/^[^"\r\n]$/.test(delimiter)) throw new InvalidArgumentError('It must be one character, or "tab".');
  return delimiter;
}

function collectType(text: string, earlier: Choices['types'] = []): Choices['types'] {
  const equals = text.lastIndexOf('=');
  const type = text.slice(equals + 1) as ColumnType;
  if (equals < 1 || !COLUMN_TYPES.includes(type))
    throw new InvalidArgumentError(`It needs the form COLUMN=TYPE, with one of ${COLUMN_TYPES.join(', ')}.`);
  return [...earlier, { column: text.slice(0, equals), type }];
}

function collectShape(text: string, earlier: Shapes = {}): Shapes {
  const equals = text.lastIndexOf('=');
  const shape = FIELD_SHAPES.find((known) => known === text.slice(equals + 1));
  if (equals < 1 || !shape)
    throw new InvalidArgumentError(`It needs the form FIELD=SHAPE, with one of ${FIELD_SHAPES.join(', ')}.`);
  return { ...earlier, [text.slice(0, equals)]: shape };
}

export function collectRegion(text: string, earlier: Region[] = []): Region[] {
  const [, sheet = '', range = '', layout = 'rows'] =
    /^(?:(.*)!)?([^!=]*)(?:=(rows|columns|pairs))?$/s.exec(text) ?? [];
  const unquoted = sheet.replace(/^'(.*)'$/s, (_, name: string) => name.replaceAll("''", "'"));
  const { data } = regionSchema.safeParse({
    sheet: unquoted,
    range: range.replaceAll('$', '').toUpperCase(),
    layout,
  });
  if (!data)
    throw new InvalidArgumentError(
      'It needs the form [SHEET!]RANGE[=rows|columns|pairs], such as Units!B2:G7=columns.',
    );
  return [...earlier, data];
}

export function choicesFrom(options: ReadingOptions): Choices {
  const {
    encoding,
    delimiter,
    decimal,
    apostrophes,
    nested,
    headerRow,
    dataRow,
    sheet,
    name,
    skip = [],
  } = options;
  const key = options.key === false ? [] : options.key?.flatMap(parseList).map(({ text }) => text);
  const table = {
    headerRow,
    dataRow,
    whole: options.oneTable,
    key,
    comment: options.comment === false ? '' : options.comment,
    types: options.type,
    shapes: options.shape,
  };
  const parts = [
    ...skip.map((part) => ({ part, skip: true, forRegions: true })),
    ...(sheet === undefined ? [] : [{ part: sheet, name, skip: false, forRegions: true, ...table }]),
  ];
  return {
    encoding,
    delimiter,
    decimal,
    apostrophes,
    nested,
    regions: options.region?.map((region) => ({ ...region, sheet: region.sheet || (sheet ?? '') })),
    ...(sheet === undefined && { name, ...table }),
    parts,
  };
}

export const withReadingOptions = (command: Subcommand) =>
  command
    .option('--key <COLUMN>', 'the key; several columns are comma-separated', collect)
    .option('--no-key', 'rows have no key')
    .option('--encoding <NAME>', 'the text encoding, such as utf-8, cp949, shift-jis, gbk or windows-1252')
    .option('--delimiter <CHAR>', 'what separates the cells: one character, or "tab"', delimiterNamed)
    .choiceOption('--decimal <MARK>', 'the decimal mark', ['point', 'comma'])
    .option('--apostrophes', 'an apostrophe before =, +, - or @ is not part of the text')
    .option('--no-apostrophes', 'every apostrophe is part of the text')
    .option('--header-row <N>', 'the row of column names, from 1; 0 for none', wholeNumber(0, 1_000_000))
    .option('--data-row <N>', 'the first row of data', wholeNumber(1, 1_000_000))
    .option('--one-table', 'read each sheet as one table, in which every row is a record')
    .option('--comment <MARKER>', 'what comment rows start with')
    .option('--no-comment', 'no row is a comment')
    .option('--type <COLUMN=TYPE>', "a column's type; repeatable", collectType)
    .choiceOption(
      '--nested <AS>',
      'whether nested values become columns and child tables, or stay in cells',
      ['tables', 'cells'],
    )
    .option(
      '--shape <FIELD=SHAPE>',
      'read one nested field as a cell, columns or a table; repeatable',
      collectShape,
    );

/** Names the flag that overrides a choice which the importer had to guess. */
export const guessHint = ({ choice }: Problem & Pick<Remark, 'choice'>): string | undefined =>
  choice && `(Change this with ${FLAGS[choice]}.)`;
