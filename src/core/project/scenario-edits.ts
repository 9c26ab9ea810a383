// Saves and deletes scenarios, segments and targets, and keeps what names them in step.
import type { Model } from '../model';
import { findNamed, refuse } from '../problems';
import { checkBinding } from '../simulation/binding';
import { checkParams, findModel } from '../simulation/field-values';
import { putItem, type Operation } from './operations';
import type { SavedTarget, Scenario, Segment } from './settings';
import type { Items, SettingKind, Snapshot } from './snapshot';

/** `id` is that of the item to replace, if any. */
function save<Kind extends SettingKind>(
  snapshot: Snapshot,
  kind: Kind,
  item: Omit<Items[Kind], 'id'> & { name: string },
  id?: number,
) {
  if (snapshot.all(kind).some((other) => other.name === item.name && other.id !== id))
    refuse('nameInUse', { name: item.name });
  const stored = { ...item, id: id ?? snapshot.nextId(kind) } as Items[Kind];
  return putItem(snapshot, kind, stored.id, stored);
}

/** Points everything that names a scenario or a segment at its new name. With none, its targets go with it. */
function follow(
  snapshot: Snapshot,
  field: 'scenario' | 'segment',
  from: string | undefined,
  to?: string,
): Operation[] {
  if (from === undefined || from === to) return [];
  const targets = snapshot.all('targets').filter((target) => target[field] === from);
  const scenarios = snapshot
    .all('scenarios')
    .filter((scenario) => field === 'segment' && scenario.segment === from);
  return [
    // From the end, so that each one's place still holds when the deletions are undone.
    ...targets
      .toReversed()
      .map((target) => putItem(snapshot, 'targets', target.id, to ? { ...target, [field]: to } : null)),
    ...scenarios.map((scenario) => putItem(snapshot, 'scenarios', scenario.id, { ...scenario, segment: to })),
  ];
}

export function saveScenario(
  snapshot: Snapshot,
  models: readonly Model[],
  scenario: Scenario,
  id?: number,
): Operation[] {
  const model = findModel(models, scenario.model);
  const params = checkParams(model, scenario.params);
  checkBinding(snapshot, model, scenario.binding);
  if (scenario.segment) findNamed(snapshot.all('segments'), scenario.segment, 'unknownSegment');
  const operation = save(snapshot, 'scenarios', { ...scenario, params }, id);
  return [operation, ...follow(snapshot, 'scenario', operation.before?.name, scenario.name)];
}

export function saveSegment(
  snapshot: Snapshot,
  models: readonly Model[],
  segment: Segment,
  id?: number,
): Operation[] {
  const params = checkParams(findModel(models, segment.model), segment.params);
  const operation = save(snapshot, 'segments', { ...segment, params }, id);
  return [operation, ...follow(snapshot, 'segment', operation.before?.name, segment.name)];
}

export function saveTarget(snapshot: Snapshot, target: SavedTarget, id?: number): Operation[] {
  snapshot.scenario(target.scenario);
  if (target.segment) findNamed(snapshot.all('segments'), target.segment, 'unknownSegment');
  return [save(snapshot, 'targets', target, id)];
}

export function deleteSetting(snapshot: Snapshot, kind: SettingKind, id: number): Operation[] {
  const operation = putItem(snapshot, kind, id, null);
  const field = kind === 'scenarios' ? 'scenario' : 'segment';
  return [operation, ...(kind === `${field}s` ? follow(snapshot, field, operation.before?.name) : [])];
}
