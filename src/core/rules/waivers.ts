// A waiver of one finding holds only while the offending values stay as they were when it was given.
import { Book, type Sheet } from '../formulas/book';
import type { Waiver } from '../project/rule';
import type { Snapshot, Stored } from '../project/snapshot';
import { textOf } from '../tables/table';
import { allRowsOf, type Fault } from './check';
import { tryRule } from './compile-rule';

/** The details that identify a finding. Names and row counts are not among them, so a rename does not end a waiver. */
const OFFENDING = ['text', 'before', 'sum', 'times', 'wanted', 'bound'];

/** The values that broke a rule, as a waiver stores them, such as `sum=10001 wanted=10000`. */
const offendingValues = ({ problem: { details }, compared = [] }: Fault): string =>
  [
    // For a step between rows the rule's limit is left out, so that changing the limit does not end the waiver.
    ...OFFENDING.filter((name) => name !== 'bound' || details.before === undefined).flatMap((name) =>
      details[name] === undefined ? [] : `${name}=${String(details[name])}`,
    ),
    ...compared,
  ].join(' ');

/** Returns a function that finds the waiver that covers a fault, among those of one rule in one table. */
export function waiverFinder(sheet: Sheet, waivers: Stored<Waiver>[]) {
  const single = waivers.filter(({ row }) => row !== undefined);
  const rows = new Map(sheet.pick(new Set(single.map(({ row }) => row!))).map(({ row }) => [row.id, row]));
  const holds = ({ row, column = -1, text }: Waiver) =>
    rows.has(row!) && textOf(rows.get(row!)!, { id: column }) === text;
  const inForce = waivers.filter((waiver) => waiver.row === undefined || holds(waiver));
  return (fault: Fault) =>
    inForce.find(
      ({ row = fault.row, column = fault.column, found }) =>
        row === fault.row && column === fault.column && (found?.includes(offendingValues(fault)) ?? true),
    );
}

/** The offending values to store in a waiver. A built-in check needs none, as its cell's text says everything. */
export function valuesToWaive(snapshot: Snapshot, { rule: id, row, column }: Waiver): Waiver['found'] {
  const rule = typeof id === 'number' && row !== undefined ? snapshot.byId('rules', id) : undefined;
  const check = rule && tryRule(new Book(snapshot), rule);
  if (!check || Array.isArray(check)) return undefined;
  const { sheet, isWhole } = check;
  return check
    .run(() => (isWhole ? allRowsOf(sheet) : sheet.pick(new Set([row!]))))
    .filter((fault) => fault.row === row && fault.column === column)
    .map(offendingValues);
}
