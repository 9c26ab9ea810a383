// Reads commits from a game's repository. Only git's plumbing is used, so no hook, filter or other program that the
// repository names is run, and nothing is downloaded.
import { hash as digest } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { refuse, withPlace } from '../../core/base/problems';
import type { Commit, Revision } from '../../core/history/revision';
import { checkFileSize } from '../../formats/read-file';
import { readBytes } from '../sources/scan';
import { pointerIn, runGit } from './run-git';

const LISTED_REFS = 30;
const LISTED_COMMITS = 50;
const MAX_OUTPUT_BYTES = 1024 * 1024 * 1024;
const COMMIT_FORMAT = '--format=%x00%H%x00%s%x00%an%x00%aI';

const ENVIRONMENT = {
  // Inside a hook, git sets these to the hook's own repository.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  // A partial clone would otherwise fetch the files that it lacks.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  GIT_LITERAL_PATHSPECS: '1',
};

/** A file in a commit. `name` is its path from the top of the repository. */
export interface TreeFile {
  name: string;
  blob: string;
}

export class Repository {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  #git(args: string[], input?: string): Buffer {
    return runGit(args, {
      // The folder is not made the working one, as Windows would look there for the program first.
      before: ['-C', this.root, '-c', 'core.fsmonitor=false'],
      input: input === undefined ? undefined : Buffer.from(input),
      env: ENVIRONMENT,
      maxBuffer: MAX_OUTPUT_BYTES,
    });
  }

  #commits(args: string[]): Commit[] {
    const lines = String(this.#git(['rev-list', '--encoding=UTF-8', COMMIT_FORMAT, ...args])).split('\n');
    return lines.flatMap((line) => {
      const [, id, subject = '', author = '', time = ''] = line.split('\0');
      return id ? { id, subject, author, time } : [];
    });
  }

  /** Finds a commit by any name that git knows, such as `main`, `v1.2`, `HEAD~3` or the start of a hash. */
  findCommit(revision: string): Commit {
    // The name goes in on standard input, where it cannot be taken for an option.
    const found = /^[^\p{Cc}]+$/u.test(revision)
      ? String(this.#git(['cat-file', '--batch-check'], `${revision}^{commit}\n`))
      : '';
    const id = /^([\da-f]+) commit \d+\n$/.exec(found)?.[1];
    return id
      ? this.#commits(['--no-walk', id, '--'])[0]!
      : refuse('unknownRevision', { name: revision }, { place: this.root });
  }

  /** The branches and tags that were last worked on, and then the latest commits that changed any of `paths`. */
  listRevisions(paths: string[]): Revision[] {
    const format =
      '--format=%(refname:short) %(symref) %(objecttype) %(objectname) %(*objecttype) %(*objectname)';
    const listed = this.#git([
      'for-each-ref',
      `--count=${LISTED_REFS}`,
      '--sort=-creatordate',
      format,
      'refs/heads',
      'refs/remotes',
      'refs/tags',
    ]);
    const refs = String(listed)
      .split('\n')
      .flatMap((line) => {
        const [ref, alias, ...target] = line.split(' ');
        const at = target.indexOf('commit');
        return alias || at < 0 ? [] : { ref: ref!, id: target[at + 1]! };
      });
    const tips = refs.length > 0 ? this.#commits(['--no-walk', ...refs.map(({ id }) => id), '--']) : [];
    return [
      ...refs.map(({ ref, id }) => ({ ...tips.find((commit) => commit.id === id)!, ref })),
      // A repository without a commit has no HEAD yet.
      ...this.#commits([`--max-count=${LISTED_COMMITS}`, '--ignore-missing', 'HEAD', '--', ...paths]),
    ];
  }

  /** The ordinary files of a commit that lie under `paths`. Links and submodules are left out. */
  listFiles({ id }: Commit, paths: string[]): TreeFile[] {
    const entries = String(this.#git(['ls-tree', '-r', '-z', id, '--', ...paths])).split('\0');
    return entries.flatMap((entry) => {
      const [, blob, name] = /^100\d+ blob ([\da-f]+)\t(.+)$/s.exec(entry) ?? [];
      return blob ? { name: name!.normalize(), blob } : [];
    });
  }

  /** Returns a function that gives the bytes of any of these files, as git stores them. */
  readFiles(files: readonly TreeFile[]): (file: TreeFile) => Buffer {
    const ids = [...new Set(files.map(({ blob }) => blob))];
    const output = this.#git(['cat-file', '--batch'], ids.map((id) => `${id}\n`).join(''));
    const blobs = new Map<string, Buffer>();
    for (let at = 0; at < output.length;) {
      const start = output.indexOf('\n', at) + 1;
      const [id, type, size] = output.toString('latin1', at, start - 1).split(' ');
      if (type === 'blob') blobs.set(id!, output.subarray(start, start + Number(size)));
      at = type === 'blob' ? start + Number(size) + 1 : start;
    }
    return ({ name, blob }) =>
      withPlace(name, () => {
        const bytes = blobs.get(blob) ?? refuse('revisionNotFetched');
        checkFileSize(bytes.length);
        const [, id] = pointerIn(bytes) ?? [];
        return id ? this.#largeFile(name, id) : bytes;
      });
  }

  #lfsFolder?: string;

  /** Git LFS is not run. Its copy of the file is read if it has one, or else the checked-out file if that is the same. */
  #largeFile(name: string, id: string): Buffer {
    this.#lfsFolder ??= path.join(
      String(this.#git(['rev-parse', '--git-common-dir'])).trim(),
      'lfs',
      'objects',
    );
    for (const place of [path.join(this.#lfsFolder, id.slice(0, 2), id.slice(2, 4), id), name]) {
      const file = path.resolve(this.root, place);
      const bytes = fs.existsSync(file) ? readBytes(file) : undefined;
      if (bytes && digest('sha256', bytes, 'hex') === id) return bytes;
    }
    return refuse('revisionInLfs');
  }
}
