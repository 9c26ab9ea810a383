// Two branches that have each merged the other have several common ancestors. Git first merges those, and takes whatever
// the driver leaves in "mine" as the base, conflict or not. Left as it was, one ancestor's value would pass for the base,
// and the other side would win unasked. So the driver leaves a base that says what was in dispute.
import type { Answers, Conflict } from '../../core/merge/conflicts';
import { gitLines } from './run-git';

const HEADING = /^Steelyard: the common ancestors disagree \(level (\d+)\)\.\r?\n/;
/** Set by the driver that git is told to use for ancestors. */
const ANCESTORS_VARIABLE = 'STEELYARD_MERGES_ANCESTORS';

const headingOf = (level: number) => `Steelyard: the common ancestors disagree (level ${level}).`;

/** For git's `sh`. Git takes what is left in %A for the base even after a failure, so a failure must leave a disputed one. */
export const ancestorsDriver = (driver: string): string =>
  `${ANCESTORS_VARIABLE}=1 ${driver} || echo '${headingOf(1)}' > %A`;

export interface DisputedBase {
  /** 1 for the ancestors of the two branches, 2 for those of these ancestors, and so on. */
  level: number;
  /** The merged ancestors, in which each cell in dispute is like neither side. Missing where more than cells was. */
  bytes?: Buffer;
}

export const writeDisputed = ({ level, bytes }: DisputedBase): Buffer =>
  Buffer.concat([Buffer.from(`${headingOf(level)}\n`), bytes ?? Buffer.alloc(0)]);

export function readDisputed(file: Buffer): DisputedBase | undefined {
  const [heading, level] = HEADING.exec(file.toString('latin1', 0, 100)) ?? [];
  if (!heading) return undefined;
  const bytes = file.length > heading.length ? file.subarray(heading.length) : undefined;
  return { level: Number(level), bytes };
}

/** Only a conflict in a cell can take these answers. Any other stays open. */
export const disputedAnswers = (conflicts: Conflict[]): Answers['answers'] =>
  Object.fromEntries(
    conflicts.map(({ id, mine = [], theirs = [] }) => [id, { text: `<${mine.join()} or ${theirs.join()}>` }]),
  );

/** The common ancestors of `git merge`'s two branches, then theirs, and so on for as long as there are several. */
function ancestorLevels(): string[][] {
  // This is how `git merge` and `git pull` tell their helpers what is being merged.
  const others = Object.keys(process.env).flatMap(
    (name) => /^GITHEAD_([\da-f]{40,64})$/i.exec(name)?.[1] ?? [],
  );
  const levels: string[][] = [];
  for (let commits = ['HEAD', ...others]; commits.length > 1;) {
    // Unlike `merge-base`, this does not fail where there is no ancestor at all.
    commits = gitLines(['rev-parse', `${commits[0]}...${commits[1]}`]).flatMap(
      (line) => /^\^(\w+)/.exec(line)?.[1] ?? [],
    );
    if (commits.length > 1) levels.push(commits);
  }
  return levels;
}

/**
 * Which ancestors git is merging with these files, or 0 for the branches themselves. Git does not say, unless it was set
 * up with a driver for ancestors. The files tell, as git works from the deepest level up and a disputed base has its own.
 */
export function levelOf(files: { base: Buffer; mine: Buffer; theirs: Buffer }): number {
  if (process.env[ANCESTORS_VARIABLE]) return 1;
  const [base, earlier] = [readDisputed(files.base), readDisputed(files.mine) ?? readDisputed(files.theirs)];
  if (earlier) return earlier.level;
  const levels = ancestorLevels().slice(0, base && base.level - 1);
  if (levels.length === 0) return 0;
  const ids = [files.mine, files.theirs].map(
    (bytes) => gitLines(['hash-object', '--no-filters', '--stdin'], bytes)[0]!,
  );
  const holdsFiles = (commits: string[]) => {
    const trees = commits.map((commit) => gitLines(['ls-tree', '-r', '--full-tree', commit]).join());
    const isHeld = (id: string) => trees.some((tree) => tree.includes(id));
    // Of more than two ancestors, the first have been merged into one file already.
    return commits.length > 2 ? ids.some(isHeld) : ids.every(isHeld);
  };
  return levels.findLastIndex(holdsFiles) + 1;
}
