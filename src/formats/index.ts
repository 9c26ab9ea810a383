import path from 'node:path';
import { refuse } from '../core/base/problems';
import type { Table } from '../core/tables/table';
import type { Format, WriteOptions } from './common/format';
import { delimited } from './grid/csv';
import { xlsx } from './grid/xlsx';
import { castledb } from './tree/castledb';
import { code } from './tree/code';
import { godot } from './tree/godot';
import { json } from './tree/json';
import { toml } from './tree/toml';
import { unity } from './tree/unity';
import { xml } from './tree/xml';
import { yaml } from './tree/yaml';

const formats: Format[] = [delimited, json, xlsx, godot, toml, unity, yaml, code, xml, castledb];

export const EXTENSIONS = formats.flatMap((format) => format.extensions);

export const EXPORT_FORMATS = formats.flatMap((format) => Object.entries(format.creates));

export const extensionOf = (fileName: string): string => path.extname(fileName).slice(1).toLowerCase();

export function formatFor(extension: string): Format {
  const format = formats.find(({ extensions }) => extensions.includes(extension));
  return format ?? refuse('unknownFormat', { extensions: EXTENSIONS.map((known) => `.${known}`).join(' ') });
}

/** Whether a file can be read but not written. Its bytes are only asked for if its name does not tell. */
export function isReadOnly(fileName: string, bytes: () => Buffer): boolean {
  const extension = extensionOf(fileName);
  const { conversion } = formatFor(extension);
  return !!conversion && (conversion.from.includes(extension) || conversion.isNeeded(bytes()));
}

/** Counts the cells and column names that get an apostrophe in a new file, so that a spreadsheet does not run them. */
export const countApostrophes = (table: Table, extension: string, options?: WriteOptions): number =>
  formatFor(extension).countApostrophes?.(table, options) ?? 0;
