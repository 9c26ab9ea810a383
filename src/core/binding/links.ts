// Texts that name a row of another input.
import type { ModelInfo } from '../../sdk';
import { nearest, problem, type Problem } from '../base/problems';
import type { Binding, Params } from '../project/settings';
import { formatRowName } from '../tables/address';
import { applying } from './applies';
import type { ModelInput } from './model-input';
import { locate, type ReadCell } from './places';

/** Turns each into that row's key, and says which name no row. */
export function linkRows(
  model: ModelInfo,
  binding: Binding,
  params: Params,
  { inputs, cells }: { inputs: ModelInput['inputs']; cells: ReadCell[] },
): Problem[] {
  const problems: Problem[] = [];
  const read = new Map(applying(model, model.inputs, params));
  for (const [input, { fields }] of read) {
    for (const [name, field] of Object.entries(fields)) {
      const other = 'rowOf' in field ? field.rowOf : undefined;
      if (!other || !read.has(other)) continue;
      const keys = new Set(inputs[other]!.map(({ key }) => key));
      for (const row of new Set(inputs[input])) {
        const link = (text: string) => {
          const key = text === '' || keys.has(text) ? text : formatRowName({ key: [text] });
          if (key === '' || keys.has(key)) return key;
          const where = locate(cells, { input, key: row.key, field: name });
          const table = binding[other]?.table;
          problems.push(
            table === undefined
              ? problem('unboundInput', { label: read.get(other)!.label, name: other }, where)
              : problem(
                  'unknownRow',
                  { table, name: text },
                  { ...where, suggestion: nearest(text, [...keys]) },
                ),
          );
          return key;
        };
        const value = row[name];
        row[name] = Array.isArray(value) ? value.map(link) : link(String(value));
      }
    }
  }
  return problems;
}
