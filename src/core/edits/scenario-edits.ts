// Saves and deletes scenarios and the other settings, and keeps what names them in step.
import type { ModelInfo } from '../../sdk';
import { findNamed, refuse } from '../base/problems';
import { checkBinding } from '../binding/binding';
import { checkParams, findModel } from '../binding/field-values';
import { modelAsBound } from '../binding/row-filter';
import { Draft } from '../project/draft';
import type { Operation } from '../project/operations';
import type { Binding, SavedTarget, Scenario, Segment } from '../project/settings';
import type { Items, SettingKind, Snapshot } from '../project/snapshot';
import { renameScenarioIn } from '../targets/measures';

/** Points everything that names a setting at its new name. With none, a scenario's or a segment's targets go with it. */
function follow(draft: Draft, kind: SettingKind, from: string, to?: string): void {
  const rewrite = <Kind extends SettingKind>(
    collection: Kind,
    change: (item: Items[Kind]) => Items[Kind] | null,
  ) => draft.snapshot.all(collection).forEach((item) => draft.put(collection, item.id, change(item)));
  // A study keeps the name of a target that is gone, and so says what it lacks instead of tuning for less.
  if (kind === 'targets' && to)
    rewrite('studies', (study) => ({
      ...study,
      targets: study.targets.map((name) => (name === from ? to : name)),
    }));
  if (kind !== 'scenarios' && kind !== 'segments') return;
  const field = kind === 'scenarios' ? 'scenario' : 'segment';
  const renamed = <T extends { scenario?: string; segment?: string }>(item: T) =>
    item[field] === from ? { ...item, [field]: to } : item;
  rewrite('targets', (target) => {
    if (target[field] === from) return to ? renamed(target) : null;
    return target.formula && to && field === 'scenario'
      ? { ...target, formula: renameScenarioIn(target.formula, from, to) }
      : target;
  });
  rewrite('scenarios', renamed);
  if (!to) return;
  const relinked = (bound: Binding[string]): Binding[string] => {
    if (bound.from?.[field] !== from) return bound;
    const fields = Object.entries(bound.fields).map(([name, source]) => [
      name,
      field === 'scenario' && typeof source === 'object' && 'formula' in source
        ? { formula: renameScenarioIn(source.formula, from, to) }
        : source,
    ]);
    return { ...bound, from: renamed(bound.from), fields: Object.fromEntries(fields) };
  };
  rewrite('scenarios', (scenario) => ({
    ...scenario,
    binding: Object.fromEntries(
      Object.entries(scenario.binding).map(([input, bound]) => [input, relinked(bound)]),
    ),
  }));
  rewrite('studies', ({ sides, ...study }) => ({
    ...renamed(study),
    ...(sides && { sides: { before: renamed(sides.before), after: renamed(sides.after) } }),
  }));
  rewrite('proposals', (proposal) => ({ ...proposal, lines: proposal.lines.map(renamed) }));
}

/** `id` is that of the item to replace, if any. */
export function saveSetting<Kind extends SettingKind>(
  snapshot: Snapshot,
  kind: Kind,
  item: Omit<Items[Kind], 'id'> & { name: string },
  id = snapshot.nextId(kind),
): Operation[] {
  if (snapshot.all(kind).some((other) => other.name === item.name && other.id !== id))
    refuse('nameInUse', { name: item.name });
  const [draft, old] = [new Draft(snapshot), snapshot.byId(kind, id)];
  draft.put(kind, id, { ...item, id } as Items[Kind]);
  if (old && old.name !== item.name) follow(draft, kind, old.name, item.name);
  return draft.operations;
}

export function saveScenario(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  scenario: Scenario,
  id?: number,
): Operation[] {
  const model = modelAsBound(findModel(models, scenario.model), scenario.binding);
  const params = checkParams(model, scenario.params);
  checkBinding(snapshot, model, scenario.binding, params);
  if (scenario.segment) findNamed(snapshot.all('segments'), scenario.segment, 'unknownSegment');
  return saveSetting(snapshot, 'scenarios', { ...scenario, params }, id);
}

export function saveSegment(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  segment: Segment,
  id?: number,
): Operation[] {
  const params = checkParams(findModel(models, segment.model), segment.params);
  return saveSetting(snapshot, 'segments', { ...segment, params }, id);
}

export function saveTarget(snapshot: Snapshot, target: SavedTarget, id?: number): Operation[] {
  if (target.segment) findNamed(snapshot.all('segments'), target.segment, 'unknownSegment');
  return saveSetting(snapshot, 'targets', target, id);
}

export function deleteSetting(snapshot: Snapshot, kind: SettingKind, id: number): Operation[] {
  const [draft, old] = [new Draft(snapshot), snapshot.byId(kind, id)];
  draft.put(kind, id, null);
  if (old) follow(draft, kind, old.name);
  return draft.operations;
}
