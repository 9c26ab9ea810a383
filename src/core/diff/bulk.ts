// Recognises one action behind many changed cells.
import { medianOf, tidy } from '../tables/numbers';
import type { Bulk, ColumnChange, RowChange } from './changes';

const LEAST_ROWS = 3;
/** Of a column's changed cells. A few may have been touched up since. */
const LEAST_SHARE = 0.7;

interface Edit {
  before: string;
  after: string;
  numbers?: [number, number];
}

const decimalsOf = (value: number) => /\.(\d+)$/.exec(String(tidy(value)))?.[1]!.length ?? 0;

function arithmetic(column: string, numbers: [number, number][]): Bulk[] {
  const fitting = (predict: (before: number) => number, slack = 0) =>
    numbers.filter(([before, after]) => Math.abs(predict(before) - after) <= slack + Math.abs(after) * 1e-9)
      .length;
  const ratios = numbers.flatMap(([before, after]) => (before === 0 ? [] : after / before));
  // Rounding hides least in large values, which count for more in a ratio of sums.
  const [old, now] = [0, 1].map((side) => numbers.reduce((sum, pair) => sum + Math.abs(pair[side]!), 0));
  const guesses = ratios.length > 0 ? [medianOf(ratios), now! / old!] : [];
  const factors = [1, 2, 3]
    .flatMap((decimals) => guesses.map((guess) => Number(guess.toFixed(decimals))))
    .filter((factor) => factor !== 0 && factor !== 1);
  const scale =
    (slack: number) =>
    (amount: number): Bulk => ({
      column,
      kind: 'scale',
      amount,
      isRounded: slack > 0,
      rows: fitting((before) => before * amount, slack),
    });
  const amount = Number(medianOf(numbers.map(([before, after]) => after - before)).toPrecision(10));
  const halfStep = 0.5 * 10 ** -numbers.reduce((most, [, after]) => Math.max(most, decimalsOf(after)), 0);
  return [
    ...factors.map(scale(0)),
    { column, kind: 'shift', amount, isRounded: false, rows: fitting((before) => before + amount) },
    ...factors.map(scale(halfStep)),
  ];
}

function replacement(column: string, edits: Edit[]): Bulk {
  const most = [...Map.groupBy(edits, ({ after }) => after).values()].reduce((a, b) =>
    b.length > a.length ? b : a,
  );
  const { before, after } = most[0]!;
  const from = most.every((edit) => edit.before === before) ? before : undefined;
  return { column, kind: 'set', from, to: after, rows: most.length };
}

export function findBulk(columns: readonly ColumnChange[], rows: readonly RowChange[]): Bulk[] {
  const byColumn = columns.map((): Edit[] => []);
  for (const { cells, before, after } of rows)
    for (const { column, isRespelled, numbers } of cells)
      if (!isRespelled)
        byColumn[column]!.push({ before: before!.texts[column]!, after: after!.texts[column]!, numbers });
  return byColumn.flatMap((edits, at) => {
    if (edits.length < LEAST_ROWS) return [];
    const { name } = columns[at]!;
    const numbers = edits.flatMap((edit) => (edit.numbers ? [edit.numbers] : []));
    // The plainest reading comes first, and wins a tie.
    const best = [replacement(name, edits), ...(numbers.length > 0 ? arithmetic(name, numbers) : [])].reduce(
      (a, b) => (b.rows > a.rows ? b : a),
    );
    return best.rows >= Math.max(LEAST_ROWS, LEAST_SHARE * edits.length) ? best : [];
  });
}
