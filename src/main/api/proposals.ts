import { z } from 'zod';
import { problem, refuse } from '../../core/base/problems';
import { nameSchema } from '../../core/project/settings';
import { queuedHandler, type EditContext } from './handler';

const proposeSchema = z.object({
  name: nameSchema,
  rationale: z.string().default(''),
  before: z.string().optional(),
  after: z.string().optional(),
});

export const proposalHandlers = {
  proposeChanges: queuedHandler(proposeSchema, proposeChanges),
};

/** Makes a proposal of what differs between two versions. By default they are the last saved one and the working state. */
async function proposeChanges(
  { before, after, ...about }: z.infer<typeof proposeSchema>,
  { session, editor, signal }: EditContext,
) {
  const { project } = editor;
  const job = {
    ...session.refTo(after),
    before: project.at(before ?? project.history.baseline.id).hash,
    working: project.working.hash,
  };
  const { lines, others } = await session.pool.run('linesBetween', job, { signal });
  if (lines.length === 0) refuse('nothingToPropose');
  const { id } = await editor.applyChange('saveProposal', { proposal: { ...about, lines } }, signal);
  return { id, lines, warnings: others > 0 ? [problem('notProposed', { changes: others })] : [] };
}
