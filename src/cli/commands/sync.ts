import { Option, type Command } from 'commander';
import { problem, UserError } from '../../core/base/problems';
import { explain } from '../../core/i18n/explain';
import { shownPath } from '../../core/sources/shown-path';
import type { Api } from '../../main/api';
import type { SyncedFile } from '../../main/sources/sync';
import { printChanges, tableJson } from '../common/diff-output';
import {
  mergeWithAnswers,
  answersFrom,
  HAS_CONFLICTS,
  printConflicts,
  unanswered,
  withAnswerOptions,
  type AnswerOptions,
} from '../common/conflicts';
import { deleteOption, forceOption, type JsonOption } from '../common/options';
import { english, print, printable, printJson, printTable, printWarnings } from '../common/output';
import { projectCommand } from '../common/subcommand';

type SyncOptions = JsonOption &
  AnswerOptions & { delete?: string[] } & Partial<
    Record<'pull' | 'push' | 'preview' | 'overwrite' | 'force' | 'recreate', boolean>
  >;

const MISSING_HINT = '(If it has moved, use steelyard relink. To write it again, add --recreate.)';

/** The files' hashes at preview time. They let the backend refuse a file that has changed since. */
const hashesOf = (files: SyncedFile[]) =>
  Object.fromEntries(files.flatMap(({ path, hash }) => (hash ? [[path, hash]] : [])));

async function writeBack(api: Api, files: SyncedFile[], options: SyncOptions, seen?: Record<string, string>) {
  const { force, recreate, preview } = options;
  printWarnings(files.flatMap(({ foreseen = [] }) => foreseen));
  if (preview) return printWarnings(files.flatMap(({ unreadable = [] }) => unreadable));
  if (files.length === 0) return;
  const { warnings } = await api.writeFiles({
    sources: files.map(({ source }) => source),
    seen,
    force,
    recreate,
    deletes: options.delete,
  });
  printWarnings(warnings);
}

/** With `--recreate`, clears the problems of missing files so that they are written instead of skipped. */
const withRecreated = (files: SyncedFile[], { recreate }: SyncOptions): SyncedFile[] =>
  files.map((file) => (recreate && file.missing ? { ...file, outgoing: [], problems: [] } : file));

async function push(api: Api, options: SyncOptions) {
  // Settling every conflict as "mine" makes the preview list all of the project's edits as outgoing.
  const plan = await api.previewSync({ prefer: 'mine' });
  printWarnings(plan.warnings.filter(({ code }) => code === 'earlierWriteCutOff'));
  // A file that is never written has no outside edits to lose.
  const files = withRecreated(plan.files, options).map((file) =>
    file.isReadOnly ? { ...file, incoming: undefined } : file,
  );
  const changed = files.filter(({ incoming }) => incoming);
  if (changed.length > 0 && !options.overwrite)
    throw new UserError(changed.map(({ path }) => problem('sourceChanged', {}, { place: path })));
  const wanted = files.filter(
    ({ incoming, outgoing, problems }) => (incoming ?? outgoing) && problems.length === 0,
  );
  await writeBack(api, wanted, options, hashesOf(files));
  return { files, conflicts: [] };
}

async function pullThenPush(api: Api, options: SyncOptions) {
  const plan = await mergeWithAnswers({ ...options, preview: true }, ({ preview, ...given }) =>
    api.previewSync(given),
  );
  printWarnings(plan.warnings);
  const files: SyncedFile[] = options.pull
    ? plan.files.map(({ outgoing, ...file }) => file)
    : withRecreated(plan.files, options);
  if (unanswered(plan.conflicts).length > 0) return { ...plan, files };
  if (!options.preview && files.some(({ incoming }) => incoming)) {
    const pulled = await api.pullFiles({ ...answersFrom(options), seen: hashesOf(files) });
    // The project or a file changed after the preview, so the planned write is out of date and is skipped.
    if (
      !pulled.isDone ||
      pulled.files.some(({ problems }, at) => problems.length > plan.files[at]!.problems.length)
    )
      return pulled;
  }
  await writeBack(
    api,
    files.filter(({ outgoing }) => outgoing),
    options,
  );
  return { ...plan, files };
}

