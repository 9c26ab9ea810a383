// What only the command line asks for.
import path from 'node:path';
import { z } from 'zod';
import { answersSchema } from '../../core/merge/conflicts';
import { choicesSchema } from '../../core/sources/choices';
import { handler } from './handler';

const fileSchema = z
  .string()
  .min(1)
  .transform((file) => path.resolve(file));

export const scriptingHandlers = {
  /** Merges three states of a file into `mine`, with no project. `name` is what the file is really called. */
  mergeFiles: handler(
    answersSchema.extend({
      files: z.object({ base: fileSchema, mine: fileSchema, theirs: fileSchema }),
      name: z.string().min(1),
      choices: choicesSchema.default({}),
      preview: z.boolean().optional(),
    }),
    ({ name, ...request }, { session, signal }) =>
      session.pool.run('mergeFiles', { ...request, name: path.basename(name) }, { signal }),
  ),
};
