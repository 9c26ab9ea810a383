// Proposes where an enemy's HP, speed, EXP and gold come from, and how waves and stages scale them.
import { problem } from '../../base/problems';
import type { OpenQuestion } from '../../binding/questions';
import { spellName } from '../../syntax/tokens';
import { EVIDENT, scales, spawnMeanings } from '../../vocabulary/spawn-names';
import { best, type SurveyedColumn, type SurveyedTable } from './survey';
import type { Fields } from './timing';

const FIGURES = ['hp', 'speed', 'exp', 'gold'] as const;
type Figure = (typeof FIGURES)[number];

/** The tables whose current rows an enemy's formulas may name, by the name that a formula uses. */
export type Scopes = Partial<Record<'wave' | 'group' | 'stage', SurveyedTable>>;

export const figureIn = (table: SurveyedTable, figure: Figure, least = 0): SurveyedColumn | undefined =>
  best(table.columns, (column) =>
    column.score(figure) > least && column.isNumbers && !column.isFactors && !column.isEmpty
      ? column.score(figure)
      : 0,
  );

/** The expected value of a list of drops under each enemy, such as its `coinLoot`. */
function expectedDrop(enemies: SurveyedTable, figure: Figure): string | undefined {
  const isNamed = ({ head }: SurveyedTable) =>
    spawnMeanings(head.parent!.field).some((word) => word === figure || (figure === 'exp' && word === 'gem'));
  const drops = figure === 'exp' || figure === 'gold' ? enemies.children.find(isNamed) : undefined;
  const chance = drops?.columns.find(
    (column) => column.has('chance') && column.values.every((value) => value <= 1),
  );
  const isValue = (column: SurveyedColumn) =>
    column.isNumbers &&
    !column.column.references &&
    column.meanings.every((word) => ['item', 'count', figure].includes(word));
  const [value, other] = drops?.columns.filter(isValue) ?? [];
  const path = drops?.head.parent!.field.split('.').map(spellName).join('.');
  return chance && value && !other ? `sum(${path}.${value.formula} * ${path}.${chance.formula})` : undefined;
}

/** A figure in a list of levels under each enemy, at the level that its group gives. */
function byLevel(
  enemies: SurveyedTable,
  figure: Figure,
  group: SurveyedTable | undefined,
): string | undefined {
  const levels = enemies.children.find((child) => child.has('level') && child.head.parent!.kind === 'list');
  const [column, level] = [
    levels && figureIn(levels, figure, EVIDENT),
    group?.columns.find((one) => one.has('level') && one.isNumbers),
  ];
  const at = !level ? '0' : `group.${level.formula}${level.values.includes(0) ? '' : ' - 1'}`;
  return column && `${spellName(levels!.head.parent!.field)}[${at}].${column.formula}`;
}

/** A figure that lies on one named part of each enemy, such as a node of its Godot scene. */
function onPart(enemies: SurveyedTable, figure: Figure): string | undefined {
  const parts = enemies.children.filter((child) => child.head.parent!.kind === 'map');
  const column = parts.flatMap((part) => figureIn(part, figure, EVIDENT) ?? [])[0];
  const isOneEach = column?.table.split([]).every((run) => run.filter((at) => column.texts[at]).length <= 1);
  // Unlike a sum, the greatest of no values is empty, so an enemy that lacks the figure is reported.
  return isOneEach ? `max(${spellName(column!.table.head.parent!.field)}.${column!.formula})` : undefined;
}

/** What a column of a wave or a stage multiplies a figure by. */
function factorOf(scope: string, column: SurveyedColumn, mayLackRow: boolean): string {
  // The first wave's factor is near 1, so a first value near 100, 1,000 or 10,000 shows the column's unit.
  const first = column.values.find(Boolean) ?? 0;
  const isWhole = column.values.every(Number.isInteger) && !column.texts.some((text) => /[%％]/.test(text));
  const whole = !isWhole
    ? 1
    : ([10_000, 1000, 100].find((unit) => first >= unit / 2) ?? (column.has('percent') ? 100 : 1));
  const adds = isBonus(column);
  const name = `${scope}.${column.formula}`;
  const cell = mayLackRow || column.texts.includes('') ? `ifblank(${name}, ${adds ? 0 : whole})` : name;
  const share = whole === 1 ? cell : `${cell} / ${whole}`;
  return adds ? `(1 + ${share})` : share;
}

