import { z } from 'zod';
import { nameSchema } from './settings';

/** Source text, by paths from the folder that holds it all. */
const codeSchema = z.strictObject({ entry: z.string(), files: z.record(z.string(), z.string()) });
export type Code = z.infer<typeof codeSchema>;

/** A project's own model. Its code is kept with the tables, so that versions, undo and copies have it too. */
const ownModelSchema = codeSchema.extend({
  name: nameSchema,
  /** Where its files are edited, from the project's folder. */
  folder: z.string().optional(),
});
export type OwnModel = z.infer<typeof ownModelSchema>;
