// Turns rows into groups. One row makes several where it counts several enemies.
import {
  COUNT_PREFIX,
  likeField,
  timelineInputs,
  type PlannedGroup,
  type SpawnRole,
  type TimelineRow,
} from '../../sdk';
import { parseNumber } from '../tables/numbers';
import type { AnyRows, InputRows } from './input-rows';
import type { Mixes, Named, Weighted } from './mixes';

/** A group whose enemies are named, but not yet looked up, as their figures may depend on when its wave starts. */
export type DraftGroup = PlannedGroup & { index: number; weighted: Weighted[] | undefined };

const DEFAULTS = Object.fromEntries(
  Object.entries(timelineInputs.triggers.fields).map(([name, field]) => [name, field.default]),
) as unknown as TimelineRow<'triggers'>;

/** Whether all of a row's cells could be read. */
export const isSound = (values: object): boolean => !Object.values(values).includes(undefined);

/** Reports a row that has to say when it comes, and does not. */
export function hasTime(rows: AnyRows, index: number, field: 'triggerSec' | 'startSec'): boolean {
  const values = rows.read(index) as Record<string, unknown>;
  const used = rows.isBound('atShare') ? 'atShare' : field;
  if (values[used] === '') rows.complain(index, used, 'emptyInput');
  return typeof values[used] === 'number';
}

function draft(rows: AnyRows, index: number, role: SpawnRole, slot: string, values: object): DraftGroup {
  const [part, { id: row }] = [rows.resolved.name as PlannedGroup['part'], rows.row(index)];
  const id = `${part} ${row}${slot && ` ${slot}`}`;
  const known = Object.entries(values).filter(([, value]) => value !== undefined);
  const all = { ...DEFAULTS, key: rows.read(index).key, ...Object.fromEntries(known) };
  return { id, part, row, index, role, slot, values: all, countField: 'density', mix: [], weighted: [] };
}

const alone = (named: Named): Weighted[] => [{ ...named, weight: 1 }];

/** One of each enemy that a cell lists, or as many as it says in `ogre:2`. */
export function listedOnce(
  mixes: Mixes,
  [rows, index, field]: [AnyRows, number, string],
  role: SpawnRole,
  values: Partial<TimelineRow<'triggers'>> = {},
): DraftGroup[] {
  return mixes
    .listed(rows, index, field)
    .filter(mixes.isEnemy)
    .map((named) => {
      const count = parseNumber(named.amount ?? '');
      const density = count ?? (typeof values.density === 'number' ? values.density : 1);
      const group = draft(rows, index, role, `${field}.${named.position}`, { ...values, density });
      const countField = count === null ? 'density' : `${field}.${named.position}`;
      return { ...group, countField, weighted: alone(named) };
    });
}

export function groupsOfRow(mixes: Mixes, rows: InputRows<'triggers'>, index: number): DraftGroup[] {
  const values = rows.read(index);
  const counted = (named: Named, countField: string, density: number | ''): DraftGroup => ({
    ...draft(rows, index, 'normal', countField, { ...values, density }),
    countField,
    weighted: alone(named),
  });

  const columns = Object.keys(rows.resolved.bound.fields).filter((field) => field.startsWith(COUNT_PREFIX));
  if (columns.length > 0)
    return columns.flatMap((field) => {
      const count = (values as Record<string, unknown>)[field];
      const named = { name: field.slice(COUNT_PREFIX.length), from: rows, index, field, position: 0 };
      return typeof count === 'number' && count > 0 ? counted(named, field, count) : [];
    });

  const pairs = Object.keys(rows.resolved.bound.fields).filter((field) => likeField(field) === 'enemyType');
  if (pairs.length > 0)
    return ['enemyType', ...pairs.sort(new Intl.Collator('en', { numeric: true }).compare)].flatMap(
      (field) => {
        const countField = field.replace('enemyType', 'density');
        const count = (values as Record<string, unknown>)[countField] as number | '' | undefined;
        const density =
          count === '' ? values.blankCount : (count ?? (rows.isBound(countField) ? 0 : values.density));
        const named = mixes.listed(rows, index, field).filter(mixes.isEnemy);
        if (named.length === 0) return [];
        if (density === '' && rows.isBound(countField)) rows.complain(index, countField, 'emptyInput');
        const group = draft(rows, index, 'normal', `${field}.0`, { ...values, density });
        return {
          ...group,
          countField: rows.isBound(countField) ? countField : 'density',
          weighted: named.flatMap(alone),
        };
      },
    );

  const listed = mixes.listed(rows, index, 'enemyType');
  if (rows.isBound('counts')) {
    const counts = mixes.numbers(rows, index, 'counts', listed.length);
    return listed
      .filter(mixes.isEnemy)
      .map((named) => counted(named, `counts.${named.position}`, counts[named.position] ?? 0));
  }

  const weighted = mixes.weighted(rows, index);
  // A count that cannot be read has been reported. Its group is drawn with no enemies.
  const density = values.density === '' ? values.blankCount : (values.density ?? 0);
  const hasAmounts = values.listMeans === 'each' && listed.every(({ amount }) => amount !== undefined);
  const isTimed = values.durationSec !== '' || values.endSec !== '';
  if (
    density === '' &&
    rows.isBound('density') &&
    weighted?.length !== 0 &&
    values.repeats === '' &&
    !isTimed &&
    !hasAmounts
  )
    rows.complain(index, 'density', 'emptyInput');
  if (values.listMeans !== 'each' || !weighted?.length)
    return [{ ...draft(rows, index, 'normal', '', { ...values, density }), weighted }];
  return weighted.map((named, at) => {
    const own = parseNumber(named.amount ?? '');
    const group = counted(named, `enemyType.${named.from === rows ? named.position : at}`, own ?? density);
    return own === null ? { ...group, countField: 'density' } : group;
  });
}
