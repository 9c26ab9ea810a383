// Adds a project's own models, trusts them, and keeps them in step with their files.
import fs from 'node:fs';
import path from 'node:path';
import { findNamed, fromOutcome, UserError, refuse, toOutcome } from '../../core/base/problems';
import { saveSetting } from '../../core/edits/scenario-edits';
import type { Code, OwnModel } from '../../core/project/code';
import { Draft } from '../../core/project/draft';
import type { Hash } from '../../core/project/objects';
import { models as builtIn } from '../../models';
import { relativePath } from '../disk/files';
import { writeFiles } from '../disk/write-files';
import type { EditQueue } from '../edits/editor';
import { finishDraft } from '../edits/finish-draft';
import type { Pool } from '../pool/pool';
import type { Project } from '../store/project';
import { codeFilesIn, gatherCode } from '../own-models/files';
import { starterCode, typesFile } from '../own-models/template';
import { hashOfCode, keepTrusted, recallTrusted } from '../own-models/trust';

export class OwnModels {
  /** The names of the models whose every saved change is trusted, until the project is closed. */
  readonly beingEdited = new Set<string>();
  readonly #project: Project;
  readonly #pool: Pool;
  readonly #edits: EditQueue;
  /** The sizes and times of each model's files, as they were last read. */
  readonly #stamps = new Map<string, string>();
  #isReloading = false;

  constructor(project: Project, pool: Pool, edits: EditQueue) {
    [this.#project, this.#pool, this.#edits] = [project, pool, edits];
  }

  fileOf({ folder }: OwnModel, name: string): string | undefined {
    return folder === undefined ? undefined : path.resolve(this.#project.folder, folder, name);
  }

  /** Finds a model in the working state or, with `hash`, the model with that code in any version. */
  find(name: string, hash?: Hash): OwnModel {
    const { working, history } = this.#project;
    if (hash === undefined) return findNamed(working.all('models'), name, 'unknownModel');
    for (const snapshot of [working.hash, ...history.snapshots]) {
      const found = working
        .at(snapshot)
        .all('models')
        .find((model) => model.name === name && hashOfCode(model) === hash);
      if (found) return found;
    }
    return refuse('changedSince');
  }

  /** Has a worker load the code, and stores the outcome. If loading fails, its problems are shown in place of results. */
  async trust(code: Code) {
    const known = recallTrusted(code);
    if (known && 'value' in known) return known;
    const loaded = await toOutcome(() =>
      this.#pool.run('loadCode', { entry: code.entry, files: code.files }),
    );
    if ('problems' in loaded && loaded.problems[0]?.code === 'cancelled')
      throw new UserError(loaded.problems);
    keepTrusted(code, loaded);
    return loaded;
  }

  /** Reads a model's file and adds the model, replacing any of the same name. */
  async add(file: string, isTrusted: boolean): Promise<string> {
    const code = gatherCode(file);
    if (!isTrusted && !recallTrusted(code)) refuse('untrustedFile', {}, { place: file });
    const { name } = fromOutcome(await this.trust(code)).info;
    // An own model wins over a built-in one of its name, so adding it would change the scenarios that play that one.
    const { working } = this.#project;
    const isNamed = (model: { name: string }) => model.name === name;
    const isPlayed = working.all('scenarios').some(({ model }) => model === name);
    if (isPlayed && builtIn.some(isNamed) && !working.all('models').some(isNamed))
      refuse('nameInUse', { name }, { place: file });
    await this.#save(name, code);
    return name;
  }

  /** Writes the template as a new file, and adds it. */
  async create(file: string): Promise<string> {
    const code = starterCode(path.basename(file));
    const name = path.parse(file).name;
    if ([...builtIn, ...this.#project.working.all('models')].some((model) => model.name === name))
      refuse('nameInUse', { name });
    await this.add(this.#write(path.dirname(file), code), true);
    this.beingEdited.add(name);
    return name;
  }

  /** Writes a model's files into a folder, where they are then edited. */
  async checkOut(name: string, folder: string): Promise<string> {
    const model = this.find(name);
    const file = this.#write(folder, model);
    await this.#save(model.name, gatherCode(file)).catch((error) => {
      // A bundle, an example or a read-only project still hands out its code, though it cannot follow the files.
      if (!(error instanceof UserError)) throw error;
    });
    return file;
  }

  /** Saves the models whose files have changed. With `trustsAll`, it also reads the files of untrusted models. */
  async reload(trustsAll = false): Promise<void> {
    if (this.#isReloading) return;
    this.#isReloading = true;
    try {
      for (const model of this.#project.working.all('models')) {
        const code = this.#changedCode(model, trustsAll);
        if (code && this.beingEdited.has(model.name)) await this.trust(code);
        if (code) await this.#save(model.name, code, model);
      }
    } finally {
      this.#isReloading = false;
    }
  }

  #changedCode(model: OwnModel, trustsAll: boolean) {
    const file = this.fileOf(model, model.entry);
    // Merely opening somebody else's project must not read this user's files.
    if (!file || !fs.existsSync(file) || !(trustsAll || this.#stamps.has(file) || recallTrusted(model)))
      return undefined;
    const stats = Object.keys(model.files).map((name) =>
      fs.statSync(this.fileOf(model, name)!, { throwIfNoEntry: false }),
    );
    const stamp = JSON.stringify(stats.map((found) => [found?.mtimeMs, found?.ctimeMs, found?.size]));
    if (stamp === this.#stamps.get(file)) return undefined;
    this.#stamps.set(file, stamp);
    const code = gatherCode(file);
    // Undo and restore change no file. Comparing with the code last read keeps an unchanged file from reverting them.
    const lastRead = this.#project.synced.all[this.#pathOf(file)] ?? hashOfCode(model);
    return hashOfCode(code) === lastRead ? undefined : code;
  }

  #pathOf(file: string): string {
    return relativePath(this.#project.folder, file);
  }

  #write(folder: string, code: Code): string {
    const entry = path.resolve(folder, code.entry);
    writeFiles([
      ...codeFilesIn(folder, code).map((write) => ({
        ...write,
        replaces: [],
        refusal: 'codeExists' as const,
      })),
      { ...typesFile(path.dirname(entry)), replaces: 'anything' },
    ]);
    return entry;
  }

  /** With `reloaded`, nothing is saved if an edit earlier in the queue has deleted that model or changed its files' place. */
  #save(name: string, code: ReturnType<typeof gatherCode>, reloaded?: OwnModel): Promise<null> {
    const plan = () => {
      const draft = new Draft(this.#project.working);
      const old = draft.snapshot.all('models').find((model) => model.name === name);
      if (reloaded && old?.folder !== reloaded.folder) return { result: null };
      const { root, entry, files } = code;
      const model = { name, entry, files, folder: this.#pathOf(root) };
      draft.apply(saveSetting(draft.snapshot, 'models', model, old?.id));
      const modelFiles = { [this.#pathOf(path.join(root, entry))]: hashOfCode(code) };
      const label = { action: 'load' as const, name };
      return { step: { label, operations: finishDraft(draft), modelFiles }, result: null };
    };
    return this.#edits.run((editor) => editor.applyPlan(plan));
  }
}
