import type { ModelInfo } from '../../sdk';
import { problem, unlessRefused, type Problem } from '../base/problems';
import type { Snapshot } from '../project/snapshot';
import { compileTarget } from '../targets/measures';
import { readInputs } from './binding';
import { findModel, resolveParams } from './field-values';
import { hasIllustrative } from './invented';
import type { ReadCell } from './places';
import { withFilterParams } from './row-filter';

/** The notice for a result that rests on invented values. It leads to the first of them. */
export function illustrativeAmong(snapshot: Snapshot, cells: readonly ReadCell[]): Problem[] {
  const invented = cells.filter(({ isIllustrative }) => isIllustrative);
  if (invented.length === 0) return [];
  const tables = new Set(invented.map(({ cell }) => cell.table));
  const names = [...tables].map((id) => snapshot.head(id).name).join(', ');
  return [
    problem('restsOnIllustrative', { names }, { cell: invented[0]!.cell, place: invented[0]!.address }),
  ];
}

/** The same for scenarios as they are saved, and for those that they take figures from. */
export function illustrativeIn(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  names: readonly string[],
): Problem[] {
  const [wanted, cells] = [new Set(names), [] as ReadCell[][]];
  for (const name of wanted)
    cells.push(
      unlessRefused(() => {
        const { model: modelName, binding, params } = snapshot.scenario(name);
        const model = withFilterParams(findModel(models, modelName), binding);
        for (const { from } of Object.values(binding)) if (from) wanted.add(from.scenario);
        if (!Object.values(binding).some(({ table }) => snapshot.table(table).rows.some(hasIllustrative)))
          return [];
        return readInputs(snapshot, model, binding, resolveParams(model, [params])).cells;
      }) ?? [],
    );
  return illustrativeAmong(snapshot, cells.flat());
}

/** Those that the targets with these names measure, or that any target does. */
export const scenariosBehind = (snapshot: Snapshot, names?: readonly string[]): string[] =>
  snapshot
    .all('targets')
    .filter(({ name }) => names?.includes(name) ?? true)
    .flatMap((target) => unlessRefused(() => compileTarget(snapshot, target).measures) ?? [])
    .map(({ scenario }) => scenario);
