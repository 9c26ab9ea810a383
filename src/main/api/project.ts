import path from 'node:path';
import { z } from 'zod';
import { linkedSources } from '../../core/project/linked-sources';
import { countRows } from '../../core/project/pages';
import type { Snapshot, TableHead } from '../../core/project/snapshot';
import { isTimeline } from '../../core/timelines/view/timeline';
import { choicesFor, type PartChoices } from '../../core/sources/choices';
import { shownPath } from '../../core/sources/shown-path';
import { hashOf } from '../disk/hash';
import { fingerprint, isEdited } from '../edits/store-table';
import { describeOwn, modelsOf } from '../own-models/trust';
import { createProject } from '../store/create';
import { lastSynced, type SyncedFiles, type LastWrite } from '../store/synced';
import { handler, queuedHandler, type Context } from './handler';

const fileSchema = z.object({ file: z.string().min(1) });
const createSchema = fileSchema.extend({ copyOpen: z.boolean().optional() });

export const projectHandlers = {
  openProject: handler(z.object({ target: z.string() }), ({ target }, { session }) => session.open(target)),
  createProject: handler(createSchema, createAndOpen),
  /** Writes a copy of the project. The original stays open. */
  saveCopy: queuedHandler(fileSchema, ({ file }, { editor }) =>
    createProject(path.resolve(file), editor.project),
  ),
  closeProject: handler(z.void(), (_, { session }) =>
    session.changesFinished().then(() => session.closeProject()),
  ),
  describeProject: handler(z.object({ version: z.string().optional() }).or(z.void()), describeProject),
};

/** Makes a project, empty or as a copy of the open one, and opens it. */
async function createAndOpen({ file, copyOpen }: z.infer<typeof createSchema>, { session }: Context) {
  await session.changesFinished();
  createProject(path.resolve(file), copyOpen ? session.project : undefined);
  // Once a temporary copy has been saved under a name, it holds nothing that could be lost.
  if (copyOpen && session.opened?.copyOf) session.project.edited = false;
  return session.open(file);
}

function describeProject(input: { version?: string } | void, { session }: Context) {
  if (!session.opened) return null;
  const { copyOf, project, sources, fileWatch } = session.opened;
  const { all: synced, written } = project.synced;
  const { steps, file, history } = project;
  const working = project.at(input?.version);
  const models = working.all('models').map((model) => ({ ...describeOwn(model), id: model.id }));
  const known = modelsOf(working);
  return {
    name: project.name,
    file,
    /** An id that stays the same while the project is open, even if its file moves. */
    opening: project.opening,
    copyOf,
    readOnly: project.connection.readOnly,
    rescue: fileWatch.rescue,
    snapshot: working.hash,
    /** A hash that changes whenever a simulation's result may change. */
    simulated: hashOf(
      JSON.stringify([
        (['tables', 'scenarios', 'segments', 'targets'] as const).map((kind) => working.root[kind]),
        models,
      ]),
    ),
    tables: working.all('tables').map((head) => describeTable(working, head, synced, written)),
    /** The project's own models, without the built-in ones. */
    models,
    scenarios: working.all('scenarios'),
    timelines: working
      .all('scenarios')
      .filter((scenario) => isTimeline(known, scenario))
      .map(({ id, name }) => ({ id, name })),
    segments: working.all('segments'),
    targets: working.all('targets'),
    rules: working.all('rules'),
    studies: working.all('studies'),
    proposals: working.all('proposals'),
    variant: history.current.name,
    variants: history.variants.map((variant) => ({ name: variant.name, head: variant.head })),
    baseline: history.baseline,
    hasLinkedFiles: linkedSources(working).length > 0,
    changedFiles: sources.changed,
    missingFiles: sources.missing,
    undo: steps.next('undo')?.label ?? null,
    redo: steps.next('redo')?.label ?? null,
  };
}

function describeTable(
  snapshot: Snapshot,
  head: TableHead,
  synced: SyncedFiles,
  written: Map<string, LastWrite>,
) {
  const { groups, source, ...shape } = head;
  const file = source && snapshot.byId('sources', source.source);
  const isAsRead = !file || lastSynced(file, synced) === file.bytes;
  const region = file?.reading.regions?.find(({ part }) => part === source!.part);
  return {
    ...shape,
    /** A hash that changes whenever the table's rows do. */
    revision: hashOf(JSON.stringify(groups)),
    rows: countRows(groups),
    fileName: file && shownPath(file.fileName),
    /** The path of its file from the project's folder. */
    path: file?.path,
    /** Whether the table differs from its file. */
    edited: isAsRead ? isEdited(head) : !written.get(file.path!)?.tables.includes(fingerprint(head)),
    /** Whether it comes from a workbook that has formulas. */
    hasFormulas: Boolean(source?.sheet),
    /** For a table that is one region of a sheet: that sheet's name, and how the region is laid out. */
    sheet: region?.sheet,
    region: region?.layout,
    /** In a table of loose cells: where those are now that have left the address which names them. */
    movedCells: file && movedCells(choicesFor(file.reading, source.part)),
  };
}

function movedCells({ cells, cellNames = [] }: PartChoices): Record<string, string> | undefined {
  const places = cells && cellNames.map((name, at) => [name, cells[at]![0]!] as const);
  return places && Object.fromEntries(places.filter(([name, address]) => name !== address));
}
