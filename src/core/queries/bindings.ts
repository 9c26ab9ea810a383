// What guides somebody to a scenario on their own tables.
import { z } from 'zod';
import { askedInputs, matchBinding } from '../matching/tables';
import { findSlip, type Slip } from '../matching/units';
import type { ModelInfo } from '../model';
import { problem, type Problem } from '../problems';
import { columnsNamedBy } from '../project/formula-holders';
import { readRows } from '../project/pages';
import { bindingSchema, paramsSchema, type Binding, type Params } from '../project/settings';
import type { Snapshot, TableHead } from '../project/snapshot';
import { applying } from '../simulation/applies';
import { findModel } from '../simulation/field-values';
import { nameRow } from '../tables/address';
import { parseNumber } from '../tables/numbers';
import { isNumeric, textOf, type Column, type TableShape } from '../tables/table';
import { query } from './query';

const SAMPLED_ROWS = 500;
const TYPED_ROWS = 20;

const draftSchema = z.object({
  model: z.string(),
  binding: bindingSchema.default({}),
  params: paramsSchema.default({}),
});

const firstRows = (snapshot: Snapshot, table: string, count: number) =>
  readRows(snapshot.objects, snapshot.head(table).groups, 0, count);

/** A column of numbers with a slip in it is imported as text, and is still the one that is meant. */
function asFilled(snapshot: Snapshot, head: TableHead): TableShape {
  const rows = firstRows(snapshot, head.name, TYPED_ROWS);
  const holdsNumbers = (column: Column) =>
    !isNumeric(column) && rows.some((row) => parseNumber(textOf(row, column)) !== null);
  return {
    ...head,
    columns: head.columns.map((column) =>
      column.type !== 'boolean' && holdsNumbers(column) ? { ...column, type: 'integer' } : column,
    ),
  };
}

function slipsIn(snapshot: Snapshot, model: ModelInfo, binding: Binding, params: Params) {
  return askedInputs(model, params).flatMap(([input, { fields }]) => {
    const head = snapshot.all('tables').find(({ name }) => name === binding[input]?.table);
    if (!head) return [];
    const rows = firstRows(snapshot, head.name, SAMPLED_ROWS);
    return Object.entries(fields).flatMap(([name, field]) => {
      const column = head.columns.find((other) => other.name === binding[input]!.fields[name]);
      const slip = column && findSlip(field, column, rows);
      return slip
        ? { ...slip, input, field: name, label: field.label, place: `${head.name}.${column.name}` }
        : [];
    });
  });
}

function describeSlip({ label, value, fixes, place }: Slip & ReturnType<typeof slipsIn>[number]): Problem {
  return problem(
    fixes.length > 0 ? 'unitSlip' : 'oddValues',
    { label, value, formula: fixes.join(', ') },
    { place },
  );
}

/** Where two sides come from one table, its first row would otherwise meet itself. */
function distinctRows(snapshot: Snapshot, model: ModelInfo, binding: Binding, params: Params): Params {
  const picking = applying(model, model.params, params).flatMap(([name, param]) =>
    param.kind === 'rows' && !param.keepsAll && binding[param.input]
      ? { name, table: binding[param.input]!.table }
      : [],
  );
  const later = [...Map.groupBy(picking, ({ table }) => table)].flatMap(([table, pickers]) =>
    firstRows(snapshot, table, pickers.length).flatMap((row, at) =>
      at > 0 ? [[pickers[at]!.name, nameRow(snapshot.head(table), row, at)]] : [],
    ),
  );
  return { ...Object.fromEntries(later), ...params };
}

export const bindingQueries = {
  /** Fills in what `binding` leaves open. A unit is converted only where it is sure, and `conversions` says so. */
  proposeBinding: query(draftSchema, (snapshot, { model: name, binding: given, params }, { models }) => {
    const model = findModel(models, name);
    const { binding, doubts } = matchBinding(
      model,
      snapshot.all('tables').map((head) => asFilled(snapshot, head)),
      given,
      params,
    );
    const conversions = slipsIn(snapshot, model, binding, params)
      .filter(({ input, field, isSure }) => isSure && !given[input]?.fields[field])
      .map(({ input, field, label, value, place, fixes: [formula] }) => {
        binding[input]!.fields[field] = { formula: formula! };
        return problem('unitConverted', { label, value, formula }, { place });
      });
    return { binding, params: distinctRows(snapshot, model, binding, params), doubts, conversions };
  }),

  /** Likely slips of unit, and by input the columns that play no part. */
  reviewBinding: query(draftSchema, (snapshot, { model: name, binding, params }, { models }) => {
    const model = findModel(models, name);
    const unused = askedInputs(model, params).flatMap(([input, { settings }]) => {
      const head = snapshot.all('tables').find((table) => table.name === binding[input]?.table);
      if (!head || settings) return [];
      const used = [...head.key, ...columnsNamedBy(snapshot, binding[input]!)];
      return [
        [input, head.columns.filter(({ id }) => !used.includes(id)).map((column) => column.name)] as const,
      ];
    });
    return {
      slips: slipsIn(snapshot, model, binding, params).map((slip) => ({
        input: slip.input,
        field: slip.field,
        fixes: slip.fixes,
        warning: describeSlip(slip),
      })),
      unused: Object.fromEntries(unused),
    };
  }),
};
