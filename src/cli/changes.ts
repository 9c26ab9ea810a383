// A diff, for a terminal and for a script.
import type { Changes, Fact, TableChanges } from '../core/diff/changes';
import { describeBulk, describeFact } from '../core/diff/describe';
import { cellLines, diffBlocks, type CellLine } from '../core/diff/document';
import { cellText } from '../core/documents/document';
import { english, print, printable, printTable } from './output';

export function printChanges(changes: Pick<Changes, 'tables' | 'settings'>, unchanged = false): void {
  diffBlocks(changes, english, unchanged).forEach((block, at) => {
    if (at > 0 && (block.kind === 'heading' || (block.kind === 'table' && unchanged))) print('');
    if (block.kind === 'heading') print(printable(block.level === 2 ? `== ${block.text}` : `${block.text}:`));
    else if (block.kind === 'paragraph') print(printable(block.text));
    else if (block.kind === 'list') for (const item of block.items) print(`- ${printable(item)}`);
    else if (block.kind === 'table')
      printTable(
        block.columns.map(({ name }) => name),
        block.rows.map((cells) => cells.map(cellText)),
        // The difference may lie at the very end of a long cell.
        { whole: true },
      );
  });
}

const factJson = (fact: Fact) => ({ ...fact, text: describeFact(fact, english) });

export function tableJson(table: TableChanges, unchanged = false) {
  const { name, state, rows, facts, columns, bulk } = table;
  const keys = (wanted: string) => rows.filter((row) => row.state === wanted).map(({ key }) => key);
  const names = (wanted: string) =>
    columns.filter((column) => column.state === wanted).map((column) => column.name);
  const lines = Map.groupBy(cellLines(table), ({ kind }) => kind);
  const cells = (kind: CellLine['kind']) =>
    (lines.get(kind) ?? []).map(({ key, column, before, after }) => ({ key, column, before, after }));
  const columnFacts = (part: string) =>
    facts
      .filter(({ subject, field }) => subject === 'column' && field?.[0] === part)
      .map(({ name: column, before, after }) => ({ column, before, after }));
  return {
    name,
    state,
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
