import { resolveParams } from '../../src/core/binding/field-values';
import { modelAsBound } from '../../src/core/binding/row-filter';
import { bindScenario } from '../../src/core/spawns/bind';
import { snapshotOf, tableOf } from './memory';

/**
 * A timeline model's input, from a table for each input. Rows are written with `/` between them and `_` for an empty
 * cell. Each column feeds the field of its name, and `more` binds other fields, as in `{ enemies: { hp: '=base * 2' } }`.
 */
export function bindStage(model, given, params = {}, more = {}) {
  const tables = Object.entries(given).map(([input, text], at) => {
    const rows = text.split(' / ').map((row) => row.split(' ').map((cell) => (cell === '_' ? '' : cell)));
    return tableOf(input, rows, rows[0][0] === 'key' ? [0] : [], at + 1);
  });
  const binding = Object.fromEntries(
    tables.map(({ name: input, columns }) => {
      const fed = columns.filter(
        ({ name }) => name in model.inputs[input].fields || name.startsWith('count.'),
      );
      const formulas = Object.entries(more[input] ?? {}).map(([field, text]) => [
        field,
        { formula: text.slice(1) },
      ]);
      return [
        input,
        { table: input, fields: Object.fromEntries([...fed.map(({ name }) => [name, name]), ...formulas]) },
      ];
    }),
  );
  const bound = modelAsBound(model, binding);
  return bindScenario(snapshotOf(...tables), bound, binding, resolveParams(bound, [params]));
}
