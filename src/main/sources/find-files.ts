import fs from 'node:fs';
import path from 'node:path';
import { refuse } from '../../core/base/problems';
import { extensionOf, EXTENSIONS } from '../../formats';
import { checkFileSize } from '../../formats/read-file';
import { onFile } from '../disk/files';

/** Hidden files, Excel's lock files, and a bundle's own manifest. */
const isIgnored = (name: string) =>
  /^[.~]/.test(name) || name === 'node_modules' || name === 'steelyard.json';

/** These spreadsheets cannot be read. They are still listed, so that the user is told that they were not imported. */
const WORTH_REPORTING = ['xls', 'xlsb', 'ods', 'numbers'];

function tablesUnder(folder: string): string[] {
  const entries = onFile(folder, () => fs.readdirSync(folder, { withFileTypes: true }));
  return entries
    .filter(({ name }) => !isIgnored(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return tablesUnder(file);
      return [...EXTENSIONS, ...WORTH_REPORTING].includes(extensionOf(file)) ? [file] : [];
    });
}

/** Returns the given files, and the table files under the given folders. */
export function findFiles(paths: readonly string[]): string[] {
  const files = paths.flatMap((given) => {
    const file = path.resolve(given);
    if (!onFile(given, () => fs.statSync(file)).isDirectory()) return [file];
    const found = tablesUnder(file);
    return found.length > 0 ? found : refuse('emptyFolder', {}, { place: given });
  });
  return [...new Set(files)];
}

export function readBytes(file: string): Buffer {
  return onFile(file, () => {
    const stats = fs.statSync(file);
    if (!stats.isFile()) refuse('isAFolder');
    checkFileSize(stats.size);
    return fs.readFileSync(file);
  });
}
