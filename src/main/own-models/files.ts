// Gathers a model's file and those that it imports. Nothing here runs any of it.
import fs from 'node:fs';
import path from 'node:path';
import { refuse } from '../../core/base/problems';
import type { Code } from '../../core/project/code';
import { fileInside, onFile, relativePath, readText } from '../disk/files';

export const CODE_EXTENSIONS = ['ts', 'mts', 'js', 'mjs'];
const MOST_FILES = 500;
const MOST_MEGABYTES = 8;
/** This can also match inside a comment, which at worst gathers an unneeded file. */
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*(['"])(\.\.?(?:\/[^'"\n]*)?)\1/g;

export const isCode = (file: string): boolean => CODE_EXTENSIONS.includes(path.extname(file).slice(1));
const isImportable = (file: string) => isCode(file) || file.endsWith('.json');

/** The files that an import may mean, in the order in which TypeScript tries them. */
export const candidatesFor = (target: string): string[] =>
  [
    target.replace(/\.(m?)js$/, '.$1ts'),
    target,
    ...['.ts', '.js', '.json', '/index.ts', '/index.js'].map((ending) => target.replace(/\/$/, '') + ending),
  ].filter(isImportable);

const isFile = (file: string) => fs.existsSync(file) && fs.statSync(file).isFile();

/** `root` is the deepest folder that holds them all. `check` may refuse a file before it is read. */
export function gatherCode(entry: string, check?: (file: string) => void): Code & { root: string } {
  if (!isCode(entry)) refuse('notCode', {}, { place: entry });
  const texts = new Map([[path.resolve(entry), '']]);
  let bytes = 0;
  for (const file of texts.keys()) {
    check?.(file);
    bytes += onFile(file, () => fs.statSync(file).size);
    if (texts.size > MOST_FILES || bytes > MOST_MEGABYTES * 2 ** 20)
      refuse('tooMuchCode', { files: MOST_FILES, limit: MOST_MEGABYTES }, { place: entry });
    const text = readText(file);
    texts.set(file, text);
    for (const [, , wanted] of isCode(file) ? text.matchAll(RELATIVE_IMPORT) : []) {
      const found = candidatesFor(path.resolve(path.dirname(file), wanted!)).find(isFile);
      if (found && !texts.has(path.resolve(found))) texts.set(path.resolve(found), '');
    }
  }
  let root = path.dirname(path.resolve(entry));
  while ([...texts.keys()].some((file) => relativePath(root, file).startsWith('../')))
    root = path.dirname(root);
  const files = [...texts].map(([file, text]) => [relativePath(root, file), text] as const);
  return { root, entry: files[0]![0], files: Object.fromEntries(files) };
}

/** Lists the files to write for a model. A project may come from anyone, so paths outside the folder are refused. */
export const codeFilesIn = (folder: string, { files }: Code) =>
  Object.entries(files).map(([name, bytes]) => ({
    file: isImportable(name) ? fileInside(folder, name) : refuse('notCode', {}, { place: name }),
    bytes,
  }));
