import { Option, type Command } from 'commander';
import { explain } from '../../core/i18n/explain';
import { problem, Refusal } from '../../core/problems';
import type { Api } from '../../main/api';
import type { SyncedFile } from '../../main/exchange/sync';
import { printChanges, tableJson } from '../changes';
import {
  answered,
  answersFrom,
  HAS_CONFLICTS,
  printConflicts,
  unanswered,
  withAnswerOptions,
  type AnswerOptions,
} from '../conflicts';
import type { Json } from '../editing';
import { command, PROJECT } from '../options';
import { english, print, printable, printJson, report } from '../output';
import { withProject } from '../session';

type SyncOptions = Json & AnswerOptions & Partial<Record<'pull' | 'push' | 'preview' | 'overwrite', boolean>>;

/** So that a file which changes after its diff was taken is refused. */
const seenOf = (files: SyncedFile[]) =>
  Object.fromEntries(files.flatMap(({ path, hash }) => (hash ? [[path, hash]] : [])));

async function writeBack(api: Api, files: SyncedFile[], seen?: Record<string, string>): Promise<void> {
  if (files.length > 0)
    report('warning', (await api.writeFiles({ sources: files.map(({ source }) => source), seen })).warnings);
}

async function push(api: Api, { overwrite, preview }: SyncOptions) {
  // With every conflict settled for the project, the preview has all of its edits as outgoing.
  const { files } = await api.previewSync({ prefer: 'mine' });
  const changed = files.filter(({ incoming }) => incoming);
  if (changed.length > 0 && !overwrite)
    throw new Refusal(changed.map(({ path }) => problem('sourceChanged', {}, { place: path })));
  const wanted = files.filter(
    ({ incoming, outgoing, problems }) => (incoming ?? outgoing) && problems.length === 0,
  );
  if (!preview) await writeBack(api, wanted, seenOf(files));
  return { files, conflicts: [] };
}

async function pullThenPush(api: Api, options: SyncOptions) {
  const plan = await answered({ ...options, preview: true }, ({ preview, ...given }) =>
    api.previewSync(given),
  );
  report('warning', plan.warnings);
  const files: SyncedFile[] = options.pull ? plan.files.map(({ outgoing, ...file }) => file) : plan.files;
  if (options.preview || unanswered(plan.conflicts).length > 0) return { ...plan, files };
  if (files.some(({ incoming }) => incoming)) {
    const pulled = await api.pullFiles({ ...answersFrom(options), seen: seenOf(files) });
    // The project or a file has changed since the preview, so its account of the writing no longer holds.
    if (
      !pulled.isDone ||
      pulled.files.some(({ problems }, at) => problems.length > files[at]!.problems.length)
    )
      return pulled;
  }
  await writeBack(
    api,
    files.filter(({ outgoing }) => outgoing),
  );
  return { ...plan, files };
}

function printFile({ path, incoming, outgoing }: SyncedFile, { push: isPush }: SyncOptions): void {
  const directions = [
    [isPush ? `Outside edits to ${path} that are written over:` : `From ${path}:`, incoming],
    [`To ${path}:`, outgoing],
  ] as const;
  for (const [heading, tables] of directions) {
    if (!tables) continue;
    print(printable(heading));
    if (tables.length > 0) printChanges({ tables, settings: [] });
    else print('The file has changed, but none of its cells.');
    print('');
  }
}

export function addSyncCommand(program: Command): void {
  withAnswerOptions(
    command(
      program,
      'sync',
      'merge in what changed in the source files, then write edits back; exits with 1 on conflicts',
      'game.steelyard',
      'game.steelyard --pull --prefer theirs',
    ),
  )
    .argument(...PROJECT)
    .addOption(new Option('--pull', 'only take changes in').conflicts(['push', 'overwrite']))
    .addOption(new Option('--push', 'only write back').conflicts(['prefer', 'answer', 'value']))
    .addOption(new Option('--overwrite', 'push, and lose what was changed outside').implies({ push: true }))
    .option('--preview', 'show both directions, and change nothing')
    .action((target: string, options: SyncOptions) =>
      withProject(target, {}, async (api) => {
        const { files, conflicts } = await (options.push ? push : pullThenPush)(api, options);
        const open = unanswered(conflicts);
        if (open.length > 0) process.exitCode = HAS_CONFLICTS;
        const skipped = files.filter(({ problems }) => problems.length > 0);
        for (const { path, problems } of skipped)
          report('warning', [...problems, problem('fileSkipped', {}, { place: path })]);
        const synced = open.length === 0 && !options.preview;
        if (options.json) {
          const described = files.map(({ path, incoming = [], outgoing = [], problems }) => ({
            path,
            [options.push ? 'overwritten' : 'incoming']: incoming.map((table) => tableJson(table)),
            outgoing: outgoing.map((table) => tableJson(table)),
            problems: problems.map((found) => explain(found, english)),
          }));
          return printJson({ synced, files: described, conflicts });
        }
        if (open.length === 0 || options.preview) for (const file of files) printFile(file, options);
        const pulled = options.push ? [] : files.filter(({ incoming }) => incoming);
        const written = files.filter(({ incoming, outgoing }) => outgoing ?? (options.push && incoming));
        if (open.length > 0) printConflicts(open);
        else if (files.length === 0) print('No table is linked to a file.');
        else if (!synced) print('Nothing was changed.');
        else
          print(`Files pulled: ${pulled.length}. Written: ${written.length}. Left out: ${skipped.length}.`);
      }),
    );
}
