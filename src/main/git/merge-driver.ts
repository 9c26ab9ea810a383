// Git's merge driver. It reads the three files that git passes, and writes the result over "mine".
import { withPlace, problemsOf, refuse } from '../../core/base/problems';
import { mapSides, type Side } from '../../core/merge/conflicts';
import { extensionOf, formatFor } from '../../formats';
import { hashOf } from '../disk/hash';
import { writeFiles } from '../disk/write-files';
import { readBytes } from '../sources/scan';
import { disputedAnswers, levelOf, readDisputed, writeDisputed } from './ancestors';
import { mergeBytes, type FileMerge, type MergeSettings } from './merge-bytes';
import { contentOf, isPointer, pointerTo } from './run-git';

export interface FileMergeRequest extends MergeSettings {
  files: Record<Side, string>;
  preview?: boolean;
}

type DriverFiles = Record<Side, Buffer>;

/** Merges the files, resolving LFS pointers and disputed bases first. The result is an LFS pointer if "mine" was one. */
function mergeContents(files: DriverFiles, request: FileMergeRequest): FileMerge {
  const { name, preview } = request;
  const open = (file: Buffer) => {
    const disputed = readDisputed(file);
    return contentOf(disputed ? (disputed.bytes ?? refuse('ancestorsDisagree')) : file, name);
  };
  try {
    return withPlace(name, () => {
      const merged = mergeBytes(mapSides(files, open) as DriverFiles, request);
      const isStored = merged.bytes && !preview && isPointer(files.mine);
      return isStored ? { ...merged, bytes: pointerTo(merged.bytes!, name) } : merged;
    });
  } catch (error) {
    return { conflicts: [], problems: problemsOf(error), warnings: [] };
  }
}

/** If git is merging common ancestors, this turns a conflict, now or in an earlier step, into a disputed base. */
function recordDispute(files: DriverFiles, request: FileMergeRequest, outcome: FileMerge): FileMerge {
  const isDisputed = [files.mine, files.theirs].some(readDisputed);
  if (request.preview || (outcome.bytes && !isDisputed)) return outcome;
  const level = levelOf(files);
  if (level === 0) return outcome;
  const { bytes } = outcome.bytes
    ? outcome
    : mergeContents(files, { ...request, answers: disputedAnswers(outcome.conflicts) });
  return { bytes: writeDisputed({ level, bytes }), conflicts: [], problems: [], warnings: [] };
}

/** Writes the result over mine, or else changes nothing. */
export function mergeFiles(request: FileMergeRequest) {
  withPlace(request.name, () => formatFor(extensionOf(request.name)));
  const files = mapSides(request.files, readBytes) as DriverFiles;
  const { bytes, ...outcome } = recordDispute(files, request, mergeContents(files, request));
  const isDone = bytes !== undefined && !request.preview;
  const file = request.files.mine;
  if (isDone) writeFiles([{ file, bytes, replaces: [hashOf(files.mine)], refusal: 'changedAgain' }]);
  return { isDone, isBase: isDone && readDisputed(bytes) !== undefined, ...outcome };
}
