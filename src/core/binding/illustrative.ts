import type { ModelInfo } from '../../sdk';
import { problem, unlessRefused, type Problem } from '../base/problems';
import type { Snapshot } from '../project/snapshot';
import { compileTarget } from '../targets/measures';
import { readInputs } from './binding';
import { findModel, resolveParams } from './field-values';
import type { ReadCell } from './model-input';
import { modelAsBound } from './row-filter';
import { hasIllustrative } from './sample-table';

/** Warns if any of these cells holds an illustrative value. The warning points to the first such cell. */
export function warnOfIllustrativeCells(snapshot: Snapshot, cells: readonly ReadCell[]): Problem[] {
  const invented = cells.filter(({ isIllustrative }) => isIllustrative);
  if (invented.length === 0) return [];
  const tables = new Set(invented.map(({ cell }) => cell.table));
  const names = [...tables].map((id) => snapshot.head(id).name).join(', ');
  return [
    problem('restsOnIllustrative', { names }, { cell: invented[0]!.cell, place: invented[0]!.address }),
  ];
}

/** Warns if these saved scenarios, or any that they are linked to, read an illustrative value. */
export function warnOfIllustrativeScenarios(
  snapshot: Snapshot,
  models: readonly ModelInfo[],
  names: readonly string[],
): Problem[] {
  const [wanted, cells] = [new Set(names), [] as ReadCell[][]];
  for (const name of wanted)
    cells.push(
      unlessRefused(() => {
        const { model: modelName, binding, params } = snapshot.scenario(name);
        const model = modelAsBound(findModel(models, modelName), binding);
        for (const { from } of Object.values(binding)) if (from) wanted.add(from.scenario);
        if (!Object.values(binding).some(({ table }) => snapshot.table(table).rows.some(hasIllustrative)))
          return [];
        return readInputs(snapshot, model, binding, resolveParams(model, [params])).cells;
      }) ?? [],
    );
  return warnOfIllustrativeCells(snapshot, cells.flat());
}

/** The scenarios that the named targets measure. Without `names`, all targets count. */
export const scenariosOfTargets = (snapshot: Snapshot, names?: readonly string[]): string[] =>
  snapshot
    .all('targets')
    .filter(({ name }) => names?.includes(name) ?? true)
    .flatMap((target) => unlessRefused(() => compileTarget(snapshot, target).measures) ?? [])
    .map(({ scenario }) => scenario);
