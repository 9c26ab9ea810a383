import fs from 'node:fs';
import path from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import type { Api } from '../../main/api';
import type { Sides } from '../../main/api/diff';
import { replaceFile } from '../../main/disk/write-files';
import { changesJson, printChanges } from '../common/diff-output';
import { command } from '../common/subcommand';
import { isNullDevice, withTableFiles } from '../common/table-files';
import { collect, type JsonOption } from '../common/options';
import { print, printJson, printWarnings } from '../common/output';
import { choicesFrom, guessHint, withReadingOptions, type ReadingOptions } from '../common/reading-options';
import { withProject, withSession } from '../common/session';

const FORMATS = ['md', 'html', 'xlsx'] as const;

interface DiffOptions extends JsonOption {
  all?: boolean;
  out?: { file: string; format: (typeof FORMATS)[number] };
}

function outFile(file: string): DiffOptions['out'] {
  const format = FORMATS.find((known) => path.extname(file).toLowerCase() === `.${known}`);
  if (!format) throw new InvalidArgumentError('It must end in .md, .html or .xlsx.');
  return { file, format };
}

const isProject = (target: string) =>
  /^example:|\.steelyard$|(?:^|[\\/])steelyard\.json$/i.test(target) ||
  (fs.existsSync(target) && fs.statSync(target).isDirectory());

async function show(api: Api, sides: Sides, { json, all: unchanged, out }: DiffOptions): Promise<void> {
  if (out) {
    const { base64, warnings } = await api.exportDiff({
      sides,
      unchanged,
      format: out.format,
      language: 'en',
    });
    replaceFile(out.file, Buffer.from(base64, 'base64'));
    if (!json) {
      printWarnings(warnings, guessHint);
      return print(`Wrote ${out.file}.`);
    }
  }
  const changes = await api.diff({ sides, unchanged });
  printWarnings(changes.warnings, guessHint);
  if (json) printJson(changesJson(changes, unchanged));
  else printChanges(changes, unchanged);
}

export function addDiffCommand(program: Command): void {
  withReadingOptions(
    command(
      program,
      'diff',
      'compare two versions of a project, or two table files',
      'game.steelyard',
      'game.steelyard v1 v2 --out changes.html',
      'game.steelyard git:HEAD~3',
      'Items.csv Items.xlsx --key id',
    ),
  )
    .usage('[options] <project> [A [B]] | <file> <file>')
    .argument('<project>', 'a .steelyard file, a bundle folder or example:NAME; or the earlier file')
    .argument('[A]', 'the earlier version, or git:REV (default: the last); or the later file')
    .argument('[B]', 'the later version (default: working)')
    .option('--skip <SHEET>', 'leave a sheet out; repeatable', collect)
    .option('--name <FILE>', 'the real name of the two files, if they are temporary copies')
    .option('--all', 'also show the unchanged rows of each table that differs')
    .option('--out <FILE>', 'write the diff as .md, .html or .xlsx', outFile)
    .action(
      async (
        first: string,
        second: string | undefined,
        third: string | undefined,
        given: DiffOptions & ReadingOptions,
        self: Command,
      ) => {
        const { json, all, out, ...flags } = given;
        const { name, ...reading } = flags;
        const { EXTENSIONS, extensionOf } = await import('../../formats');
        const isTable = (file = '') => EXTENSIONS.includes(extensionOf(file));
        const areFiles = !isProject(first) && (isNullDevice(first) || [first, second, name].some(isTable));
        if (!areFiles) {
          if (Object.keys(flags).length > 0)
            self.error(
              'error: flags for reading files apply only when you compare two table files, such as a.csv and b.csv',
            );
          return withProject(first, {}, (api) => show(api, { before: second, after: third }, given));
        }
        if (second === undefined || third !== undefined) self.error('error: give two files, or a project');
        const isOut = (file: string) => out && path.resolve(file) === path.resolve(out.file);
        if ([first, second].some(isOut)) self.error('error: --out would replace one of the files to compare');
        return withTableFiles([first, second], { name, isTable }, (files) =>
          withSession({}, (api) => show(api, { files, choices: choicesFrom(reading) }, given)),
        );
      },
    );
}
