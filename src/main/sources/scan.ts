// Finds the table files in a game's folder, and says what it left out.
import fs from 'node:fs';
import path from 'node:path';
import ignore from 'ignore';
import { refuse } from '../../core/base/problems';
import { EXTENSIONS, extensionOf } from '../../formats';
import { LIMITS } from '../../formats/common/limits';
import { checkFileSize } from '../../formats/read-file';
import { onFile, readText, relativePath } from '../disk/files';
import {
  ENGINES,
  GENERAL_RULES,
  reasonIn,
  reasonInJson,
  UNSUPPORTED,
  type LeftOutReason,
} from './scan-rules';

/** The walk is refused beyond this many entries, as when a whole disk was chosen by mistake. */
const MAX_ENTRIES = 500_000;
/** This many bytes at each end of a JSON file tell whether an art tool wrote it. */
const SNIFFED_BYTES = 1024;

export interface ScanChoices {
  /** Files and folders to take although the scan would leave them out, and others to leave out. */
  include?: string[];
  exclude?: string[];
}

export interface LeftOut {
  /** A file or a folder. For files that cannot be read, it is the first of the `count` with that extension. */
  path: string;
  reason: LeftOutReason;
  count?: number;
}

export interface Scan {
  engine?: string;
  /** The files that were named, and those that were found in folders. */
  named: string[];
  found: string[];
  leftOut: LeftOut[];
}

/** A rule that holds below one folder. It gets paths from that folder, with a slash after a folder's. */
type Rule = { folder: string; reasonFor(path: string): LeftOutReason | undefined };

/** Hidden files, Excel's lock files, and a bundle's own manifest are passed over without a word. */
const isHidden = (name: string) => /^[.~*]/.test(name) || name === 'steelyard.json';

function reasonInContent(file: string): LeftOutReason | undefined {
  const extension = extensionOf(file);
  if (extension !== 'json' && extension !== 'txt') return undefined;
  const [start, end] = [Buffer.alloc(SNIFFED_BYTES), Buffer.alloc(SNIFFED_BYTES)];
  let handle;
  try {
    handle = fs.openSync(file, 'r');
    const length = fs.readSync(handle, start);
    if (extension === 'txt') return /[\t,;|]/.test(start.toString('latin1')) ? undefined : 'prose';
    if (length === SNIFFED_BYTES)
      fs.readSync(handle, end, 0, SNIFFED_BYTES, fs.fstatSync(handle).size - SNIFFED_BYTES);
    return reasonInJson(start.toString('latin1') + end.toString('latin1'));
  } catch {
    // Importing it will say why it cannot be read.
    return undefined;
  } finally {
    if (handle !== undefined) fs.closeSync(handle);
  }
}

/** `depth` limits how many levels of subfolders are entered. */
export function scanPaths(paths: readonly string[], choices: ScanChoices = {}, depth = Infinity): Scan {
  const scan: Scan = { named: [], found: [], leftOut: [] };
  const [included, excluded] = [choices.include, choices.exclude].map((given = []) =>
    given.map((file) => path.resolve(file)),
  );
  const isExcluded = new Set(excluded);
  const unsupported = new Map<string, LeftOut>();
  let entryCount = 0;

  function rulesOf(folder: string, names: string[]): Rule[] {
    const engine = ENGINES.find(({ isRoot }) => isRoot(names));
    scan.engine ??= engine?.name;
    const rules: Rule[] = engine ? [{ folder, reasonFor: (own) => reasonIn(engine.rules, own) }] : [];
    if (!names.includes('.gitignore')) return rules;
    const ignored = ignore().add(readText(path.join(folder, '.gitignore')));
    return [...rules, { folder, reasonFor: (own) => (ignored.ignores(own) ? 'ignored' : undefined) }];
  }

  /** Inside a folder that is left out, only the files that the user has asked for are taken. */
  function walk(folder: string, outer: Rule[], level: number, isLeftOut: boolean): void {
    const entries = onFile(folder, () => fs.readdirSync(folder, { withFileTypes: true })).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    );
    if ((entryCount += entries.length) > MAX_ENTRIES)
      refuse('folderTooLarge', { limit: MAX_ENTRIES }, { place: paths[0] });
    const rules = [
      ...outer,
      ...rulesOf(
        folder,
        entries.map(({ name }) => name),
      ),
    ];
    for (const entry of entries.filter(({ name }) => !isHidden(name))) {
      const [file, isFolder, extension] = [
        path.join(folder, entry.name),
        entry.isDirectory(),
        extensionOf(entry.name),
      ];
      const isUnsupported = !isFolder && UNSUPPORTED.includes(extension);
      if (isFolder ? level >= depth : !isUnsupported && !EXTENSIONS.includes(extension)) continue;
      const slash = isFolder ? '/' : '';
      const isIncluded = included!.includes(file);
      const byRules = () =>
        rules.reduce(
          (found, rule) => found ?? rule.reasonFor(relativePath(rule.folder, file) + slash),
          reasonIn(GENERAL_RULES, entry.name + slash),
        );
      const reason = isExcluded.has(file)
        ? 'excluded'
        : isIncluded
          ? undefined
          : (byRules() ?? (isFolder ? undefined : reasonInContent(file)));
      const isOut = reason !== undefined || (isLeftOut && !isIncluded);
      if (reason && !isLeftOut && !isUnsupported) scan.leftOut.push({ path: file, reason });
      if (isFolder) {
        if (!isOut || included!.some((other) => other.startsWith(file + path.sep)))
          walk(file, isIncluded ? [] : rules, level + 1, isOut);
      } else if (isOut) continue;
      else if (!isUnsupported) scan.found.push(file);
      else if (unsupported.has(extension)) unsupported.get(extension)!.count!++;
      else unsupported.set(extension, { path: file, reason: 'unsupported', count: 1 });
    }
  }

  for (const given of paths) {
    const file = path.resolve(given);
    if (onFile(given, () => fs.statSync(file)).isDirectory()) walk(file, [], 0, false);
    else scan.named.push(file);
  }
  const named = new Set(scan.named);
  const found = [...new Set(scan.found)].filter((file) => !named.has(file));
  if (found.length > LIMITS.files) refuse('tooManyFiles', { limit: LIMITS.files }, { place: paths[0] });
  return { ...scan, named: [...named], found, leftOut: [...scan.leftOut, ...unsupported.values()] };
}

export function readBytes(file: string): Buffer {
  return onFile(file, () => {
    const stats = fs.statSync(file);
    if (!stats.isFile()) refuse('isAFolder');
    checkFileSize(stats.size);
    return fs.readFileSync(file);
  });
}