function printFile(
  { path: pattern, incoming, outgoing, missing, deletes = [] }: SyncedFile,
  { push: isPush }: SyncOptions,
): void {
  const path = shownPath(pattern);
  if (missing && outgoing) return print(printable(`To ${path}: the whole file, which was missing.`));
  const directions = [
    [isPush ? `Outside edits to ${path} that are overwritten:` : `From ${path}:`, incoming],
    [`To ${path}:`, outgoing],
  ] as const;
  for (const [heading, tables] of directions) {
    if (!tables) continue;
    print(printable(heading));
    if (tables.length > 0) printChanges({ tables, settings: [] });
    else print('The file differs, but its cells read the same.');
    print('');
  }
  if (deletes.length > 0) print(printable(`Files to delete: ${deletes.join(', ')}\n`));
}

export function addSyncCommands(program: Command): void {
  withAnswerOptions(
    projectCommand(
      program,
      'sync',
      'merge in what changed in the source files, then write edits back; exits with 1 on conflicts',
      'game.steelyard',
      'game.steelyard --pull --prefer theirs',
    ),
  )
    .addOption(
      new Option('--pull', 'only bring in the changes made to the files').conflicts([
        'push',
        'overwrite',
        'recreate',
      ]),
    )
    .addOption(
      new Option('--push', 'only write edits back to the files').conflicts(['prefer', 'answer', 'value']),
    )
    .addOption(
      new Option('--overwrite', 'push even over changes made outside Steelyard, which are lost').implies({
        push: true,
        recreate: true,
      }),
    )
    .option('--recreate', 'recreate source files that have been deleted')
    .addOption(forceOption())
    .addOption(deleteOption())
    .option('--preview', 'show both directions, and change nothing')
    .projectAction(async ({ api }, options: SyncOptions) => {
      const { files, conflicts } = await (options.push ? push : pullThenPush)(api, options);
      const open = unanswered(conflicts);
      if (open.length > 0) process.exitCode = HAS_CONFLICTS;
      const skipped = files.filter(({ problems }) => problems.length > 0);
      for (const { path, problems } of skipped)
        printWarnings([...problems, problem('fileSkipped', {}, { place: path })], ({ code }) =>
          code === 'sourceMissing' ? MISSING_HINT : undefined,
        );
      const synced = open.length === 0 && skipped.length === 0 && !options.preview;
      if (options.json) {
        const described = files.map(({ path, incoming = [], outgoing = [], deletes, problems }) => ({
          path,
          [options.push ? 'overwritten' : 'incoming']: incoming.map((table) => tableJson(table)),
          outgoing: outgoing.map((table) => tableJson(table)),
          deletes,
          problems: problems.map((found) => explain(found, english)),
        }));
        return printJson({ synced, files: described, conflicts });
      }
      if (open.length === 0 || options.preview) for (const file of files) printFile(file, options);
      const pulled = options.push ? [] : files.filter(({ incoming }) => incoming);
      const written = files.filter(({ incoming, outgoing }) => outgoing ?? (options.push && incoming));
      if (open.length > 0) printConflicts(open);
      else if (files.length === 0) print('No table is linked to a file.');
      else if (options.preview) print('Nothing was changed.');
      else print(`Files pulled: ${pulled.length}. Written: ${written.length}. Left out: ${skipped.length}.`);
    });

  projectCommand(
    program,
    'relink',
    'say where a source file, or a folder of them, has been moved to',
    'game.steelyard Tables Data/Tables',
    'game.steelyard Tables/Units.csv Tables/Troops.csv',
  )
    .argument('<old>', 'where the file or folder was')
    .argument('<new>', 'where it is now')
    .projectAction(async ({ api }, from: string, to: string, { json }: JsonOption) => {
      const { files, warnings } = await api.relink({ from, to });
      printWarnings(warnings);
      if (json) printJson({ files });
      else
        printTable(
          ['Was', 'Is now'],
          files.map((file) => [file.from, file.to]),
          { whole: true },
        );
    });
}
