// Two branches that have each merged the other have several common ancestors. Git first merges those, and uses whatever
// the driver leaves in "mine" as the base, even after a conflict. If that file were left unchanged, one ancestor's
// value would become the base and the other side would win silently. So the driver writes a "disputed base", which
// records the conflict.
import type { Answers, Conflict } from '../../core/merge/conflicts';
import { gitLines } from './run-git';

const HEADING = /^Steelyard: the common ancestors disagree \(level (\d+)\)\.\r?\n/;
/** Set by the driver that git is told to use for ancestors. */
const ANCESTORS_VARIABLE = 'STEELYARD_MERGES_ANCESTORS';

const headingOf = (level: number) => `Steelyard: the common ancestors disagree (level ${level}).`;

/**
 * The shell command for merging ancestors. Git uses %A as the base even after a failure, so a failure writes a disputed
 * base.
 */
export const ancestorsDriver = (driver: string): string =>
  `${ANCESTORS_VARIABLE}=1 ${driver} || echo '${headingOf(1)}' > %A`;

export interface DisputedBase {
  /** 1 for the ancestors of the two branches, 2 for those of these ancestors, and so on. */
  level: number;
  /**
   * The merged ancestors, with each conflicting cell set to a text that neither side has. Missing if the conflict was
   * not only in cells.
   */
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

/**
 * Fills each conflicting cell of a merged ancestor with `<mine or theirs>`, so that the real merge sees both branches
 * as having changed it. Other conflicts stay open.
 */
export const disputedAnswers = (conflicts: Conflict[]): Answers['answers'] =>
  Object.fromEntries(
    conflicts.map(({ id, mine = [], theirs = [] }) => [id, { text: `<${mine.join()} or ${theirs.join()}>` }]),
  );

/**
 * Lists the common ancestors of the branches being merged, then the ancestors of those, for as long as there are
 * several.
 */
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
 * The level of the ancestors that git is merging, or 0 for the branches themselves. Git says so only if it has a
 * separate driver for ancestors. Otherwise the level is inferred from the files: git works from the deepest level up,
 * and a disputed base records its level.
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
    // With more than two ancestors, "mine" may already be a merge of the first ones, and so be in no commit.
    return commits.length > 2 ? ids.some(isHeld) : ids.every(isHeld);
  };
  return levels.findLastIndex(holdsFiles) + 1;
}
