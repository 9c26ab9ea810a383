// Tells the fields that every timeline has from those that a model adds. A timeline's own are set up as a whole, by how
// the game keeps time, and not one at a time by their names.
import { COUNT_PREFIX, likeField, timelineInputs, type Field, type Input, type ModelInfo } from '../../sdk';
import { pickEntries } from '../base/records';
import type { Binding } from '../project/settings';
import type { Snapshot } from '../project/snapshot';
import { ancestorsOf } from '../tables/family';

const BASE: Record<string, Input> = timelineInputs;

/** An own model's declarations have been copied between processes, and checked, which reorders their keys. */
const spell = (field: Field) => JSON.stringify(Object.entries(field).sort(([a], [b]) => (a < b ? -1 : 1)));

const isSame = (base?: Field, own?: Field) =>
  base !== undefined && own !== undefined && (base === own || spell(base) === spell(own));

/** Whether the model has this field only because it plays a timeline. */
export const isTimelineField = (model: ModelInfo, input: string, field: string): boolean =>
  model.timeline !== undefined &&
  ((input === 'triggers' && likeField(field) !== undefined) ||
    isSame(BASE[input]?.fields[field], model.inputs[input]?.fields[field]));

/** Whether a binding feeds any field that the model does not declare itself. */
export const bindsTimelineField = (model: ModelInfo, binding: Binding): boolean =>
  Object.entries(binding).some(([input, { fields }]) =>
    Object.keys(fields).some((field) => isTimelineField(model, input, field)),
  );

/**
 * The fields of an input that are matched to columns by their names. Those that say when and how many come are among
 * them only while each spawn is a row with its own time and count.
 */
export function namedFields(
  model: ModelInfo,
  binding: Binding,
  name: string,
  { fields }: Input,
): Input['fields'] {
  const isShaped = (name === 'triggers' || name === 'stage') && bindsTimelineField(model, binding);
  return pickEntries(
    fields,
    (field) => !isTimelineField(model, name, field) && !(isShaped && BASE[name]!.fields[field]),
  );
}

/** The declaration of a field such as `count.goblin` or `enemyType2`. */
export function addedField(name: string): Field {
  const like = timelineInputs.triggers.fields[likeField(name)!];
  const [{ en, ko }, number] = [like.label, name.replace(/\D+/, '')];
  const isCount = name.startsWith(COUNT_PREFIX);
  return {
    ...like,
    label: isCount ? name.slice(COUNT_PREFIX.length) : { en: `${en} ${number}`, ko: `${ko} ${number}` },
  };
}

/** Adds the fields that this binding has for further columns of enemies or of counts. */
export function withCountFields<Model extends ModelInfo>(model: Model, { triggers: bound }: Binding): Model {
  const names = Object.keys(bound?.fields ?? {}).filter(likeField);
  if (!model.timeline || names.length === 0) return model;
  const added = names.map((name): [string, Field] => [name, addedField(name)]);
  const triggers = model.inputs.triggers!;
  const fields = { ...triggers.fields, ...Object.fromEntries(added) };
  return { ...model, inputs: { ...model.inputs, triggers: { ...triggers, fields } } };
}

/** Whether a timeline picks this input's rows by their stage, wave or mix, so that it needs no row filter. */
export function isNarrowedByTimeline(
  snapshot: Snapshot,
  model: ModelInfo,
  binding: Binding,
  input: string,
): boolean {
  if (!model.timeline || !Object.hasOwn(BASE, input)) return false;
  if (input === 'mix' || input === 'enemies' || (input === 'triggers' && binding.waves)) return true;
  if (input === 'waves' && binding.stage?.fields.waveIds) return true;
  return ancestorsOf(snapshot, snapshot.head(binding[input]!.table)).some(
    ({ name }) => name === binding.stage?.table,
  );
}
