// Settings store the names of a model's inputs, fields, parameters and choices, but a diff shows their labels.
import type { ModelInfo, Text } from '../../sdk';
import type { SettingKind } from '../project/snapshot';

/** The model of the scenario or segment that was changed, or of the scenario that a changed target or study runs. */
export function findModelOf(
  { subject, name }: { subject: string; name: string },
  settings: (kind: SettingKind) => readonly { name: string; model?: string; scenario?: string }[],
  models: readonly ModelInfo[],
): ModelInfo | undefined {
  const kind = (['scenarios', 'segments', 'targets', 'studies'] as const).find((known) => known === subject);
  const own = kind && settings(kind).find((item) => item.name === name);
  const model = own?.model ?? settings('scenarios').find((item) => item.name === own?.scenario)?.model;
  return models.find((known) => known.name === model);
}

const labelIn = (declared: Record<string, { label: Text }> | undefined, name = '') =>
  declared && Object.hasOwn(declared, name) ? declared[name]!.label : null;

/** For each part of a field's path: its label if the model declares it, or else null. */
export const labelField = (field: readonly string[], model: ModelInfo): (Text | null)[] =>
  field.map((part, at) => {
    if (field[at - 1] === 'params' && field[0] !== 'binding') return labelIn(model.params, part);
    if (field[0] !== 'binding') return null;
    if (at === 1) return labelIn(model.inputs, part);
    return at === 3 && field[2] !== 'from' ? labelIn(model.inputs[field[1]!]?.fields, part) : null;
  });

/** Replaces a choice parameter's value by its label, and leaves any other value as it is. */
export function labelValue(field: readonly string[], value: unknown, model: ModelInfo): unknown {
  const param = field.at(-2) === 'params' ? model.params[field.at(-1)!] : undefined;
  return (
    (param?.kind === 'choice' &&
      Object.hasOwn(param.options, String(value)) &&
      param.options[String(value)]) ||
    value
  );
}
