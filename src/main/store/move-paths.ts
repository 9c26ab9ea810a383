// Changes the paths of source files. A path is not part of the history, so it changes in every variant and undo step.
import path from 'node:path';
import { Draft } from '../../core/project/draft';
import type { Operation } from '../../core/project/operations';
import type { Items, Snapshot } from '../../core/project/snapshot';
import { fileNameOf } from '../../formats/common/file-set';
import { relativePath } from '../disk/files';
import type { Effects } from './effects';
import type { Project } from './project';
import type { SyncedFiles } from './synced';

/** Returns the new path for an old one. Both are relative to the project's folder. */
export type Move = (path: string) => string;

function movedSource(source: Items['sources'], move: Move): Items['sources'] {
  const moved = source.path === undefined ? undefined : move(source.path);
  return moved === source.path ? source : { ...source, path: moved, fileName: fileNameOf(moved!) };
}

const movedModel = (model: Items['models'], move: Move): Items['models'] =>
  model.folder === undefined ? model : { ...model, folder: move(model.folder) };

function movedSnapshot(snapshot: Snapshot, move: Move): Snapshot {
  const draft = new Draft(snapshot);
  for (const source of snapshot.all('sources')) draft.put('sources', source.id, movedSource(source, move));
  for (const model of snapshot.all('models')) draft.put('models', model.id, movedModel(model, move));
  return draft.snapshot;
}

function movedOperation(operation: Operation, move: Move): Operation {
  if (operation.kind !== 'putItem') return operation;
  const [before = null, after = null] = [operation.before, operation.after].map((item) => {
    if (item && operation.collection === 'sources') return movedSource(item as Items['sources'], move);
    return item && operation.collection === 'models' ? movedModel(item as Items['models'], move) : item;
  });
  return { ...operation, before, after };
}

function movedEffects(effects: Effects, move: Move): Effects {
  const moveAll = (files: SyncedFiles) =>
    Object.fromEntries(Object.entries(files).map(([file, hash]) => [move(file), hash]));
  const { synced, pulled } = effects;
  return {
    ...effects,
    synced: synced && [moveAll(synced[0]), moveAll(synced[1])],
    pulled: pulled?.map((edit) => ({ ...edit, path: move(edit.path) })),
  };
}

export function movePaths(project: Project, move: Move): void {
  project.write(() => {
    const { history, working } = project;
    for (const { parked, ...variant } of history.variants)
      if (parked) history.putVariant({ ...variant, parked: movedSnapshot(working.at(parked), move).hash });
    project.synced.movePaths(move);
    project.seenFiles.movePaths(move);
    project.steps.rewrite(({ operations, effects }) => ({
      operations: operations.map((operation) => movedOperation(operation, move)),
      effects: movedEffects(effects, move),
    }));
    project.setWorking(movedSnapshot(working, move));
  });
}

/** Rewrites the paths in a project that was copied to another folder, so that they lead to the same files as before. */
export const keepPathsFrom = (oldFolder: string, project: Project): void =>
  movePaths(project, (relative) => relativePath(project.folder, path.resolve(oldFolder, relative)));
