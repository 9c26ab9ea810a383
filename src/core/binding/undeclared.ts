import { pickEntries } from '../base/records';
import { OBSERVED, ROW_FILTER, type BoundInput } from '../project/settings';
import type { KnownModel } from './models';
import type { ScenarioDraft } from './questions';
import { modelAsBound } from './row-filter';

/** Removes the inputs, fields and parameters that the model and the filters no longer declare. */
export function withoutUndeclared(model: KnownModel, draft: ScenarioDraft): ScenarioDraft {
  // A model that cannot be loaded declares nothing, but its scenario's settings must not be lost.
  if (model.withheld) return draft;
  const { inputs } = modelAsBound(model, draft.binding);
  const bound = Object.entries(
    pickEntries(draft.binding, (name) => name === OBSERVED || name in model.inputs),
  );
  const binding = Object.fromEntries(
    bound.map(([input, { fields, units, keepsDefault, ...rest }]) => {
      const isDeclared = (name: string) =>
        input === OBSERVED || name === ROW_FILTER || name in inputs[input]!.fields;
      const kept: BoundInput = { ...rest, fields: pickEntries(fields, isDeclared) };
      if (units) kept.units = pickEntries(units, isDeclared);
      if (keepsDefault) kept.keepsDefault = pickEntries(keepsDefault, isDeclared);
      return [input, kept];
    }),
  );
  const { params } = modelAsBound(model, binding);
  return { binding, params: pickEntries(draft.params, (name) => name in params) };
}

/** The names of the fields and parameters that `withoutUndeclared` removes. */
export function undeclaredNames(model: KnownModel, draft: ScenarioDraft): string[] {
  const namesIn = ({ binding, params }: ScenarioDraft) => [
    ...Object.entries(binding).flatMap(([input, { fields }]) =>
      Object.keys(fields).map((name) => `${input}.${name}`),
    ),
    ...Object.keys(params),
  ];
  const kept = namesIn(withoutUndeclared(model, draft));
  return namesIn(draft).filter((name) => !kept.includes(name));
}
