import { countChanges } from '../diff/changes';
import { hasSpellings, matchSettings } from '../diff/match';
import { compareSnapshots } from '../diff/project';
import type { ModelInfo } from '../model';
import { Refusal } from '../problems';
import type { Snapshot } from '../project/snapshot';
import { labelColumn } from '../queries/choices';
import { resolveParams } from '../simulation/field-values';
import { formatAddress, nameRow, parseAssignment, rowIndexer } from '../tables/address';
import { columnSpeller } from '../tables/column-style';
import { findColumnPath, readNested } from '../tables/nested';
import { parseNumber } from '../tables/numbers';
import { isResult, textOf, type CellRef, type Column } from '../tables/table';
import type { Line } from './study';

function paramLines(before: Snapshot, after: Snapshot, models: readonly ModelInfo[]): Line[] {
  return (['scenario', 'segment'] as const).flatMap((kind) =>
    matchSettings(before.all(`${kind}s`), after.all(`${kind}s`)).pairs.flatMap(([old, now]) => {
      const declared = models.find(({ name }) => name === now.model)?.params ?? {};
      return Object.keys({ ...old.params, ...now.params }).flatMap((name) => {
        // A segment that does not set a parameter leaves it to the scenario, which no line can say.
        const [from, to] = [old, now].map(
          ({ params }) => params[name] ?? (kind === 'scenario' ? declared[name]?.default : undefined),
        );
        return from === undefined || to === undefined || from === to
          ? []
          : { address: `@${name}`, [kind]: now.name, before: String(from), after: String(to) };
      });
    }),
  );
}

/** The values that differ. `others` counts the changes that are no value: rows, columns, formulas and the like. */
export function linesBetween(
  before: Snapshot,
  after: Snapshot,
  models: readonly ModelInfo[],
): { lines: Line[]; others: number } {
  const changes = compareSnapshots(before, after, models);
  let derived = 0;
  const cells = changes.tables.flatMap(({ id, state, columns, rows: changed }) => {
    if (state !== 'changed') return [];
    const table = after.table(id!);
    return changed.flatMap(({ cells: edits, before: old, after: now }) =>
      edits.flatMap(({ column: position, isRespelled }) => {
        const [row, column] = [
          table.rows[now!.index]!,
          table.columns.find(({ name }) => name === columns[position]!.name)!,
        ];
        if (isRespelled || isResult(row, column)) return (derived++, []);
        const address = formatAddress(table.name, nameRow(table, row, now!.index), column.name);
        return { address, before: old!.texts[position]!, after: now!.texts[position]! };
      }),
    );
  });
  const lines = [...cells, ...paramLines(before, after, models)];
  const settings = changes.settings.filter(
    ({ subject }) => subject === 'scenarios' || subject === 'segments',
  );
  return { lines, others: Math.max(0, countChanges({ ...changes, settings }) - lines.length - derived) };
}

/** What stands where each line points, or null if that is gone. One of the line's own values is spelled as the line does. */
export function readLines(snapshot: Snapshot, models: readonly ModelInfo[], lines: readonly Line[]) {
  const indexOf = rowIndexer();
  const read = (line: Line): { text: string; cell?: CellRef; rowName?: string } | null => {
    const { address } = parseAssignment(`${line.address}=`);
    const { scenario, segment } = line;
    const asInLine = (text: string, column?: Column) => {
      const value = parseNumber(text, column?.decimalComma);
      const isIt = (own: string) =>
        (value !== null && (parseNumber(own, column?.decimalComma) ?? parseNumber(own)) === value) ||
        (column !== undefined && columnSpeller(column, [text])(own) === text);
      return [line.before, line.after].includes(text) ? text : ([line.after, line.before].find(isIt) ?? text);
    };
    if ('parameter' in address) {
      const owner =
        segment === undefined
          ? snapshot.scenario(scenario ?? '')
          : snapshot.all('segments').find(({ name }) => name === segment);
      const model = models.find(({ name }) => name === owner?.model);
      const value = model && resolveParams(model, [owner!.params])[address.parameter];
      return value === undefined ? null : { text: asInLine(String(value)) };
    }
    const table = snapshot.table(address.table);
    const [row, { column, path }] = [
      table.rows[indexOf(table, address.row)]!,
      findColumnPath(table, address.column),
    ];
    const named = labelColumn(table);
    const text = readNested(textOf(row, column), path);
    return {
      text: hasSpellings(column) ? asInLine(text, column) : text,
      cell: { table: table.id, row: row.id, column: column.id },
      rowName: named && textOf(row, named),
    };
  };
  return lines.map((line) => {
    try {
      return read(line);
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  });
}