/** A factor of 0 would leave nothing, so a column that has one is added to 1. */
const isBonus = (column: SurveyedColumn) => column.has('bonus') || column.values.includes(0);

function scalersOf(scopes: Scopes, figure: Figure, used: readonly SurveyedColumn[]) {
  const seen = new Set<SurveyedTable>();
  return Object.entries(scopes).flatMap(([scope, table]) => {
    if (!table || seen.has(table)) return [];
    seen.add(table);
    const isAboutAll = (column: SurveyedColumn) =>
      figure === 'hp' &&
      column.has('multiplier') &&
      column.meanings.every((word) => ['multiplier', 'mode', 'enemy', 'power'].includes(word));
    return table.columns
      .filter(
        (column) =>
          !used.includes(column) &&
          (scales(column.meanings, figure) ||
            isAboutAll(column) ||
            (column.score(figure) > EVIDENT && column.isFactors)) &&
          column.isNumbers &&
          column.values.length > 0,
      )
      .map((column) => ({ scope, column }));
  });
}

/**
 * The figures of the rows of `enemies`. A doubt names the columns that seem to scale HP, unless they are plain
 * multipliers, since only the game's code knows how they combine. `hasOthers` says that some enemies, such as a
 * stage's boss, come outside every wave or group.
 */
export function enemyFigures(
  enemies: SurveyedTable,
  scopes: Scopes,
  used: readonly SurveyedColumn[],
  hasOthers: boolean,
) {
  const doubts: OpenQuestion[] = [];
  const suspects: SurveyedColumn[] = [];
  const sourceOf = (figure: Figure): Fields[string] => {
    const own = figureIn(enemies, figure, figure === 'hp' ? 0 : EVIDENT);
    const { group } = scopes;
    const stated =
      group && group !== enemies && (figure === 'hp' || figure === 'speed')
        ? figureIn(group, figure, EVIDENT)
        : undefined;
    const drop = own
      ? undefined
      : (byLevel(enemies, figure, group) ?? expectedDrop(enemies, figure) ?? onPart(enemies, figure));
    const base = own?.formula ?? drop;
    if (!base) return stated && { formula: `group.${stated.formula}` };
    const scalers = scalersOf(scopes, figure, used);
    // One that is only for bosses, or that grows by level, needs more than a product.
    const applied = scalers.filter(({ column }) => !column.has('boss', 'elite', 'level', 'per'));
    const formula = [
      base,
      ...applied.map(({ scope, column }) => factorOf(scope, column, hasOthers && scope !== 'stage')),
    ].join(' * ');
    const growth = enemies.columns.filter(
      (column) =>
        scales(column.meanings, 'hp') &&
        column.values.some((value) => value !== (column.has('bonus') ? 0 : 1) || scalers.length > 0) &&
        !scalers.some((one) => one.column === column),
    );
    const levels = [...new Set(Object.values(scopes))].flatMap(
      (table) =>
        table?.columns.filter(
          (column) =>
            column.has('level') &&
            (growth.length > 0 ||
              column.has('enemy') ||
              (table === group && !drop && new Set(column.values).size > 1)) &&
            column.isNumbers &&
            !used.includes(column),
        ) ?? [],
    );
    const isPlain =
      scalers.every(({ column }) => column.has('multiplier') && column.has('hp') && !isBonus(column)) &&
      applied.length === scalers.length;
    const open = [
      ...(isPlain ? [] : scalers.map(({ column }) => column)),
      ...growth,
      ...levels,
      ...(stated ? [stated] : []),
    ];
    if (figure === 'hp' && open.length > 0) {
      suspects.push(...new Set(open));
      const names = open.map(({ table, name }) => `${table.name}.${name}`).join(', ');
      doubts.push({
        input: 'enemies',
        field: 'hp',
        problem: problem('hpMayScale', { formula, names }, { place: 'enemies.hp' }),
        answers: [],
      });
    }
    return own && applied.length === 0 ? own : { formula };
  };
  return {
    fields: Object.fromEntries(FIGURES.map((figure) => [figure, sourceOf(figure)])) as Fields,
    doubts,
    suspects,
  };
}
