import path from 'node:path';
import type { Command } from 'commander';
import { problem, refuse } from '../../core/base/problems';
import { absentParentsIn, isAboutAbsentParents } from '../../core/sources/absent-parents';
import { regionPart, type Region } from '../../core/sources/regions';
import { shownPath } from '../../core/sources/shown-path';
import type { Api } from '../../main/api';
import type { ImportedFile } from '../../main/sources/imported-file';
import type { Scan } from '../../main/sources/scan';
import {
  mergeWithAnswers,
  HAS_CONFLICTS,
  printConflicts,
  unanswered,
  withAnswerOptions,
  type AnswerOptions,
} from '../common/conflicts';
import { collect, deleteOption, forceOption, overwriteOption, versionOption } from '../common/options';
import { english, print, printJson, printTable, printWarnings } from '../common/output';
import { withProgress } from '../common/progress';
import {
  choicesFrom,
  collectRegion,
  guessHint,
  withReadingOptions,
  type ReadingOptions,
} from '../common/reading-options';
import { withProject } from '../common/session';
import { projectCommand } from '../common/subcommand';

interface ImportOptions extends ReadingOptions, AnswerOptions {
  include?: string[];
  exclude?: string[];
  separateFiles?: boolean;
  forget?: boolean;
  overwrite?: boolean;
  preview?: boolean;
  json?: boolean;
}

interface ExportOptions {
  out: string;
  format?: string;
  version?: string;
  overwrite?: boolean;
  force?: boolean;
  delete?: string[];
  descriptions?: boolean;
  apostrophes: boolean;
  preview?: boolean;
  json?: boolean;
}

const LEFT_OUT_SHOWN = 6;
const NO_APOSTROPHES = '(For a file that the game reads, add --no-apostrophes.)';

type ExportRequest = Parameters<Api['exportTables']>[0];
type ExportedFiles = Promise<{ file: string; tables: string[]; apostrophes: number; state?: string }[]>;

async function previewFiles(api: Api, request: ExportRequest): ExportedFiles {
  const { files, warnings } = await api.previewExport(request);
  printWarnings([
    ...warnings,
    ...files.flatMap((file) => [...file.problems, ...file.unreadable, ...file.foreseen]),
  ]);
  return files;
}

async function writeFiles(api: Api, request: ExportRequest): ExportedFiles {
  const { files, warnings } = await api.exportTables(request, {
    onProgress: (foreseen) => printWarnings(foreseen),
  });
  printWarnings(warnings);
  return files;
}

function printFileWarnings({ file, remarks, problems }: ImportedFile): void {
  const placed = remarks
    .filter((remark) => !isAboutAbsentParents(remark))
    .map((remark) => ({
      ...remark,
      place: [file, remark.part, remark.place].filter(Boolean).join(':'),
    }));
  printWarnings(placed, guessHint);
  printWarnings(problems.length > 0 ? [...problems, problem('fileSkipped', {}, { place: file })] : []);
}

const placeOf = ({ sheet, range, layout }: Region) => `${regionPart(sheet, range)} ${layout}`;

function printPreview({ file, reading, tables }: ImportedFile): void {
  const { encoding, delimiter } = reading;
  for (const { name, rows, key, columns, layout, sample, updates, extent } of tables.filter(
    ({ skipped }) => !skipped,
  )) {
    const facts = [
      extent && placeOf(extent),
      encoding,
      delimiter && `delimiter ${delimiter === '\t' ? 'tab' : delimiter}`,
      extent?.layout === 'rows' && `header row ${layout.headerRow}, data from row ${layout.dataRow}`,
      `key ${key.join(', ') || 'none'}`,
    ];
    print(
      `${shownPath(file)} → ${name} (${rows} rows, ${updates ? 'update' : 'new'})\n${facts.filter(Boolean).join('; ')}`,
    );
    printTable(
      columns.map((column) => column.name),
      [columns.map(({ type }) => `(${type})`), ...sample.slice(0, 5)],
    );
    print('');
  }
}

function printLeftOut({ engine, leftOut }: Pick<Scan, 'engine' | 'leftOut'>): void {
  if (leftOut.length === 0) return;
  print(`\nLeft out${engine ? ` of this ${engine} project` : ''}. To take any of it, add --include PATH.`);
  const rows = [...Map.groupBy(leftOut, ({ reason }) => reason)].map(([reason, places]) => {
    const names = places.map(({ path: file, count }) =>
      count ? `*${path.extname(file)} (${count})` : path.relative('.', file),
    );
    const more = names.length - LEFT_OUT_SHOWN;
    return [
      english.t(`leftOut.${reason}`),
      names.slice(0, LEFT_OUT_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : ''),
    ];
  });
  printTable(['Why', 'What'], rows, { whole: true });
}

