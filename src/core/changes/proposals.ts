import { z } from 'zod';
import { refuse } from '../problems';
import { readLines } from '../studies/proposals';
import { placeOf, STATUSES, valuesOf } from '../studies/study';
import { setValues, writingOf, writingSchema } from './cells';
import { change } from './change';

export const proposalChanges = {
  /**
   * An accepted line's value goes into its cell. A rejected line's is taken out again if it is there, as it is in a
   * proposal made from the working changes. Without `lines`, it is all those that are still open.
   */
  decideLines: change(
    'decide',
    writingSchema.extend({ proposal: z.int(), lines: z.array(z.int()).optional(), status: z.enum(STATUSES) }),
    (draft, { proposal: id, lines: chosen, status, ...writing }, surroundings) => {
      const { models } = surroundings;
      const proposal = draft.snapshot.byId('proposals', id) ?? refuse('changedSince');
      const found = readLines(draft.snapshot, models, proposal.lines);
      const decided = proposal.lines.filter(
        (line, at) => chosen?.includes(at) ?? (line.status ?? 'open') === 'open',
      );
      const textAt = new Map(proposal.lines.map((line, at) => [line, found[at]?.text]));
      for (const line of status === 'accepted' ? decided : []) {
        const text = textAt.get(line) ?? refuse('lineIsGone', {}, { place: placeOf(line) });
        // Whoever accepts a line by itself has been shown what is there now.
        if (!chosen && text !== line.before && text !== line.after)
          refuse('lineOvertaken', { text }, { place: placeOf(line) });
      }
      const undone = decided.filter(
        (line) => textAt.get(line) === line.after && (status === 'rejected' || line.status === 'accepted'),
      );
      const values = status === 'accepted' ? valuesOf(decided, 'after') : valuesOf(undone, 'before');
      // What stood in a cell before goes back letter for letter.
      setValues(draft, values, writingOf(writing, surroundings), status !== 'accepted');
      // Read again, since an accepted key has moved the addresses along with it.
      const { lines } = draft.snapshot.byId('proposals', id)!;
      const isDecided = new Set(decided);
      draft.put('proposals', id, {
        ...proposal,
        lines: lines.map((line, at) => (isDecided.has(proposal.lines[at]!) ? { ...line, status } : line)),
      });
      return { name: proposal.name, decided: decided.length };
    },
  ),
};
