// Prints a diff as text, or turns it into JSON.
import type { Changes, Fact, TableChanges } from '../../core/diff/changes';
import { describeBulk, describeFact } from '../../core/diff/describe';
import { cellLines, diffBlocks, type CellLine } from '../../core/diff/document';
import { SEPARATOR } from '../../core/diff/nesting';
import { english, printBlocks } from './output';

/** Drops a fact's display labels, because the command line shows parameters by the names that users type. */
const asTyped = ({ labels, values, ...fact }: Fact): Fact => fact;

export const printChanges = (
  { tables, settings }: Pick<Changes, 'tables' | 'settings'>,
  unchanged = false,
): void =>
  printBlocks(diffBlocks({ tables, settings: settings.map(asTyped) }, english, unchanged), unchanged);

const factJson = (fact: Fact) => ({ ...asTyped(fact), text: describeFact(asTyped(fact), english) });

export function tableJson(table: TableChanges, unchanged = false) {
  const { name, state, rows, facts, columns, bulk } = table;
  const keys = (wanted: string) => rows.filter((row) => row.state === wanted).map(({ key }) => key);
  const names = (wanted: string) =>
    columns.filter((column) => column.state === wanted).map((column) => column.name);
  const lines = Map.groupBy(cellLines(table), ({ kind }) => kind);
  const cells = (kind: CellLine['kind']) =>
    (lines.get(kind) ?? []).map(({ key, place, column, before, after }) => ({
      key,
      column,
      before,
      after,
      place: place && place + SEPARATOR + column,
    }));
  const columnFacts = (part: string) =>
    facts
      .filter(({ subject, field }) => subject === 'column' && field?.[0] === part)
      .map(({ name: column, before, after }) => ({ column, before, after }));
  return {
    name,
    state,
    root: table.nesting?.root,
    added: keys('added'),
    removed: keys('removed'),
    changed: cells('changed'),
    respelled: cells('respelled'),
    filled: cells('filled'),
    moved: rows.filter(({ isMoved }) => isMoved).map(({ key }) => key),
    unchanged: unchanged ? keys('same') : undefined,
    columns: {
      added: names('added'),
      removed: names('removed'),
      renamed: columnFacts('name'),
      retyped: columnFacts('type'),
    },
    bulk: bulk.map((line) => ({ ...line, text: describeBulk(line, english) })),
    facts: facts.map(factJson),
  };
}

export const changesJson = (
  { tables, settings }: Pick<Changes, 'tables' | 'settings'>,
  unchanged = false,
) => ({
  tables: tables.map((table) => tableJson(table, unchanged)),
  settings: settings.map(factJson),
});
