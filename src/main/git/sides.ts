// Holds the base, mine and theirs of one file as snapshots of a project that exists only in memory.
import { withPlace, UserError, refuse, type Problem } from '../../core/base/problems';
import {
  ConflictResolver,
  type Answer,
  type Answers,
  type Conflict,
  type EditedSide,
  type Side,
} from '../../core/merge/conflicts';
import { Draft } from '../../core/project/draft';
import { Snapshot } from '../../core/project/snapshot';
import { fromIdRanges, type Source } from '../../core/project/source';
import type { Choices } from '../../core/sources/choices';
import { extensionOf, formatFor } from '../../formats';
import type { RowsByPart } from '../../formats/common/format';
import { finishDraft } from '../edits/finish-draft';
import { withFile } from '../sources/merge-file';
import { warningsOfWriting, writeBack } from '../sources/write-back';
import type { StoredObjects } from '../store/objects';
import { mergeInto } from '../versions/merge';

const SOURCE = 1;

/** Skips conflicts in types and keys. Without a project they are only inferred from the cells, so nobody chose them. */
class FileConflictResolver extends ConflictResolver {
  override ask(question: Omit<Conflict, 'id' | 'answer'>): Answer {
    const isInferred = ['column type', 'table key'].includes(`${question.subject} ${question.field}`);
    // Formulas may yet be carried over between the merged files, so only those can tell which are lost.
    return isInferred
      ? 'mine'
      : super.ask(question.kind === 'deleted' ? { ...question, frozen: undefined } : question);
  }
}

export interface WrittenMerge {
  resolver: ConflictResolver;
  /** The merged file, or the reason why it cannot be written, such as a character that its encoding lacks. */
  bytes: Buffer | UserError;
  /** Whether the file has a place for every merged table. */
  holdsAll: boolean;
  /** The rows that the file did not have before. */
  newRows: RowsByPart;
  warnings: Problem[];
}

/** Returns undefined for a file that is empty or could not be written. */
export const asFile = (bytes: Buffer | UserError) =>
  bytes instanceof UserError || bytes.length === 0 ? undefined : bytes;

function newRowsOf(snapshot: Snapshot): RowsByPart {
  const linked = snapshot.all('tables').filter((head) => head.source);
  return new Map(
    linked.map(({ name, source }) => {
      const read = new Set(fromIdRanges(source!.rowIds));
      return [source!.part, snapshot.table(name).rows.flatMap(({ id }, at) => (read.has(id) ? [] : at))];
    }),
  );
}

export class FileSides {
  readonly bytes: Record<Side, Buffer>;
  /** The guesses that were made in reading the files, one of each kind. */
  readonly guesses: Problem[] = [];
  readonly #objects: StoredObjects;
  readonly #source: Source;
  readonly #snapshots: Record<Side, Snapshot>;

  constructor(objects: StoredObjects, fileName: string, choices: Choices, bytes: Record<Side, Buffer>) {
    [this.#objects, this.bytes] = [objects, bytes];
    this.#source = { id: SOURCE, fileName, choices, reading: {}, bytes: objects.putBytes(Buffer.alloc(0)) };
    const empty = new Draft(Snapshot.empty(objects));
    empty.put('sources', SOURCE, this.#source);
    // Git gives an empty base where both sides have added the file.
    const base = bytes.base.length > 0 ? this.#read(empty.snapshot, 'base') : empty.snapshot;
    this.#snapshots = { base, mine: this.#read(base, 'mine'), theirs: this.#read(base, 'theirs') };
  }

  #read(start: Snapshot, side: Side): Snapshot {
    const { fileName, choices } = this.#source;
    return withPlace(`${fileName} (${side})`, () => {
      const extension = extensionOf(fileName);
      const format = formatFor(extension);
      const tables = format.isText ? format.read(this.bytes[side], extension, choices).tables : [];
      // An engine's file often has a list of numbers beside its records, and could otherwise never be merged.
      const lists = tables.filter(({ isPlainList }) => isPlainList).length;
      if (lists > 0 && (lists === tables.length || !format.mergesByLines)) refuse('notRecords');
      const { snapshot, remarks } = withFile(
        start,
        this.#objects,
        start.byId('sources', SOURCE)!,
        this.bytes[side],
      );
      for (const remark of remarks.filter(({ choice }) => choice && choice !== 'types')) {
        const place = [fileName, remark.part, remark.place].filter(Boolean).join(':');
        if (!this.guesses.some(({ code }) => code === remark.code)) this.guesses.push({ ...remark, place });
      }
      // A project would keep the table of a deleted sheet, but a merge of files must treat it as deleted.
      const draft = new Draft(snapshot);
      draft.removeWhere('tables', ({ source }) => !source);
      return draft.snapshot;
    });
  }

  /** Merges the tables of two sides, and writes them into the bytes of one of the two. */
  write([first, second]: [Side, Side], into: Side, answers: Answers = {}): WrittenMerge {
    const file = into === first ? 'mine' : 'theirs';
    return this.#written(this.#merge(this.#snapshots[first], second, answers, file), into);
  }

  /** The merged tables in the bytes of the base, which shows how the result looks with neither side's form. */
  writeIntoBase(answers: Answers): Buffer | UserError {
    const { draft } = this.#merge(this.#snapshots.base, 'mine', { prefer: 'theirs' }, 'mine');
    return this.#written(this.#merge(draft.snapshot, 'theirs', answers, 'mine'), 'base').bytes;
  }

  /** Merges a side into `start`. `file` says which of the two supplies the file that the tables stay linked to. */
  #merge(start: Snapshot, side: Side, answers: Answers, file: EditedSide) {
    const [draft, resolver] = [new Draft(start), new FileConflictResolver(answers)];
    const { base, [side]: theirs } = this.#snapshots;
    mergeInto(draft, { base, theirs, resolver, read: { sources: [SOURCE], file } });
    return { draft, resolver };
  }

  #written({ draft, resolver }: { draft: Draft; resolver: ConflictResolver }, into: Side): WrittenMerge {
    finishDraft(draft);
    const source = this.#snapshots[into].byId('sources', SOURCE)!;
    const outcome = {
      resolver,
      holdsAll: draft.snapshot.all('tables').every((head) => head.source),
      newRows: newRowsOf(draft.snapshot),
      warnings: warningsOfWriting(draft.snapshot, source),
    };
    try {
      return { ...outcome, bytes: writeBack(draft.snapshot, this.#objects, source) };
    } catch (error) {
      if (error instanceof UserError) return { ...outcome, bytes: error };
      throw error;
    }
  }

  /** The file's content outside its tables. There is none in a file that is empty or could not be written. */
  outside(bytes: Buffer | UserError): string[] {
    const extension = extensionOf(this.#source.fileName);
    const file = asFile(bytes);
    return file ? formatFor(extension).outside(file, extension, this.#source.choices) : [];
  }
}
