// Which of the user's own tables a new timeline plays on, beside its phases and triggers.
import type { ModelInfo } from '../../sdk';
import { isInvented } from '../binding/invented';
import type { Draft } from '../binding/questions';
import { isRequired } from '../matching/columns';
import { proposeBinding } from '../matching/propose';
import type { Binding } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { isTimeline } from './timeline';

/** A table that seems to be for one of these is used or asked about. */
const ASKED = ['enemies', 'player'];
/** These have names that games use for other things too, so a table is taken only where it has all that is needed. */
const TAKEN_IF_WHOLE = ['levels', 'director'];

/** What the project's first timeline shares with the others, as far as its tables still exist. */
export function sharedBinding(snapshot: Snapshot): Binding {
  const { binding = {} } = snapshot.all('scenarios').find(isTimeline) ?? {};
  return Object.fromEntries(
    Object.entries(binding).filter(
      ([input, { table }]) =>
        ['stage', ...ASKED, ...TAKEN_IF_WHOLE].includes(input) &&
        snapshot.all('tables').some(({ name }) => name === table),
    ),
  );
}

/** Leaves out each input that the user has no table for. */
export function proposeTimeline(snapshot: Snapshot, model: ModelInfo, given: Draft) {
  const isOwn = (table: string) => !isInvented(snapshot, snapshot.head(table));
  const shared = Object.entries(sharedBinding(snapshot)).filter(
    ([input, { table }]) => input !== 'stage' && isOwn(table) && !given.binding[input],
  );
  const chosen = { ...Object.fromEntries(shared), ...given.binding };
  const proposed = proposeBinding(snapshot, model, { ...given, binding: chosen });
  const isWhole = (input: string) =>
    Object.entries(model.inputs[input]!.fields).every(
      ([name, field]) => !isRequired(field) || name in proposed.binding[input]!.fields,
    ) && !proposed.doubts.some((doubt) => doubt.input === input);
  const taken = Object.entries(proposed.binding).filter(
    ([input, { table }]) =>
      chosen[input] ||
      (isOwn(table) && (ASKED.includes(input) || (TAKEN_IF_WHOLE.includes(input) && isWhole(input)))),
  );
  return {
    binding: { ...Object.fromEntries(taken), ...Object.fromEntries(shared) },
    params: proposed.params,
    doubts: proposed.doubts.filter(
      ({ input }) => given.binding[input] || (ASKED.includes(input) && !chosen[input]),
    ),
  };
}
