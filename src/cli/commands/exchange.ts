import path from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { problem, refuse, type Problem } from '../../core/problems';
import type { ChoiceName, Choices } from '../../core/sources/choices';
import { parseList } from '../../core/tables/address';
import { COLUMN_TYPES, type ColumnType } from '../../core/tables/table';
import type { ImportedFile } from '../../main/exchange/import';
import type { Remark } from '../../main/formats/format';
import { collect, command, PROJECT, wholeNumber } from '../options';
import { print, printJson, printTable, report } from '../output';
import { withProgress } from '../progress';
import { withProject } from '../session';

const FLAGS: Record<ChoiceName, string> = {
  encoding: '--encoding',
  delimiter: '--delimiter',
  decimal: '--decimal',
  headerRow: '--header-row',
  dataRow: '--data-row',
  comment: '--comment',
  key: '--key',
  types: '--type',
  name: '--name',
};

interface ImportOptions extends Omit<Choices, 'key' | 'types' | 'parts' | 'comment'> {
  key?: string[] | false;
  comment?: string | false;
  type?: Choices['types'];
  sheet?: string;
  name?: string;
  skip?: string[];
  forget?: boolean;
  preview?: boolean;
  json?: boolean;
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

function choicesFrom({
  encoding,
  delimiter,
  decimal,
  headerRow,
  dataRow,
  sheet,
  name,
  skip = [],
  ...options
}: ImportOptions): Choices {
  const key = options.key === false ? [] : options.key?.flatMap(parseList).map(({ text }) => text);
  const table = {
    headerRow,
    dataRow,
    key,
    comment: options.comment === false ? '' : options.comment,
    types: options.type,
  };
  const parts = [
    ...skip.map((part) => ({ part, skip: true })),
    ...(sheet === undefined ? [] : [{ part: sheet, name, skip: false, ...table }]),
  ];
  return { encoding, delimiter, decimal, ...(sheet === undefined && { name, ...table }), parts };
}

function warnOf({ file, remarks, problems }: ImportedFile): void {
  const placed = remarks.map((remark) => ({
    ...remark,
    place: [file, remark.part, remark.place].filter(Boolean).join(':'),
  }));
  const hint = (remark: Problem) =>
    (remark as Remark).choice && `(Change this with ${FLAGS[(remark as Remark).choice!]}.)`;
  report('warning', placed, hint);
  report('warning', problems.length > 0 ? [...problems, problem('fileSkipped', {}, { place: file })] : []);
}

function printPreview({ file, reading, tables }: ImportedFile): void {
  const { encoding, delimiter } = reading;
  for (const { name, rows, key, columns, layout, sample, updates } of tables.filter(
    ({ skipped }) => !skipped,
  )) {
    const facts = [
      encoding,
      delimiter && `delimiter ${delimiter === '\t' ? 'tab' : delimiter}`,
      layout.headerRow !== undefined && `header row ${layout.headerRow}, data from row ${layout.dataRow}`,
      `key ${key.join(', ') || 'none'}`,
    ];
    print(
      `${file} → ${name} (${rows} rows, ${updates ? 'update' : 'new'})\n${facts.filter(Boolean).join('; ')}`,
    );
    printTable(
      columns.map((column) => column.name),
      [columns.map(({ type }) => `(${type})`), ...sample.slice(0, 5)],
    );
    print('');
  }
}

export function addExchangeCommands(program: Command): void {
  command(
    program,
    'import',
    'import files or folders; importing again updates',
    'game.steelyard Tables/',
    'game.steelyard Items.csv --key id --encoding cp949',
  )
    .argument(...PROJECT)
    .argument('<path...>', 'table files, or folders of them')
    .option('--preview', 'show how the files would be read, and change nothing')
    .option('--key <COLUMN>', 'the key; several columns are comma-separated', collect)
    .option('--no-key', 'rows have no key')
    .option('--encoding <NAME>', 'such as utf-8, cp949, shift-jis, gbk or windows-1252')
    .option('--delimiter <CHAR>', 'one character, or "tab"', delimiterNamed)
    .addOption(new Option('--decimal <MARK>', 'the decimal mark').choices(['point', 'comma']))
    .option('--header-row <N>', 'the row of column names, from 1; 0 for none', wholeNumber(0, 1_000_000))
    .option('--data-row <N>', 'the first row of data', wholeNumber(1, 1_000_000))
    .option('--comment <MARKER>', 'what comment rows start with')
    .option('--no-comment', 'no row is a comment')
    .option('--type <COLUMN=TYPE>', "a column's type; repeatable", collectType)
    .option('--name <NAME>', "the table's name")
    .option('--sheet <SHEET>', 'apply --key, --name, --type and the row options to this sheet only')
    .option('--skip <SHEET>', 'leave a sheet out; repeatable', collect)
    .option('--forget', 'drop the choices remembered from earlier imports')
    .action((target: string, paths: string[], options: ImportOptions) =>
      withProject(target, {}, async (api) => {
        const request = { paths, choices: choicesFrom(options), forget: options.forget };
        const read = options.preview ? api.previewImport : api.importFiles;
        const files = await withProgress((update) =>
          read(request, { onProgress: ({ done, total }) => update(done / total) }),
        );
        files.forEach(warnOf);
        const tables = files.flatMap(({ file, reading, tables }) =>
          tables
            .filter(({ skipped }) => !skipped)
            .map(({ name, rows, key, layout, updates }) => ({
              name,
              rows,
              key,
              file,
              updated: updates,
              encoding: reading.encoding,
              delimiter: reading.delimiter,
              ...layout,
            })),
        );
        if (tables.length === 0) refuse('nothingImported');
        if (options.json) printJson(tables);
        else if (options.preview) files.forEach(printPreview);
        else
          printTable(
            ['Table', 'Rows', 'Key', ''],
            tables.map(({ name, rows, key, updated }) => [
              name,
              `${rows}`,
              key.join(', '),
              updated ? 'updated' : 'new',
            ]),
          );
      }),
    );

  command(
    program,
    'export',
    "write tables under their sources' names, in their sources' formats",
    'game.steelyard --out Tables/',
    'game.steelyard Items --out review/ --format xlsx',
  )
    .argument(...PROJECT)
    .argument('[table...]', 'the tables to write (default: all)')
    .requiredOption('--out <DIR>', 'the folder to write to')
    .addOption(new Option('--format <F>', 'convert to this format').choices(['csv', 'tsv', 'xlsx', 'json']))
    .option('--overwrite', 'replace a source file even if it has changed since it was imported')
    .action(
      (
        target: string,
        tables: string[],
        options: { out: string; format?: string; overwrite?: boolean; json?: boolean },
      ) =>
        withProject(target, {}, async (api) => {
          const { files, warnings } = await api.exportTables({
            folder: options.out,
            tables,
            format: options.format,
            overwrite: options.overwrite,
          });
          report('warning', warnings);
          if (options.json) printJson(files);
          else
            printTable(
              ['File', 'Tables'],
              files.map(({ file, tables }) => [path.relative(options.out, file), tables.join(', ')]),
            );
        }),
    );
}
