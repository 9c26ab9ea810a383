import { only } from '../base/records';
import { OBSERVED, ROW_FILTER } from '../project/settings';
import type { KnownModel } from './playable';
import type { Draft } from './questions';
import { withFilterParams } from './row-filter';

/** Without the inputs, fields and parameters that the model or a filter no longer has. */
export function declaredPart(model: KnownModel, draft: Draft): Draft {
  // It declares nothing while it cannot be loaded, which is no reason to forget anything.
  if (model.withheld) return draft;
  const bound = Object.entries(only(draft.binding, (name) => name === OBSERVED || name in model.inputs));
  const binding = Object.fromEntries(
    bound.map(([input, { fields, units, keepsDefault, ...rest }]) => {
      const isDeclared = (name: string) =>
        input === OBSERVED || name === ROW_FILTER || name in model.inputs[input]!.fields;
      return [
        input,
        {
          ...rest,
          fields: only(fields, isDeclared),
          ...(units && { units: only(units, isDeclared) }),
          ...(keepsDefault && { keepsDefault: only(keepsDefault, isDeclared) }),
        },
      ];
    }),
  );
  const { params } = withFilterParams(model, binding);
  return { binding, params: only(draft.params, (name) => name in params) };
}

/** What `declaredPart` leaves out. */
export function undeclaredNames(model: KnownModel, draft: Draft): string[] {
  const namesIn = ({ binding, params }: Draft) => [
    ...Object.entries(binding).flatMap(([input, { fields }]) =>
      Object.keys(fields).map((name) => `${input}.${name}`),
    ),
    ...Object.keys(params),
  ];
  const kept = namesIn(declaredPart(model, draft));
  return namesIn(draft).filter((name) => !kept.includes(name));
}
