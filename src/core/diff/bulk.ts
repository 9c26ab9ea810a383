// Recognises a bulk edit, such as "×1.1" or "set to 5", behind many changed cells of a column.
import { medianOf, tidy } from '../tables/numbers';
import type { BulkChange, ColumnChange, RowChange } from './changes';

const MIN_ROWS = 3;
/** A bulk edit must explain this share of a column's changed cells. The rest may have been edited since. */
const MIN_SHARE = 0.7;

interface Edit {
  before: string;
  after: string;
  numbers?: [number, number];
}

const decimalsOf = (value: number) => /\.(\d+)$/.exec(String(tidy(value)))?.[1]!.length ?? 0;

function arithmetic(column: string, numbers: [number, number][]): BulkChange[] {
  const fitting = (predict: (before: number) => number, slack = 0) =>
    numbers.filter(([before, after]) => Math.abs(predict(before) - after) <= slack + Math.abs(after) * 1e-9)
      .length;
  const ratios = numbers.flatMap(([before, after]) => (before === 0 ? [] : after / before));
  // Rounding distorts large values least, and a ratio of sums gives those the most weight.
  const [old, now] = [0, 1].map((side) => numbers.reduce((sum, pair) => sum + Math.abs(pair[side]!), 0));
  const guesses = ratios.length > 0 ? [medianOf(ratios), now! / old!] : [];
  const factors = [1, 2, 3]
    .flatMap((decimals) => guesses.map((guess) => Number(guess.toFixed(decimals))))
    .filter((factor) => factor !== 0 && factor !== 1);
  const scale =
    (slack: number) =>
    (amount: number): BulkChange => ({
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

function replacement(column: string, edits: Edit[]): BulkChange {
  const most = [...Map.groupBy(edits, ({ after }) => after).values()].reduce((a, b) =>
    b.length > a.length ? b : a,
  );
  const { before, after } = most[0]!;
  const from = most.every((edit) => edit.before === before) ? before : undefined;
  return { column, kind: 'set', from, to: after, rows: most.length };
}

export function findBulkChanges(columns: readonly ColumnChange[], rows: readonly RowChange[]): BulkChange[] {
  const byColumn = columns.map((): Edit[] => []);
  for (const { cells, before, after } of rows)
    for (const { column, isRespelled, isResult, numbers } of cells)
      if (!isRespelled && !isResult)
        byColumn[column]!.push({ before: before!.texts[column]!, after: after!.texts[column]!, numbers });
  return byColumn.flatMap((edits, at) => {
    if (edits.length < MIN_ROWS) return [];
    const { name } = columns[at]!;
    const numbers = edits.flatMap((edit) => (edit.numbers ? [edit.numbers] : []));
    // The simplest explanation comes first, so that it wins a tie.
    const best = [replacement(name, edits), ...(numbers.length > 0 ? arithmetic(name, numbers) : [])].reduce(
      (a, b) => (b.rows > a.rows ? b : a),
    );
    return best.rows >= Math.max(MIN_ROWS, MIN_SHARE * edits.length) ? best : [];
  });
}
