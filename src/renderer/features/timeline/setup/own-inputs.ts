// Proposes the tables and columns that a model reads besides the timeline.
import { pickEntries } from '../../../../core/base/records';
import type { ScenarioDraft } from '../../../../core/binding/questions';
import { ROW_FILTER, type Binding } from '../../../../core/project/settings';
import { INPUTS } from '../../../../core/timelines/reading/draft';
import { likeField } from '../../../../sdk';
import { api } from '../../../backend/api';

/** What the sentences say stays as it is. `current` gives the binding as it stands once the proposal has come. */
export async function proposeOwnInputs(
  given: ScenarioDraft & { model: string },
  declined: readonly string[],
  current: () => Binding,
) {
  const absent = Object.keys(INPUTS).filter((input) => !given.binding[input]);
  const proposed = await api.proposeTimeline({ ...given, declined: [...absent, ...declined] });
  const binding = Object.entries(proposed.binding).flatMap(([input, bound]) => {
    const [own, shared] = [current()[input], INPUTS[input]];
    if (!shared) return [[input, bound]];
    const added = pickEntries(
      bound.fields,
      (field) => !(field in shared.fields) && !likeField(field) && field !== ROW_FILTER,
    );
    return own ? [[input, { ...own, fields: { ...added, ...own.fields } }]] : [];
  });
  return { binding: Object.fromEntries(binding) as Binding, params: given.params, doubts: proposed.doubts };
}
