import { z } from 'zod';
import { problem, refuse } from '../../core/base/problems';
import { saveSetting } from '../../core/edits/scenario-edits';
import { nameSchema } from '../../core/project/settings';
import type { Items } from '../../core/project/snapshot';
import { proposalSchema, studySchema } from '../../core/project/study';
import { checkKnobSpecs } from '../../core/studies/field-problems';
import type { Session } from '../session/session';
import { handler } from './handler';

const replacing = z.int().optional();

/** Returns the item's id. */
const save = <Kind extends 'studies' | 'proposals'>(
  session: Session,
  kind: Kind,
  item: Omit<Items[Kind], 'id'> & { name: string },
  given?: number,
) =>
  session.inOrder(() => {
    const { id } = session.project.commit((working) => {
      const own = given ?? working.nextId(kind);
      return {
        id: own,
        label: { action: 'save' as const, name: item.name },
        operations: saveSetting(working, kind, item, own),
      };
    });
    return { id };
  });

export const proposalHandlers = {
  saveStudy: handler(z.object({ id: replacing, study: studySchema }), ({ id, study }, { session }) => {
    checkKnobSpecs(study.knobs);
    return save(session, 'studies', study, id);
  }),

  saveProposal: handler(
    z.object({ id: replacing, proposal: proposalSchema }),
    ({ id, proposal }, { session }) => save(session, 'proposals', proposal, id),
  ),

  /** Makes a proposal of what differs between two versions: by default the last that was saved, and now. */
  proposeChanges: handler(
    z.object({
      name: nameSchema,
      rationale: z.string().default(''),
      before: z.string().optional(),
      after: z.string().optional(),
    }),
    async ({ before, after, ...about }, { session, signal }) => {
      const { project } = session;
      const job = {
        ...session.refTo(after),
        before: project.at(before ?? project.history.baseline.id).hash,
        working: project.working.hash,
      };
      const { lines, others } = await session.pool.run('linesBetween', job, { signal });
      if (lines.length === 0) refuse('nothingToPropose');
      const { id } = await save(session, 'proposals', { ...about, lines });
      return { id, lines, warnings: others > 0 ? [problem('notProposed', { changes: others })] : [] };
    },
  ),
};