export function addImportExportCommands(program: Command): void {
  withReadingOptions(
    withAnswerOptions(
      projectCommand(
        program,
        'import',
        'import files or folders; importing again merges, and exits with 1 on conflicts',
        'game.steelyard MyGame/',
        'game.steelyard Items.csv --key id --encoding cp949',
      ),
    ),
  )
    .argument('<path...>', "a game's folder, or table files")
    .option('--include <PATH>', 'take a file or folder that would be left out; repeatable', collect)
    .option('--exclude <PATH>', 'leave a file or folder out; repeatable', collect)
    .option('--separate-files', 'keep files with one record each as separate tables')
    .option('--preview', 'show how the files would be read, and change nothing')
    .option('--name <NAME>', "the table's name")
    .option('--sheet <SHEET>', 'apply --key, --name, --type and the row options to this sheet only')
    .option(
      '--region <[SHEET!]RANGE[=LAYOUT]>',
      'where a table lies, as rows, columns or pairs; repeatable',
      collectRegion,
    )
    .option('--skip <SHEET>', 'leave a sheet out; repeatable', collect)
    .option('--overwrite', "replace the tables with the files' content, losing any edits made in Steelyard")
    .option('--forget', 'drop the choices remembered from earlier imports')
    .projectAction(async ({ api }, paths: string[], options: ImportOptions) => {
      const scope = { paths, include: options.include, exclude: options.exclude };
      const request = {
        ...scope,
        separateFiles: options.separateFiles,
        choices: choicesFrom(options),
        forget: options.forget,
        overwrite: options.overwrite,
      };
      const { files, conflicts } = await mergeWithAnswers(options, async ({ preview, ...answers }) => {
        const read = preview ? api.previewImport : api.importFiles;
        const found = await withProgress((update) =>
          read({ ...request, ...answers }, { onProgress: ({ done, total }) => update(done / total) }),
        );
        return { files: found, conflicts: found.flatMap((file) => file.conflicts) };
      });
      files.forEach(printFileWarnings);
      printWarnings(absentParentsIn(files));
      if (unanswered(conflicts).length > 0) {
        process.exitCode = HAS_CONFLICTS;
        if (options.json) return printJson({ conflicts });
        printConflicts(unanswered(conflicts));
        return print('To take the files as they are, add --overwrite.');
      }
      const tables = files.flatMap(({ file, reading, tables }) =>
        tables
          .filter(({ skipped }) => !skipped)
          .map(
            ({
              name,
              rows,
              key,
              layout: { keyed, subject, folders, cells, cellNames, headAsChosen, ...layout },
              updates,
              extent,
            }) => ({
              name,
              rows,
              key,
              file,
              updated: updates,
              encoding: reading.encoding,
              delimiter: reading.delimiter,
              ...layout,
              ...(extent && { ...extent, sheet: extent.sheet || undefined }),
            }),
          ),
      );
      if (tables.length === 0) refuse('nothingImported');
      // Where every table fills its sheet, ranges would only clutter the list.
      const showsPlaces = files.some(({ reading }) => reading.regions?.length);
      if (options.json) printJson(tables);
      else if (options.preview) files.forEach(printPreview);
      else
        printTable(
          ['Table', 'Rows', 'Key', ...(showsPlaces ? ['Range', 'Layout'] : []), ''],
          tables.map(({ name, rows, key, updated, sheet = '', range, layout = '' }) => [
            name,
            `${rows}`,
            key.join(', '),
            ...(showsPlaces ? [range ? regionPart(sheet, range) : '', layout] : []),
            updated ? 'updated' : 'new',
          ]),
        );
      if (!options.json) printLeftOut(await api.scanPaths(scope));
    });

  projectCommand(
    program,
    'export',
    'write tables to a folder, with the names and formats of their source files',
    'game.steelyard --out Tables/',
    'game.steelyard Items --out review/ --format xlsx',
  )
    .argument('[table...]', 'the tables to write (default: all)')
    .requiredOption('--out <DIR>', 'the folder to write to')
    .option('--format <F>', 'convert to this format, such as csv, xlsx or json')
    .addOption(overwriteOption())
    .addOption(forceOption())
    .addOption(deleteOption())
    .option('--descriptions', "add a row with the columns' descriptions to a file that has none")
    .option(
      '--no-apostrophes',
      "in a new CSV file, do not put ' before text that a spreadsheet would run as a formula",
    )
    .option('--preview', 'show which files would change, and write nothing')
    .addOption(versionOption())
    .action((target: string, tables: string[], options: ExportOptions) =>
      withProject(target, {}, async (api) => {
        const { out: folder, descriptions: describe, delete: deletes, json, preview, ...others } = options;
        const files = await (preview ? previewFiles : writeFiles)(api, {
          ...others,
          folder,
          tables,
          describe,
          deletes,
        });
        for (const { file, apostrophes: cells } of options.apostrophes ? files : [])
          if (cells > 0)
            printWarnings([problem('apostrophesAdded', { cells }, { place: file })], () => NO_APOSTROPHES);
        if (json) printJson(files.map(({ file, tables, state }) => ({ file, tables, state })));
        else
          printTable(
            ['File', 'Tables', ''],
            files.map(({ file, tables, state = '' }) => [
              path.relative(folder, file),
              tables.join(', '),
              state,
            ]),
          );
      }),
    );
}
