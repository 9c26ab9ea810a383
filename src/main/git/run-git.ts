import { spawnSync } from 'node:child_process';
import { problemsOf, refuse } from '../../core/base/problems';
import { LIMITS } from '../../formats/common/limits';
import { checkFileSize } from '../../formats/read-file';

interface GitOptions {
  /** Git's own options, which come before the command. */
  before?: string[];
  input?: Buffer;
  env: NodeJS.ProcessEnv;
  maxBuffer: number;
}

/** Returns git's output, or throws a `UserError` with the first line of git's error. */
export function runGit(args: string[], { before = [], env, ...options }: GitOptions): Buffer {
  const { status, stdout, stderr, error } = spawnSync('git', [...before, ...args], {
    ...options,
    env: { ...process.env, ...env },
    windowsHide: true,
  });
  if (status === 0) return stdout;
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') refuse('noGit');
  const [complaint] = (stderr?.toString() ?? '').trim().split('\n');
  const reason = complaint || (error?.message ?? `status ${status}`);
  return refuse('gitFailed', { command: `git ${args.slice(0, 2).join(' ')}`, reason });
}

/** Runs git for the merge driver, in the folder and the environment in which git started the driver. */
export const git = (args: string[], input?: Buffer): Buffer =>
  // With this variable set, Git LFS would hand a pointer back as it is.
  runGit(args, { input, env: { GIT_LFS_SKIP_SMUDGE: undefined }, maxBuffer: LIMITS.fileBytes });

export const gitLines = (args: string[], input?: Buffer): string[] =>
  String(git(args, input)).split('\n').filter(Boolean);

const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})\r?\nsize (\d+)\s*$/;
/** The largest size of a pointer file, according to the Git LFS specification. */
const POINTER_BYTES = 1024;

export const pointerIn = (bytes: Buffer) =>
  bytes.length < POINTER_BYTES ? POINTER.exec(String(bytes)) : null;

/** For a file in Git LFS, git passes the driver a pointer, and expects a pointer back. */
export const isPointer = (bytes: Buffer): boolean => pointerIn(bytes) !== null;

/** Fetches the content of an LFS pointer. Any other file is returned as it is. */
export function contentOf(bytes: Buffer, name: string): Buffer {
  const [pointer, id, size] = pointerIn(bytes) ?? [];
  if (!pointer) return bytes;
  checkFileSize(Number(size));
  const content = lfs('smudge', name, bytes);
  // Git LFS may be set up to go on without a file that it cannot find.
  return isPointer(content) ? refuse('lfsFailed', { reason: `object ${id} is missing` }) : content;
}

/** Stores a file in Git LFS and returns its pointer. */
export const pointerTo = (content: Buffer, name: string): Buffer => lfs('clean', name, content);

function lfs(command: 'smudge' | 'clean', name: string, input: Buffer): Buffer {
  try {
    return git(['lfs', command, '--', name], input);
  } catch (error) {
    return refuse('lfsFailed', { reason: String(problemsOf(error)[0]!.details.reason) });
  }
}
