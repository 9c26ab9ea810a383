import { z } from 'zod';
import { problem, UserError } from '../base/problems';
import type { Draft } from '../project/draft';
import type { TableHead } from '../project/snapshot';
import type { Usage } from '../usages/usages';

const MAX_NAMED = 50;

/** With `onlyIfUnused`, deleting something that is still used is refused. Without it, that is only a warning. */
export const deletingSchema = z.object({ table: z.int(), onlyIfUnused: z.boolean().optional() });

/** Names some rows for a message, such as `Items[7 | 8 | 9 …]`. */
export const nameRows = ({ name }: TableHead, rowNames: string[]): string =>
  `${name}[${rowNames.slice(0, 3).join(' | ')}${rowNames.length > 3 ? ' …' : ''}]`;

export function reportUsages(
  draft: Draft,
  name: string,
  usages: Usage[],
  onlyIfUnused = false,
  code: 'stillUsed' | 'keyNotFollowed' | 'restoreBreaks' | 'restoredDangles' = 'stillUsed',
): void {
  const problems = usages
    .slice(0, MAX_NAMED)
    .map(({ name: place, cell }) => problem(code, { name }, { place, cell }));
  if (usages.length > MAX_NAMED)
    problems.push(problem('stillUsedMore', { name, places: usages.length - MAX_NAMED }));
  if (onlyIfUnused && problems.length > 0) throw new UserError(problems);
  draft.warnings.push(...problems);
}
