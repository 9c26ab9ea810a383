// Works out an enemy's figures in front of the user, as in `(39 + 5 × 1) × (1 + 1.5) = 110`.
import { scheduleOf, type ModelInfo } from '../../../sdk';
import { unlessRefused } from '../../base/problems';
import { resolveParams } from '../../binding/field-values';
import type { ScenarioDraft } from '../../binding/questions';
import { modelAsBound } from '../../binding/row-filter';
import { compileFormula } from '../../formulas/compile';
import { writeResult } from '../../formulas/results';
import type { Snapshot } from '../../project/snapshot';
import { readStage } from '../../spawns/bind';
import { Enemies } from '../../spawns/enemies';
import type { AnyRows } from '../../spawns/input-rows';
import { waveNumberOf } from '../view/item-names';
import { FIGURES, recipeOf } from './enemies';
import { writeRecipe } from './recipe';

export interface WorkedExample {
  /** The enemy's name in the table of spawns. */
  enemy: string;
  wave?: string;
  /** The formula with numbers for its names. It is left out if it would only repeat the value. */
  working?: string;
  value: number;
}

/** Scaling often does nothing in the first waves, so a later one shows more. */
const SHOWN_WAVE = 3;

const tidy = (value: number) => Number(value.toPrecision(10));

/** An example for each of the enemies' figures that is bound, by the figure's name. */
export function workExamples(
  snapshot: Snapshot,
  declared: ModelInfo,
  { binding, params }: ScenarioDraft,
): Record<string, WorkedExample> {
  const model = modelAsBound(declared, binding);
  const { plan, rows, stage } = readStage(snapshot, model, binding, resolveParams(model, [params]));
  const { groups, waves } = scheduleOf(plan);
  const ordinary = groups.filter(({ mix, role }) => mix.length > 0 && role === 'normal');
  const shown = Math.min(SHOWN_WAVE - 1, ordinary.at(-1)?.wave ?? 0);
  const group = ordinary.find(({ wave }) => wave >= shown);
  const entry = group?.mix[0] ?? [...plan.mixKeys, ...plan.rates].flatMap(({ mix }) => mix)[0];
  const { enemies } = rows;
  const index = [...(enemies?.values ?? [])].find(([, { key }]) => key === entry?.enemy.key)?.[0];
  if (!entry || !enemies || index === undefined) return {};

  const wave = group && waves[group.wave];
  const indexOf = (input?: AnyRows, row?: number) =>
    row === undefined ? undefined : input?.sheet.rows.findIndex(({ id }) => id === row);
  new Enemies(enemies).moveTo({
    stage,
    wave: indexOf(rows.waves, wave?.planned.row),
    group: indexOf(rows.triggers, group?.planned.row),
    waveNumber: wave?.number,
    waveStart: wave?.start ?? group?.start,
  });
  const { sheet, spawnScope } = enemies.resolved;
  const scope = { book: sheet.book, sheet, variables: spawnScope?.variables, related: spawnScope?.related };
  const spell = (operand: string) => {
    const result = compileFormula(operand, scope).evaluate(enemies.row(index), index);
    return typeof result === 'number' ? String(tidy(result)) : writeResult(result) || '0';
  };
  const examples = FIGURES.flatMap((figure) => {
    const [source, value] = [binding.enemies!.fields[figure], entry.enemy[figure]];
    if (source === undefined || value === '') return [];
    const recipe = recipeOf(source);
    const written = recipe?.steps.length ? unlessRefused(() => writeRecipe(recipe, spell)) : undefined;
    const working = written?.replaceAll('*', '×').replaceAll('/', '÷');
    return [[figure, { enemy: entry.name, wave: wave && waveNumberOf(wave), working, value: tidy(value) }]];
  });
  return Object.fromEntries(examples);
}
