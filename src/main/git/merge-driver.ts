// Git's merge driver. It reads the three files that git passes, and writes the result over "mine".
import { withPlace, problemsOf, refuse } from '../../core/base/problems';
import { mapSides, type Side } from '../../core/merge/conflicts';
import { extensionOf, formatFor } from '../../formats';
import { hashOf } from '../disk/hash';
import { writeFiles } from '../disk/write-files';
import { readBytes } from '../sources/find-files';
import { disputedAnswers, levelOf, readDisputed, writeDisputed } from './ancestors';
import { mergeBytes, type FileMerge, type MergeSettings } from './merge-bytes';
import { contentOf, isPointer, pointerTo } from './run-git';

export interface FileMergeRequest extends MergeSettings {
  files: Record<Side, string>;
  preview?: boolean;
}

type Handed = Record<Side, Buffer>;

/** Merges the files, resolving LFS pointers and disputed bases first. The result is an LFS pointer if "mine" was one. */
function mergeHanded(handed: Handed, request: FileMergeRequest): FileMerge {
  const { name, preview } = request;
  const open = (file: Buffer) => {
    const disputed = readDisputed(file);
    return contentOf(disputed ? (disputed.bytes ?? refuse('ancestorsDisagree')) : file, name);
  };
  try {
    return withPlace(name, () => {
      const merged = mergeBytes(mapSides(handed, open) as Handed, request);
      const isStored = merged.bytes && !preview && isPointer(handed.mine);
      return isStored ? { ...merged, bytes: pointerTo(merged.bytes!, name) } : merged;
    });
  } catch (error) {
    return { conflicts: [], problems: problemsOf(error), warnings: [] };
  }
}

/** If git is merging common ancestors, this turns a conflict, now or in an earlier step, into a disputed base. */
function settleAncestors(handed: Handed, request: FileMergeRequest, outcome: FileMerge): FileMerge {
  const isDisputed = [handed.mine, handed.theirs].some(readDisputed);
  if (request.preview || (outcome.bytes && !isDisputed)) return outcome;
  const level = levelOf(handed);
  if (level === 0) return outcome;
  const { bytes } = outcome.bytes
    ? outcome
    : mergeHanded(handed, { ...request, answers: disputedAnswers(outcome.conflicts) });
  return { bytes: writeDisputed({ level, bytes }), conflicts: [], problems: [], warnings: [] };
}

/** Writes the result over mine, or else changes nothing. */
export function mergeFiles(request: FileMergeRequest) {
  withPlace(request.name, () => formatFor(extensionOf(request.name)));
  const handed = mapSides(request.files, readBytes) as Handed;
  const { bytes, ...outcome } = settleAncestors(handed, request, mergeHanded(handed, request));
  const isDone = bytes !== undefined && !request.preview;
  const file = request.files.mine;
  if (isDone) writeFiles([{ file, bytes, replaces: [hashOf(handed.mine)], refusal: 'changedAgain' }]);
  return { isDone, isBase: isDone && readDisputed(bytes) !== undefined, ...outcome };
}
