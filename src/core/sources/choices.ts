import { z } from 'zod';
import { validationMessage } from '../i18n/validate';
import { COLUMN_TYPES } from '../tables/table';

const tableChoices = {
  name: z.string().trim().min(1).max(200).optional(),
  /** Rows count from 1, as in a spreadsheet. 0 means that there is no header. */
  headerRow: z.int().min(0).optional(),
  dataRow: z.int().min(1).optional(),
  /** The prefixes that mark a comment row, separated by spaces. An empty text means that there are no comments. */
  comment: z.string().max(8).optional(),
  /** The names of the key's columns. An empty list means that the table has no key. */
  key: z.array(z.string()).optional(),
  types: z.array(z.strictObject({ column: z.string(), type: z.enum(COLUMN_TYPES) })).optional(),
};

const partChoicesSchema = z.strictObject({
  /** A sheet's name, or the path to an array in a JSON file. Empty in a file that is one table. */
  part: z.string(),
  skip: z.boolean().optional(),
  ...tableChoices,
  /** Only in a stored reading: whether some rows are rows only because the file marks them so. */
  marks: z.boolean().optional(),
  /** Only in a stored reading: the first cells of other rows that look like comments, but are known to be rows. */
  notComments: z.array(z.string()).optional(),
});

/** How to read a file. Whatever is left out is detected. Choices for one part override those for the file. */
export const choicesSchema = z.strictObject({
  encoding: z.string().optional(),
  delimiter: z
    .string()
    .refine((text) => /^[^"\r\n]$/.test(text), validationMessage('delimiter'))
    .optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  /** Whether an apostrophe before text such as `+10% ATK` is only there to keep a spreadsheet from running it. */
  apostrophes: z.boolean().optional(),
  /** Only in a stored reading: whether a workbook's `h:mm` cells are read as `1:30`, and not as `01:30:00`. */
  shortTimes: z.boolean().optional(),
  ...tableChoices,
  parts: z.array(partChoicesSchema).optional(),
});

export type Choices = z.infer<typeof choicesSchema>;
export type PartChoices = z.infer<typeof partChoicesSchema>;
export type ChoiceName = Exclude<keyof Choices, 'parts' | 'shortTimes'>;

const defined = <T extends object>(values: T): T =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;

function override<T extends Pick<Choices, 'types'>>(base: T, later: Partial<T>): T {
  const kept = base.types?.filter(({ column }) => !later.types?.some((other) => other.column === column));
  return defined({
    ...base,
    ...defined(later),
    types: kept ? [...kept, ...(later.types ?? [])] : later.types,
  });
}

export function choicesFor({ parts, ...file }: Choices, part: string): Omit<Choices, 'parts'> & PartChoices {
  return override({ ...file, part }, parts?.find((choices) => choices.part === part) ?? {});
}

/** Combines two sets of choices. `later` wins, and its choices for the file also replace earlier ones for a part. */
export function mergeChoices(
  { parts: before = [], ...earlier }: Choices,
  { parts: after = [], ...later }: Choices,
) {
  const replaced = Object.keys(defined(later)).filter((name) => name !== 'types');
  const parts = [...new Set([...before, ...after].map(({ part }) => part))].map((part) => {
    const old = Object.entries(before.find((choices) => choices.part === part) ?? { part });
    const kept = Object.fromEntries(old.filter(([name]) => !replaced.includes(name))) as PartChoices;
    kept.types &&= kept.types.filter(({ column }) => !later.types?.some((other) => other.column === column));
    return override(kept, after.find((choices) => choices.part === part) ?? {});
  });
  return { ...override<Choices>(earlier, later), ...(parts.length > 0 && { parts }) };
}
