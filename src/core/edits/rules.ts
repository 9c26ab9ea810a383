import { z } from 'zod';
import { UserError, refuse } from '../base/problems';
import { Book } from '../formulas/book';
import { rowsIn } from '../project/areas';
import type { Draft } from '../project/draft';
import { rangeProblem, ruleSchema, waiverSchema, withOwnOperands, type Rule } from '../project/rule';
import { compileRule } from '../rules/compile-rule';
import { valuesToWaive } from '../rules/waivers';
import { change } from './change';

/** `id` is that of the rule to replace, if any. */
export function saveRule(draft: Draft, given: Rule, id?: number): number {
  const rule = { ...withOwnOperands(given), table: draft.snapshot.head(given.table).name };
  if (draft.snapshot.all('rules').some((other) => other.name === rule.name && other.id !== id))
    refuse('nameInUse', { name: rule.name });
  compileRule(new Book(draft.snapshot), rule);
  const wrong = rangeProblem(rule);
  if (wrong) throw new UserError([{ ...wrong, place: rule.name }]);
  if (id === undefined) return draft.add('rules', rule);
  draft.put('rules', id, { ...rule, id });
  return id;
}

export const ruleChanges = {
  saveRule: change('save', z.object({ id: z.int().optional(), rule: ruleSchema }), (draft, { id, rule }) => ({
    name: rule.name,
    id: saveRule(draft, rule, id),
  })),

  deleteRule: change('delete', z.object({ id: z.int() }), (draft, { id }) => {
    const { name } = draft.snapshot.byId('rules', id) ?? refuse('changedSince');
    draft.put('rules', id, null);
    return { name };
  }),

  waive: change('waive', waiverSchema.omit({ text: true, found: true }), (draft, waiver) => {
    const head = draft.head(waiver.table);
    const [placed] = waiver.row === undefined ? [] : rowsIn(draft.snapshot, head, [waiver.row]);
    const isSame = (other: typeof waiver) =>
      (['rule', 'table', 'row', 'column'] as const).every((part) => other[part] === waiver[part]);
    draft.removeWhere('waivers', isSame);
    const text = placed && (placed.row.cells[waiver.column ?? -1] ?? '');
    draft.add('waivers', { ...waiver, text, found: valuesToWaive(draft.snapshot, waiver) });
    return { name: head.name };
  }),

  unwaive: change('unwaive', z.object({ id: z.int() }), (draft, { id }) => {
    const { table } = draft.snapshot.byId('waivers', id) ?? refuse('changedSince');
    draft.put('waivers', id, null);
    return { name: draft.head(table).name };
  }),
};
