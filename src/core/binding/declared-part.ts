import { pickEntries } from '../base/records';
import { OBSERVED, ROW_FILTER } from '../project/settings';
import type { KnownModel } from './playable';
import type { ScenarioDraft } from './questions';
import { withFilterParams } from './row-filter';

/** Without the inputs, fields and parameters that the model or a filter no longer has. */
export function declaredPart(model: KnownModel, draft: ScenarioDraft): ScenarioDraft {
  // It declares nothing while it cannot be loaded, which is no reason to forget anything.
  if (model.withheld) return draft;
  const bound = Object.entries(
    pickEntries(draft.binding, (name) => name === OBSERVED || name in model.inputs),
  );
  const binding = Object.fromEntries(
    bound.map(([input, { fields, units, keepsDefault, ...rest }]) => {
      const isDeclared = (name: string) =>
        input === OBSERVED || name === ROW_FILTER || name in model.inputs[input]!.fields;
      return [
        input,
        {
          ...rest,
          fields: pickEntries(fields, isDeclared),
          ...(units && { units: pickEntries(units, isDeclared) }),
          ...(keepsDefault && { keepsDefault: pickEntries(keepsDefault, isDeclared) }),
        },
      ];
    }),
  );
  const { params } = withFilterParams(model, binding);
  return { binding, params: pickEntries(draft.params, (name) => name in params) };
}

/** What `declaredPart` leaves out. */
export function undeclaredNames(model: KnownModel, draft: ScenarioDraft): string[] {
  const namesIn = ({ binding, params }: ScenarioDraft) => [
    ...Object.entries(binding).flatMap(([input, { fields }]) =>
      Object.keys(fields).map((name) => `${input}.${name}`),
    ),
    ...Object.keys(params),
  ];
  const kept = namesIn(declaredPart(model, draft));
  return namesIn(draft).filter((name) => !kept.includes(name));
}
