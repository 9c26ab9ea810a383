import path from 'node:path';
import { z } from 'zod';
import { diffViewSchema, type DiffView } from '../../core/diff/project';
import { choicesSchema } from '../../core/sources/choices';
import type { Diff } from '../jobs/version-tasks';
import { handler, type Context } from './handler';

/** Two files, or two states of the open project: by default its last version and the working state. */
export const sidesSchema = z.union([
  z.strictObject({
    files: z.tuple([z.string().min(1), z.string().min(1)]),
    choices: choicesSchema.optional(),
  }),
  z.strictObject({ before: z.string().optional(), after: z.string().optional() }),
]);
export type Sides = z.infer<typeof sidesSchema>;

export function diff(sides: Sides, view: DiffView, { session, signal }: Context): Promise<Diff> {
  if ('files' in sides) {
    const files = sides.files.map((file) => path.resolve(file)) as [string, string];
    return session.pool.run('diffFiles', { files, choices: sides.choices ?? {}, view }, { signal });
  }
  const { project } = session;
  const before = project.at(sides.before ?? project.history.current.head).hash;
  return session.pool.run('diffSnapshots', { ...session.refTo(sides.after), before, view }, { signal });
}

export const diffHandlers = {
  diff: handler(diffViewSchema.extend({ sides: sidesSchema }), ({ sides, ...view }, context) =>
    diff(sides, view, context),
  ),
};
