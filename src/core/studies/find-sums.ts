// Finds the sums that rules fix and that knobs would change, and which cells must make up the difference.
import { unlessRefused } from '../base/problems';
import { Book } from '../formulas/book';
import { toNumber } from '../formulas/results';
import { computedTest } from '../project/computed';
import type { Rule } from '../project/rule';
import type { Snapshot } from '../project/snapshot';
import { allRowsOf } from '../rules/check';
import { tryRule } from '../rules/compile-rule';
import { parseFormula, type Node } from '../syntax/parse';
import { nameRow } from '../tables/address';
import { findColumnPath, nestedPaths } from '../tables/nested';
import { isResult, isWholeColumn, textOf, type Column, type Row } from '../tables/table';
import { cellPart, decimalsOf, type Knob, type KnobPart } from './knobs';

export interface KeptSum {
  rule: string;
  /** The sum's cells that the search's knobs set, each with its knob's index and its value now. */
  turned: { knob: number; value: number }[];
  /** The cells that make up the difference, in proportion to their values. */
  givers: KnobPart[];
  /** The knob that owns the givers, and so is not searched. Without one, the givers belong to no knob. */
  follower?: number;
  isWhole: boolean;
  /** The most decimals that any of the sum's cells has. */
  decimals: number;
}

const placeOf = ({ cell, path = [] }: KnobPart) => JSON.stringify([cell, path]);

/** Lists the sum rules that compile, each with its groups of rows. */
function sumRules(snapshot: Snapshot) {
  const book = new Book(snapshot);
  return snapshot.all('rules').flatMap((rule) => {
    const check = rule.kind === 'sum' && tryRule(book, rule);
    if (!check || Array.isArray(check)) return [];
    return { rule, book, groups: check.groupsOf(allRowsOf(check.sheet)) };
  });
}

/** For each sum rule, by how much each of its groups misses its total. */
export const sumMisses = (snapshot: Snapshot) =>
  sumRules(snapshot).map(({ rule, groups }) => {
    const misses = groups.map(({ name, entries }) => {
      const sum = entries.map(({ value }) => toNumber(value)).filter((value) => typeof value === 'number');
      const wanted = entries[0]?.figure('amount') ?? 0;
      return [name, (sum.reduce((a, b) => a + b, 0) - wanted) / Math.max(1, Math.abs(wanted))] as const;
    });
    return { rule: rule.name, misses: new Map(misses) };
  });

/** The columns that a rule adds up, if its value is as simple as `a`, `a.b + c` or `sum(list)`. */
function termsOf(book: Book, { table, value }: Rule): { column: Column; path: string[] }[] {
  const { head } = book.sheet(table);
  const split = (node: Node): Node[] =>
    (node.kind === 'operation' && node.operator === '+') ||
    (node.kind === 'call' && node.name.text.toLowerCase() === 'sum' && !node.where)
      ? node.args.flatMap(split)
      : [node];
  const terms = split(parseFormula(value)).map((node) => {
    if (node.kind !== 'path' || node.from) return undefined;
    const name = node.names.map(({ text }) => text).join('.');
    return unlessRefused(() => findColumnPath(head, name));
  });
  return terms.every((term) => term !== undefined) ? terms : [];
}

/** Each cell is listed only in its smallest group, so that keeping the small sums keeps the large ones. */
function groupsOfCells(snapshot: Snapshot, knobs: readonly Knob[]) {
  const tables = new Set(knobs.flatMap(({ parts }) => parts.map(({ cell }) => cell?.table)));
  const groups = sumRules(snapshot).flatMap(({ rule, book, groups: own }) => {
    const head = snapshot.head(rule.table);
    if (!tables.has(head.id)) return [];
    const [table, terms] = [snapshot.table(head.id), termsOf(book, rule)];
    const cellsIn = ({ row, index }: { row: Row; index: number }) =>
      terms.flatMap(({ column, path }) => {
        const isNested = column.type === 'nested' || column.type === 'list';
        const paths = isNested
          ? nestedPaths(textOf(row, column)).filter((inner) => path.every((step, at) => inner[at] === step))
          : [[]];
        return paths.flatMap((inner) => {
          const part = cellPart(table, row, nameRow(table, row, index), column, inner);
          if (!part) return [];
          const isHeld =
            column.locked || isResult(row, column) || computedTest(snapshot.objects, head)(row, column);
          return { part, isHeld, isWhole: isWholeColumn(column) };
        });
      });
    return own.map(({ entries }) => ({
      rule: rule.name,
      cells: entries.flatMap(({ placed }) => cellsIn(placed)),
    }));
  });
  const taken = new Set<string>();
  return groups
    .toSorted((a, b) => a.cells.length - b.cells.length)
    .map(({ rule, cells }) => ({
      rule,
      cells: cells.filter(({ part }) => taken.size < taken.add(placeOf(part)).size),
    }));
}

/**
 * Where a group has several knobs, one of them makes up for the others, so that only what was chosen changes. Where it
 * has one, the group's other cells do.
 */
export function findSums(snapshot: Snapshot, knobs: readonly Knob[]): KeptSum[] {
  const owners = new Map(knobs.flatMap(({ parts }, at) => parts.map((part) => [placeOf(part), at])));
  const groups = groupsOfCells(snapshot, knobs)
    .map(({ rule, cells }) => ({
      rule,
      cells: cells.map((cell) => ({ ...cell, knob: owners.get(placeOf(cell.part)) })),
      follower: undefined as number | undefined,
    }))
    .filter(({ cells }) => cells.some(({ knob }) => knob !== undefined));

  // The best follower has the finest steps, to match any change, and then the widest bounds.
  const grain = ({ rounding, step, isStepped }: Knob) => (rounding === undefined && isStepped ? step : 0);
  const room = ({ min, max, rounding, parts }: Knob) =>
    (max - min) * (rounding === undefined ? 1 : parts.reduce((sum, { value }) => sum + value, 0));
  const candidates = [...knobs.entries()]
    .filter(([, { min, max }]) => min < max)
    .sort(([, a], [, b]) => grain(a) - grain(b) || room(b) - room(a));
  for (const [at, { parts }] of candidates) {
    const own = groups.filter(({ cells }) => cells.some(({ knob }) => knob === at));
    const canFollow =
      own.flatMap(({ cells }) => cells.filter(({ knob }) => knob === at)).length === parts.length &&
      own.every(
        ({ follower, cells }) => follower === undefined && cells.some(({ knob = at }) => knob !== at),
      );
    if (canFollow) for (const group of own) group.follower = at;
  }

  return groups.map(({ rule, cells, follower }) => {
    const givers = cells.filter(({ knob, isHeld }) => knob === follower && (knob !== undefined || !isHeld));
    return {
      rule,
      turned: cells.flatMap(({ knob, part }) =>
        knob === undefined || knob === follower ? [] : { knob, value: part.value },
      ),
      givers: givers.map(({ part }) => part),
      follower,
      isWhole: givers.some(({ isWhole }) => isWhole),
      decimals: cells.reduce((most, { part }) => Math.max(most, decimalsOf(part.value)), 0),
    };
  });
}
