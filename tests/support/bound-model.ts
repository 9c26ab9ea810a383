import { resolveParams } from '../../src/core/binding/field-values';
import { snapshotOf, tableOf } from './memory';
import { measureModel } from './models';
import { bindScenario } from '../../src/core/spawns/bind';

/**
 * Plays a model on tables that are named after its inputs, with a column for each field. A row without an `id` gets its
 * number, a cell that it lacks is the field's default, and a table of settings is one object.
 */
export function playTables(model, given, params = {}, trials = 1) {
  const tables = Object.entries(given).map(([input, rows], at) => {
    if (model.inputs[input].settings)
      return tableOf(input, [['id', 'value'], ...Object.entries(rows)], [0], at + 1);
    const { fields } = model.inputs[input];
    const names = Object.keys(fields).filter((name) => rows.length === 0 || rows.some((row) => name in row));
    const cellsOf = (row, number) => [
      row.id ?? number + 1,
      ...names.map((name) => row[name] ?? fields[name].default ?? ''),
    ];
    return tableOf(input, [['id', ...names], ...rows.map(cellsOf)], [0], at + 1);
  });
  const binding = Object.fromEntries(
    tables.map(({ name, columns }) => {
      const bound = model.inputs[name].settings ? [] : columns.slice(1);
      return [
        name,
        { table: name, fields: Object.fromEntries(bound.map((column) => [column.name, column.name])) },
      ];
    }),
  );
  return measureModel(
    model,
    bindScenario(snapshotOf(...tables), model, binding, resolveParams(model, [params])),
    trials,
  );
}

/** Whether a metric's mean is within four standard errors of an exact value. */
export function agrees({ mean: { value, low, high } }, exact) {
  return Math.abs(value - exact) <= ((high - low) / 2) * (4 / 1.96) + 1e-12;
}
