import fs from 'node:fs';
import path from 'node:path';
import { findNamed } from '../../core/base/problems';
import { EXAMPLES_FOLDER } from '../disk/locations';
import { readManifest } from './manifest';

const examples = () =>
  fs
    .readdirSync(EXAMPLES_FOLDER)
    .filter((name) => !name.startsWith('.'))
    .map((name) => ({ name, folder: path.join(EXAMPLES_FOLDER, name) }));

export const exampleFolder = (name: string): string => findNamed(examples(), name, 'unknownExample').folder;

export function describeExamples() {
  return examples().map(({ name, folder }) => {
    const { title = name, description = '' } = readManifest(folder);
    return { name, title, description };
  });
}
