// What the user has chosen about an import so far.
import type { Answer } from '../../../core/merge/conflicts';
import { mergeChoices, type Choices } from '../../../core/sources/choices';
import type { ImportedFile } from '../../../main/sources/imported-file';
import { toggled } from '../../kit/lists';
import { folderOf, namesBelow } from '../../kit/paths';

type FileChoices = { file: string; choices: Choices }[];

export class ImportPlan {
  readonly paths: string[];
  answers = $state.raw<Record<string, Answer>>({});
  overwrite = $state(false);
  #include = $state.raw<string[]>([]);
  #exclude = $state.raw<string[]>([]);
  /** The sets whose files are to be a table each. */
  #separate = $state.raw<string[]>([]);
  #perFile = $state.raw<FileChoices>([]);
  /** What `#perFile` was before each choice, and the file that the choice was for. */
  #history = $state.raw<{ file: string; before: FileChoices }[]>([]);

  constructor(paths: string[]) {
    this.paths = paths;
  }

  get scope() {
    return { paths: this.paths, include: this.#include, exclude: this.#exclude };
  }

  get request() {
    const { scope, answers, overwrite } = this;
    return { ...scope, answers, overwrite, perFile: this.#perFile, separateFiles: this.#separate };
  }

  /** The user's own choices come first, because the preview lags and a second change must build on the first. */
  choicesOf({ file, choices }: ImportedFile): Choices {
    return this.#perFile.find((entry) => entry.file === file)?.choices ?? choices;
  }

  choose({ file }: ImportedFile, choices: Choices): void {
    this.answers = {};
    this.#history = [...this.#history, { file, before: this.#perFile }];
    this.#perFile = [...this.#perFile.filter((entry) => entry.file !== file), { file, choices }];
  }

  canUndo({ file }: ImportedFile): boolean {
    return this.#history.at(-1)?.file === file;
  }

  undo(): void {
    this.answers = {};
    this.#perFile = this.#history.at(-1)!.before;
    this.#history = this.#history.slice(0, -1);
  }

  /** Whether the scan found this file by itself. One that the user named, or a set, is left out by its tables. */
  canExclude({ file, members }: ImportedFile): boolean {
    return !members && !this.paths.includes(file);
  }

  leaveOutFiles(files: ImportedFile[]): void {
    for (const file of files) {
      const parts = file.tables.flatMap(({ part, parent }) => (parent ? [] : { part, skip: true }));
      if (this.canExclude(file)) this.leaveOut(file.file);
      else this.choose(file, mergeChoices(this.choicesOf(file), { parts }));
    }
  }

  leaveOut(path: string): void {
    const isElsewhere = (other: string) => !namesBelow(path, other);
    this.answers = {};
    // What the user took in goes back under the scan's own reason.
    if (!this.#include.includes(path)) this.#exclude = [...this.#exclude, path];
    this.#include = this.#include.filter(isElsewhere);
  }

  takeIn(paths: string[]): void {
    this.answers = {};
    this.#include = [...this.#include, ...paths.filter((path) => !this.#exclude.includes(path))];
    this.#exclude = this.#exclude.filter((path) => !paths.includes(path));
  }

  /** The set that this file is, or that it was taken out of. */
  setOf({ file, members, tables }: ImportedFile): string | undefined {
    if (members) return tables.some(({ updates }) => updates) ? undefined : file;
    const ending = file.slice(file.lastIndexOf('.')).toLowerCase();
    return this.#separate.findLast((set) => set.endsWith(ending) && namesBelow(folderOf(set), file));
  }

  separate(set: string, isSeparate: boolean): void {
    this.answers = {};
    this.#separate = toggled(this.#separate, set, isSeparate);
  }
}
