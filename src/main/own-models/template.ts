import fs from 'node:fs';
import path from 'node:path';
import { refuse } from '../../core/base/problems';
import type { Code } from '../../core/project/code';
import { APP_ROOT } from '../disk/locations';

const TYPES = 'steelyard-model.d.ts';

const read = (...names: string[]) => fs.readFileSync(path.join(APP_ROOT, ...names), 'utf8');

/** A small model that runs as it is, named after its file. */
export function starterCode(entry: string): Code {
  if (!entry.endsWith('.ts')) refuse('notCode', {}, { place: entry });
  const name = JSON.stringify(path.parse(entry).name);
  const text = read('resources', 'model-template.ts').replaceAll("'template'", () => name);
  return { entry, files: { [entry]: `/// <reference path="./${TYPES}" />\n${text}` } };
}

/** Gives an editor the API's types where the package is not installed. */
export const typesFile = (folder: string) => ({
  file: path.join(folder, TYPES),
  bytes: read('out', 'model', TYPES),
});
