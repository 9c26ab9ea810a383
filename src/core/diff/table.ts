// Compares two states of one table, cell by cell.
import { matchFamilyRows } from '../row-matching/match-family';
import { formatAddress, nameRow } from '../tables/address';
import { isPlaceColumn, ownKey, parentPathReader, type TableSet } from '../tables/family';
import { labelColumn } from '../tables/label-column';
import { parseNumber } from '../tables/numbers';
import { isUsersTag, isNumeric, keyOf, textOf, type Column, type Row, type Table } from '../tables/table';
import { findBulkChanges } from './bulk';
import type { CellChange, Fact, RowChange, TableChanges } from './changes';
import { movedAmongSiblings, parentsOf, underSameParent } from './child-rows';
import { fieldFacts, shapeFacts } from './facts';
import { nestingOf } from './nesting';
import { sameValue, sharedKey, type ColumnPair, type Relation } from '../row-matching/compare';
import { matchColumns } from '../row-matching/match-columns';
import { matchRows } from '../row-matching/match-rows';
import { findMoved, interleave, Pairing } from '../row-matching/pairing';

/** A table without the stretches of rows that the other side has too. */
export interface Excerpt extends Table {
  /** For each row: where it stands in the whole table, and how many stretches were left out above it. */
  places?: { index: number; stretch: number }[];
}

export interface CompareOptions {
  relation: Relation;
  /** Whether rows that are the same are listed too. */
  unchanged?: boolean;
  /** The tables around the two. */
  sets?: [TableSet, TableSet];
  /** Whether rows are recognised by their parents and children too, which is needed if any of those may have moved. */
  byFamily?: boolean;
}

type Line = [before: Column | undefined, after: Column | undefined];

const emptyCopyOf = (table: Table): Excerpt => ({ ...table, columns: [], key: [], rows: [] });

function cellChange(column: number, pair: ColumnPair, before: string, after: string): CellChange {
  if (sameValue(before, after, pair)) return { column, isRespelled: true };
  if (!pair.some(isNumeric)) return { column };
  const [old, now] = [parseNumber(before, pair[0].decimalComma), parseNumber(after, pair[1].decimalComma)];
  return old === null || now === null ? { column } : { column, numbers: [old, now] };
}

/** The columns whose cells are compared. Helpers and a child's place are in no file, and follow from changes that are shown. */
const comparedAmong = (lines: Line[]) =>
  lines.flatMap(([old, now], at) =>
    old && now && !(old.helper && now.helper) && !isPlaceColumn(now) ? { at, old, now } : [],
  );

/** Typing over a formula and going back to it are both the user's changes. */
const isResult = (before: Row, after: Row, [old, now]: ColumnPair) =>
  !before.tags?.[old.id]?.override &&
  !after.tags?.[now.id]?.override &&
  (now.formula !== undefined ||
    Boolean(before.tags?.[old.id]?.calculated && after.tags?.[now.id]?.calculated));

const cellChanges = (compared: ReturnType<typeof comparedAmong>, before: Row, after: Row): CellChange[] =>
  compared
    .filter(({ old, now }) => textOf(before, old) !== textOf(after, now))
    .map(({ at, old, now }) => {
      const change = cellChange(at, [old, now], textOf(before, old), textOf(after, now));
      return !change.isRespelled && isResult(before, after, [old, now])
        ? { ...change, isResult: true }
        : change;
    });

const pathOf = (table: Table, row: Row, position: string): string[] => [
  ...parentPathReader(table)(row),
  ownKey(table)
    .map((column) => textOf(row, column))
    .join(',') || position,
];

/** Whether a column's type has merely followed its workbook's results between whole numbers and fractions. */
const isTypeOfResults = ({ subject, name, field, before, after }: Fact, withNewResults: Set<string>) =>
  subject === 'column' &&
  field?.[0] === 'type' &&
  withNewResults.has(name) &&
  [before, after].every((type) => isNumeric({ type: type as Column['type'] }));

