// `steelyard.json`, the file that makes a folder a bundle.
import fs from 'node:fs';
import path from 'node:path';
import { parse, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { withPlace, refuse } from '../../core/base/problems';
import { validationMessage, validateFile } from '../../core/i18n/validate';
import { BUILT_IN_RULES, ruleSchema } from '../../core/project/rule';
import {
  nameSchema,
  scenarioSchema,
  segmentSchema,
  targetSchema,
  textSchema,
} from '../../core/project/settings';
import { proposalSchema, studySchema } from '../../core/project/study';
import { choicesSchema } from '../../core/sources/choices';
import { BARE_M_MEANINGS, COLUMN_ROLES, COLUMN_TYPES, MARKS, TABLE_LOCKS } from '../../core/tables/table';
import { refuseSyntax } from '../../formats/tree/json/syntax-errors';
import { fileInside, readText } from '../disk/files';

export const MANIFEST = 'steelyard.json';
export const BUNDLE_FORMAT = 1;

const columnSchema = z.strictObject({
  name: z.string(),
  type: z.enum(COLUMN_TYPES),
  description: z.string().optional(),
  decimalComma: z.boolean().optional(),
  padded: z.boolean().optional(),
  separator: z.string().min(1).optional(),
  item: z.enum(COLUMN_TYPES).optional(),
  bareM: z.enum(BARE_M_MEANINGS).optional(),
  references: z.string().optional(),
  formula: z.string().optional(),
  helper: z.boolean().optional(),
  locked: z.boolean().optional(),
  role: z.enum(COLUMN_ROLES).optional(),
  /** With `rows`: where the column stands in the file, from 0. */
  origin: z.int().min(0).optional(),
});

const cellSchema = z.strictObject({
  row: z.string(),
  column: z.string(),
  override: z.boolean().optional(),
  /** Listed only for a table with a rows file. Otherwise the table's own file says what is inherited. */
  inherited: z.string().optional(),
  note: z.string().optional(),
  mark: z.enum(MARKS).optional(),
});

/** A waiver names either a built-in `check` or one of the project's rules. */
const waiverSchema = z.strictObject({
  check: z.enum(BUILT_IN_RULES).optional(),
  rule: z.string().optional(),
  table: z.string(),
  row: z.string().optional(),
  column: z.string().optional(),
  text: z.string().optional(),
  found: z.array(z.string()).optional(),
  reason: z.string(),
});

const tableSchema = z.strictObject({
  name: nameSchema,
  file: z.string().optional(),
  part: z.string().optional(),
  /** A JSON file with the table's rows, used if `file` is not text or cannot hold the edited table. */
  rows: z.string().optional(),
  key: z.array(z.string()).optional(),
  lock: z.enum(TABLE_LOCKS).optional(),
  /** The column that holds the values, in a table of named constants. */
  constants: z.string().optional(),
  columns: z.array(columnSchema).optional(),
  cells: z.array(cellSchema).optional(),
});

const named = <T extends z.ZodType<{ name: string }>>(item: T) =>
  z
    .array(item)
    .refine(
      (items) => new Set(items.map(({ name }) => name)).size === items.length,
      validationMessage('nameTwice'),
    )
    .default([]);

const manifestSchema = z.strictObject({
  format: z.literal(BUNDLE_FORMAT),
  /** For an example's card on the start screen. */
  title: textSchema.optional(),
  description: textSchema.optional(),
  files: z
    .array(
      z.strictObject({
        file: z.string(),
        /** For a set of files: their paths from the folder of `file`. */
        members: z.array(z.string()).optional(),
        choices: choicesSchema.optional(),
        reading: choicesSchema,
      }),
    )
    .default([]),
  tables: named(tableSchema),
  scenarios: named(scenarioSchema),
  segments: z.array(segmentSchema).default([]),
  targets: named(targetSchema),
  rules: named(ruleSchema),
  studies: named(studySchema),
  proposals: named(proposalSchema),
  /** `file` is the model's entry file. The files that it imports are found from there. */
  models: named(z.strictObject({ name: nameSchema, file: z.string() })),
  waivers: z.array(waiverSchema).default([]),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type ManifestTable = z.infer<typeof tableSchema>;

export const isBundle = (folder: string): boolean => fs.existsSync(path.join(folder, MANIFEST));

export function readJson(file: string): unknown {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    // Only this slower parser says where the fault is.
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    if (!errors[0]) throw error;
    return withPlace(file, () => refuseSyntax(text, errors[0]!));
  }
}

export function readManifest(folder: string): Manifest {
  const file = path.join(folder, MANIFEST);
  const content = readJson(file);
  const version = z.object({ format: z.number() }).safeParse(content).data?.format ?? 0;
  if (version > BUNDLE_FORMAT) refuse('newerProject', { version, supported: BUNDLE_FORMAT }, { place: file });
  return withPlace(file, () => validateFile(manifestSchema, content));
}

/** Writes the keys in the schema's order, so that equal projects always give equal bytes. */
export const manifestText = (manifest: Manifest): string =>
  `${JSON.stringify(validateFile(manifestSchema, manifest), null, 2)}\n`;

/** A bundle may come from anyone, so it can name only files inside itself. */
export const inBundle = (folder: string, name: string): string =>
  withPlace(path.join(folder, MANIFEST), () => fileInside(folder, name));
