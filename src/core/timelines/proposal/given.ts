// Fits a proposal around what the user has already said.
import { COUNT_PREFIX, timelineInputs, type TimelineInput } from '../../../sdk';
import { problem } from '../../base/problems';
import { columnsReadBy } from '../../binding/field-sources';
import type { OpenQuestion } from '../../binding/questions';
import { withFilter } from '../../binding/row-filter';
import type { Binding, BoundInput } from '../../project/settings';
import type { Role } from '../../vocabulary/spawn-names';
import { assignRoles, type Roles, type RolesOf } from './roles';
import { SurveyedColumn, type Survey, type SurveyedTable } from './survey';
import type { Fields } from './timing';
import { likelyUnits } from './units';

/** The role that a column has, if the user binds it to one of these fields. */
const ROLE_OF: Record<string, Role> = {
  triggerSec: 'time',
  startSec: 'time',
  atShare: 'time',
  endSec: 'end',
  durationSec: 'duration',
  enemyType: 'enemy',
  density: 'count',
  counts: 'count',
  batch: 'batch',
  repeats: 'repeats',
  interval: 'interval',
  rate: 'rate',
  number: 'wave',
};

/** Fields that say the same thing in different ways. Once the user gives one, the others are not proposed. */
const RIVALS = [
  ['triggerSec', 'startSec', 'atShare'],
  ['interval', 'rate'],
  ['density', 'counts', 'repeats'],
  ['durationSec', 'endSec'],
  ['weights', 'firstShare'],
];

export const isPart = (input: string): input is TimelineInput => Object.hasOwn(timelineInputs, input);

/** The roles of each table's columns, around those that the user has bound. */
export function rolesIn(survey: Survey, given: Binding = {}): RolesOf {
  const known = new Map<SurveyedTable, Roles>();
  return (table) => {
    if (known.has(table)) return known.get(table)!;
    const bound = Object.entries(given).filter(
      ([input, one]) => isPart(input) && input !== 'enemies' && one.table === table.name,
    );
    const sources = bound.flatMap(([, { fields }]) => Object.entries(fields));
    const pinned = sources.flatMap(([field, source]) =>
      ROLE_OF[field] && table.column(source) ? [[ROLE_OF[field], table.column(source)]] : [],
    );
    const read = bound.flatMap(([, one]) => columnsReadBy(survey.snapshot, withFilter(one, undefined)));
    known.set(
      table,
      assignRoles(
        table,
        Object.fromEntries(pinned),
        table.columns.filter(({ column }) => read.includes(column.id)),
      ),
    );
    return known.get(table)!;
  };
}

/** The proposed fields under the user's own, in the order in which the input declares them. */
export function bindPart(
  input: TimelineInput,
  table: SurveyedTable,
  proposed: Fields,
  given: BoundInput | undefined,
) {
  const isSettled = (field: string) =>
    given?.keepsDefault?.[field] ||
    (field.startsWith(COUNT_PREFIX) && (given?.fields.enemyType ?? given?.fields.density)) ||
    (RIVALS.find((rivals) => rivals.includes(field)) ?? [field]).some(
      (rival) => given?.fields[rival] !== undefined,
    );
  const open = Object.entries(proposed).filter(([field, source]) => source && !isSettled(field));
  const columns = Object.fromEntries(
    open.flatMap(([field, source]) => (source instanceof SurveyedColumn ? [[field, source]] : [])),
  );
  const fields = Object.fromEntries(
    open.map(([field, source]) => [field, source instanceof SurveyedColumn ? source.source : source!]),
  );
  const likely = likelyUnits(timelineInputs[input], columns);
  const units = { ...likely, ...given?.units };
  const bound: BoundInput = {
    ...given,
    table: table.name,
    fields: { ...fields, ...given?.fields },
    ...(Object.keys(units).length > 0 && { units }),
  };
  const doubts = Object.keys(likely)
    .filter((field) => units[field] === 'ms' && !given?.units?.[field])
    .map((field): OpenQuestion => ({
      input,
      field,
      problem: problem(
        'readAsMs',
        { name: columns[field]!.name, value: Math.max(...columns[field]!.values) },
        { place: `${input}.${field}` },
      ),
      answers: [],
    }));
  return { bound, doubts };
}