/** Either side may be missing, for a table that was added or removed. */
export function compareTables(
  earlier: Excerpt | undefined,
  later: Excerpt | undefined,
  { relation, unchanged, sets, byFamily }: CompareOptions,
): TableChanges {
  const [before, after] = [earlier ?? emptyCopyOf(later!), later ?? emptyCopyOf(earlier!)];
  const columns = matchColumns(before, after, relation);
  const movedColumns = findMoved(columns.origins);
  const lines = interleave(columns, movedColumns).map(([from, to]): Line => [
    before.columns[from],
    after.columns[to],
  ]);
  const newColumns = lines.flatMap(([old, now]) => (old ? [] : now!));
  const key = sharedKey(before, after, columns.pairs);
  const shared = { columns: columns.pairs, key };
  const family = byFamily && earlier && later ? sets : undefined;
  const parents = family && before.parent && after.parent && parentsOf(family, [before, after], relation);
  const matched = family && matchFamilyRows(family, [before, after], relation);
  const origins = matched && parents ? underSameParent(matched, parents) : matched;
  const pairing = origins
    ? new Pairing(before.rows, after.rows)
    : matchRows(before.rows, after.rows, shared, { relation, mode: 'keysDecide' }).pairing;
  origins?.forEach((from, to) => from >= 0 && pairing.pair(from, to));
  const hasCrossed = (from: number, to: number) =>
    from >= 0 && before.places?.[from]!.stretch !== after.places?.[to]!.stretch;
  const displaced = findMoved(pairing.origins.map((from, to) => (hasCrossed(from, to) ? -1 : from)));
  pairing.origins.forEach((from, to) => hasCrossed(from, to) && displaced.add(to));
  const moved = parents ? movedAmongSiblings(pairing.origins, parents) : displaced;

  const keys = [before, after].map((table, side) => ({
    key: key.length > 0 ? key.map((pair) => pair[side]!.id) : table.key,
  }));
  const sideOf = (table: Excerpt, at: number, side: 0 | 1, isMoved: boolean) => {
    const row = table.rows[at];
    const texts = row && lines.map((line) => (line[side] ? textOf(row, line[side]) : ''));
    const nth = isMoved && parents && { nth: at - parents[side].indexOf(parents[side][at]!) };
    return texts && { index: table.places?.[at]!.index ?? at, id: row.id, texts, ...nth };
  };
  const facts: Fact[] = earlier && later ? shapeFacts(before, after, columns, movedColumns) : [];
  const withNewResults = new Set<string>();
  const counts = { added: 0, removed: 0, moved: moved.size, changed: 0, respelled: 0 };
  const withParent = { added: 0, removed: 0 };
  const rows: RowChange[] = [];
  const compared = comparedAmong(lines);
  // Most rows are unchanged, and this quick test spares them the work below.
  const isWanted = (from: number, to: number) => {
    const old = before.rows[from]!;
    const now = after.rows[to]!;
    if (unchanged || old.tags || now.tags || moved.has(to)) return true;
    for (let nth = 0; nth < compared.length; nth++)
      if (textOf(old, compared[nth]!.old) !== textOf(now, compared[nth]!.now)) return true;
    return newColumns.length > 0;
  };
  for (const [from, to] of interleave(pairing, displaced, isWanted)) {
    const [old, now] = [before.rows[from], after.rows[to]];
    const cells = old && now ? cellChanges(compared, old, now) : [];
    for (const { column } of cells) {
      const { id, name } = lines[column]![1]!;
      if (now!.tags?.[id]?.calculated) withNewResults.add(name);
    }
    for (const [first, second] of old && now && (old.tags ?? now.tags) ? columns.pairs : []) {
      const tags = [old!.tags?.[first.id], now!.tags?.[second.id]];
      if (!tags.some(isUsersTag)) continue;
      const [earlier, later] = tags.map(({ inherited, calculated, ...others } = {}) => others);
      const address = formatAddress(
        after.name,
        nameRow(after, now!, after.places?.[to]!.index ?? to),
        second.name,
      );
      facts.push(...fieldFacts('cell', address, earlier!, later!));
    }
    const isChanged = cells.length > 0 || (now && newColumns.some((column) => textOf(now, column) !== ''));
    const state = !old ? 'added' : !now ? 'removed' : isChanged ? 'changed' : 'same';
    if (state === 'same' && !unchanged && !moved.has(to)) continue;
    if (state === 'added' || state === 'removed') counts[state]++;
    if (state === 'added' && parents?.[1][to] === -1) withParent.added++;
    if (state === 'removed' && parents?.[0][from] === -1) withParent.removed++;
    for (const { isRespelled } of cells) counts[isRespelled ? 'respelled' : 'changed']++;
    const isMoved = moved.has(to);
    const sides = { before: sideOf(before, from, 0, isMoved), after: sideOf(after, to, 1, isMoved) };
    const parts = keyOf(keys[now ? 1 : 0]!, (now ?? old)!);
    const name = parts.some(Boolean) ? parts.join(',') : `#${(sides.after ?? sides.before)!.index + 1}`;
    const path = after.parent && { path: now ? pathOf(after, now, name) : pathOf(before, old!, name) };
    rows.push({ key: name, ...path, state, isMoved, ...sides, cells });
  }

  const label = labelColumn(after, after.rows);
  const recalculated = rows.reduce((sum, { cells }) => sum + cells.filter((cell) => cell.isResult).length, 0);
  const described = lines.map(([old, now]) => ({
    name: (now ?? old)!.name,
    state: !old ? ('added' as const) : !now ? ('removed' as const) : ('same' as const),
    isKey: now ? keys[1]!.key.includes(now.id) : !later && before.key.includes(old!.id),
    isNumeric: isNumeric((now ?? old)!),
    ...(label && now === label && { isLabel: true }),
    ...(isPlaceColumn((now ?? old)!) && { isPlace: true }),
    decimalComma: (now ?? old)!.decimalComma,
  }));
  const nesting = sets && nestingOf(sets[later ? 1 : 0].all('tables'), after);
  const differs = facts.length > 0 || Object.values(counts).some(Boolean);
  return {
    name: after.name,
    formerName: earlier?.name,
    id: later?.id,
    state: !earlier ? 'added' : !later ? 'removed' : differs ? 'changed' : 'same',
    columns: described,
    facts: facts.filter((fact) => !isTypeOfResults(fact, withNewResults)),
    bulk: findBulkChanges(described, rows),
    counts,
    ...(recalculated > 0 && { recalculated }),
    ...(nesting && { nesting, withParent }),
    rows,
    listed: rows.length,
  };
}
