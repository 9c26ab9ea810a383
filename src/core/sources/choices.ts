import { z } from 'zod';
import { pickEntries } from '../base/records';
import { validationMessage } from '../i18n/validate';
import { COLUMN_TYPES } from '../tables/table';
import { regionSchema, sheetOfPart } from './regions';

/** What a nested field becomes. `sideBySide` is a child table whose columns are the field's lists. */
export const FIELD_SHAPES = ['cell', 'columns', 'table', 'sideBySide'] as const;
const shapesSchema = z.record(z.string(), z.enum(FIELD_SHAPES));
export type Shapes = z.infer<typeof shapesSchema>;

const tableChoices = {
  name: z.string().trim().min(1).max(200).optional(),
  /** Rows count from 1, as in a spreadsheet. 0 means that there is no header. */
  headerRow: z.int().min(0).optional(),
  dataRow: z.int().min(1).optional(),
  /** The prefixes that mark a comment row, separated by spaces. An empty text means that there are no comments. */
  comment: z.string().max(8).optional(),
  /** Whether a sheet is one table whatever it looks like, and all its rows are records, totals too. */
  whole: z.boolean().optional(),
  /** The names of the key's columns. An empty list means that the table has no key. */
  key: z.array(z.string()).optional(),
  types: z.array(z.strictObject({ column: z.string(), type: z.enum(COLUMN_TYPES) })).optional(),
  /** By the field's dotted path from a top-level table's records, such as `upgrades.stats`. */
  shapes: shapesSchema.optional(),
};

const partChoicesSchema = z.strictObject({
  /** A sheet's name, or the path to an array in a JSON file. Empty in a file that is one table. */
  part: z.string(),
  skip: z.boolean().optional(),
  /** Whether these choices hold for every region of the sheet that `part` names. */
  forRegions: z.boolean().optional(),
  ...tableChoices,
  /** Only in a stored reading: whether some rows are rows only because the file marks them so. */
  marks: z.boolean().optional(),
  /** Only in a stored reading: the first cells of other rows that look like comments, but are known to be rows. */
  notComments: z.array(z.string()).optional(),
  /** Only in a stored reading: the number and the label of each row, such as a total, that is no record. */
  notRows: z.array(z.tuple([z.int().min(1), z.string()])).optional(),
  /** Only in a stored reading: how many rows the header has, if groups tell its repeated names apart. */
  nameRows: z.int().min(2).optional(),
  /** Only in a stored reading: the position and the name of each column whose heading is a formula that now says another. */
  keptNames: z.array(z.tuple([z.int().min(0), z.string()])).optional(),
  /** Only in a stored reading: the header row and the data row that were chosen for a region, or -1. */
  headAsChosen: z.array(z.int()).optional(),
  /** Only in a stored reading of loose cells: the address of each, and those of its labels. */
  cells: z.array(z.array(z.string())).optional(),
  /** Only in a stored reading of loose cells: their names, if any has moved from the address that it is named after. */
  cellNames: z.array(z.string()).optional(),
  /** Only in a stored reading: whether the table is a map of records, and not a list or settings. */
  keyed: z.boolean().optional(),
  /** Only in a stored reading: whether a set's table has a column for each file's folder. */
  folders: z.boolean().optional(),
  /** Only in a stored reading: the name of the column in which child tables name this table's rows. */
  subject: z.string().optional(),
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
  /** Only in a stored reading: whether a workbook's formulas that have no saved result were calculated. */
  fillsResults: z.boolean().optional(),
  /** Only in a stored reading: whether a workbook's numbers are read with the 15 digits that Excel shows. */
  shortNumbers: z.boolean().optional(),
  /**
   * With `tables`, nested values become columns and child tables. Otherwise each is one cell. An import chooses `tables`
   * for a new source, and a source that was stored without this choice keeps its cells.
   */
  nested: z.enum(['cells', 'tables']).optional(),
  /** In a set of files: the paths from its folder that were left out at import, and never join it. */
  without: z.array(z.string()).optional(),
  /** How many folders above the source the top of its game lies, for a format that looks at the game's other files. */
  gameLevels: z.int().min(0).optional(),
  /** Only in a stored reading: what the game's other files said about this one when it was read. Only its format knows what is in it. */
  declared: z.unknown().optional(),
  /** The tables of each sheet that is named here. Those of other sheets are detected, unless this is a stored reading. */
  regions: z.array(regionSchema).optional(),
  /** Only in a stored reading: the regions as the user drew them, which may have moved or grown since. */
  drawn: z.array(regionSchema).optional(),
  ...tableChoices,
  parts: z.array(partChoicesSchema).optional(),
});

export type Choices = z.infer<typeof choicesSchema>;
export type PartChoices = z.infer<typeof partChoicesSchema>;
export type ChoiceName = Exclude<
  keyof Choices,
  | 'parts'
  | 'fillsResults'
  | 'shortTimes'
  | 'shortNumbers'
  | 'without'
  | 'gameLevels'
  | 'declared'
  | 'regions'
  | 'drawn'
>;

const defined = <T extends object>(values: T): T =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T;

function override<T extends Pick<Choices, 'types' | 'shapes'>>(base: T, later: Partial<T>): T {
  const kept = base.types?.filter(({ column }) => !later.types?.some((other) => other.column === column));
  return defined({
    ...base,
    ...defined(later),
    types: kept ? [...kept, ...(later.types ?? [])] : later.types,
    shapes: base.shapes && later.shapes ? { ...base.shapes, ...later.shapes } : (later.shapes ?? base.shapes),
  });
}

export function choicesFor({ parts, ...file }: Choices, part: string): Omit<Choices, 'parts'> & PartChoices {
  const sheet = parts?.find((choices) => choices.forRegions && choices.part === sheetOfPart(part));
  const shared = override<Omit<Choices, 'parts'> & PartChoices>({ ...file, part }, { ...sheet, part });
  return override(shared, parts?.find((choices) => choices.part === part) ?? {});
}

/** The choices for one table. One that only accompanies another does not take the file's name or key. */
export const choicesForTable = (
  choices: Choices,
  { part, isAttached }: { part: string; isAttached?: boolean },
) => {
  if (!isAttached) return choicesFor(choices, part);
  const withoutNaming = <T>(given: T) => ({ ...given, name: undefined, key: undefined });
  const parts = choices.parts?.map((given) => (given.part === part ? given : withoutNaming(given)));
  return choicesFor({ ...withoutNaming(choices), parts }, part);
};

/** Combines two sets of choices. `later` wins, and its choices for the file also replace earlier ones for a part. */
export function mergeChoices(
  { parts: before = [], ...earlier }: Choices,
  { parts: after = [], ...later }: Choices,
) {
  const replaced = Object.keys(defined(later)).filter((name) => name !== 'types' && name !== 'shapes');
  const parts = [...new Set([...before, ...after].map(({ part }) => part))].map((part) => {
    const old = Object.entries(before.find((choices) => choices.part === part) ?? { part });
    const kept = Object.fromEntries(old.filter(([name]) => !replaced.includes(name))) as PartChoices;
    kept.types &&= kept.types.filter(({ column }) => !later.types?.some((other) => other.column === column));
    kept.shapes &&= pickEntries(kept.shapes, (field) => !later.shapes?.[field]);
    return override(kept, after.find((choices) => choices.part === part) ?? {});
  });
  return { ...override<Choices>(earlier, later), ...(parts.length > 0 && { parts }) };
}
