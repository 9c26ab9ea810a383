import path from 'node:path';
import { z } from 'zod';
import { describeOwn, hashOfCode, recallTrusted } from '../own-models/trust';
import { handler } from './handler';

const file = z.string().min(1);

export const modelHandlers = {
  /** The code to look at before trusting it. With `hash`, it may be an earlier version's. */
  readModel: handler(
    z.object({ name: z.string(), hash: z.string().optional() }),
    ({ name, hash }, { session }) => {
      const model = session.current.models.find(name, hash);
      return {
        hash: hashOfCode(model),
        files: model.files,
        file: session.current.models.fileOf(model, model.entry),
        isTrusted: recallTrusted(model) !== undefined,
        problems: recallTrusted(model) ? (describeOwn(model).withheld ?? []) : [],
        isBeingEdited: session.current.models.beingEdited.has(name),
      };
    },
  ),

  /** Trusts code by its hash, so that what is trusted is exactly what was shown. */
  trustModel: handler(
    z.object({ name: z.string(), hash: z.string(), isBeingEdited: z.boolean().default(false) }),
    async ({ name, hash, isBeingEdited }, { session }) => {
      const { models } = session.current;
      await models.trust(models.find(name, hash));
      models.beingEdited[isBeingEdited ? 'add' : 'delete'](name);
    },
  ),

  /**
   * Reads models whose files have changed. With `trust`, it trusts the code in the working state and in `versions`,
   * where null means the last version.
   */
  reloadModels: handler(
    z.object({ trust: z.boolean(), versions: z.array(z.string().nullable()).default([]) }),
    async ({ trust, versions }, { session }) => {
      const { models, project } = session.current;
      await models.reload(trust);
      const snapshots = trust
        ? [project.working, ...versions.map((version) => project.at(version ?? project.history.current.head))]
        : [];
      for (const model of snapshots.flatMap((snapshot) => snapshot.all('models'))) await models.trust(model);
    },
  ),

  addModel: handler(z.object({ file, trust: z.boolean() }), ({ file, trust }, { session }) =>
    session.current.models.add(path.resolve(file), trust),
  ),

  createModel: handler(z.object({ file }), ({ file }, { session }) =>
    session.current.models.create(path.resolve(file)),
  ),

  checkOutModel: handler(z.object({ name: z.string(), folder: file }), ({ name, folder }, { session }) =>
    session.current.models.checkOut(name, path.resolve(folder)),
  ),
};
