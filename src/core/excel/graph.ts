// Which formulas read which cells, and the order in which to calculate them. Nothing here recurses.
import { type Cell, type Formula, Range } from './book';
import { type Reader, WAIT } from './reader';

/** Notes what a formula read this time, in place of what it read before. */
export function link(formula: Formula, reads: (Cell | Range)[]): void {
  const old = formula.reads;
  if (old.length === reads.length && old.every((read, index) => read === reads[index])) return;
  for (const read of old) read.readers.delete(formula);
  for (const read of reads) read.readers.add(formula);
  for (const read of old) if (read instanceof Range && !read.readers.size) read.ref.sheet.ranges.delete(read);
  formula.reads = reads;
}

/** Makes some formulas due, with all that rest on them or on some cells, and gives them in a good order. */
export function markDue(
  cells: Iterable<Cell>,
  formulas: Iterable<Formula>,
  isSpared?: (formula: Formula) => boolean,
): Formula[] {
  const due: Formula[] = [];
  const seen = new Set<unknown>();
  const mark = (formula: Formula) => {
    if (formula.state !== 'done' || isSpared?.(formula)) return;
    formula.state = 'due';
    due.push(formula);
  };
  const markRange = (range: Range) => {
    if (seen.has(range)) return;
    seen.add(range);
    range.matrix = range.summary = undefined;
    range.readers.forEach(mark);
  };
  const markReaders = (cell: Cell) => {
    cell.readers.forEach(mark);
    cell.sheet.ranges.visit(cell.row, cell.column, seen, markRange);
  };
  for (const formula of formulas) mark(formula);
  for (const cell of cells) markReaders(cell);
  for (const formula of due) for (const cell of formula.cells) if (cell.live) markReaders(cell);
  return due.sort((a, b) => a.rank - b.rank);
}

let finished = 0;

/**
 * Finishes each formula that is due, after those that it turns out to read. The formulas of a circle are done together,
 * and given to `close` before any other reads them.
 */
export function runDue(
  formulas: Formula[],
  reader: Reader,
  finish: (formula: Formula) => void,
  close?: (circle: Formula[]) => void,
): void {
  const stack = formulas.toReversed();
  const begun: Formula[] = [];
  for (let formula = stack.at(-1); formula; formula = stack.at(-1)) {
    if (formula.state === 'done' || formula.state === 'open') {
      stack.pop();
      continue;
    }
    if (formula.state === 'due') formula.circleStart = begun.push(formula) - 1;
    formula.state = 'waiting';
    try {
      reader.begin(formula);
      finish(formula);
    } catch (thrown) {
      if (thrown !== WAIT) throw thrown;
      while (reader.awaited.length) stack.push(reader.awaited.pop()!);
      continue;
    }
    formula.state = 'open';
    formula.rank = ++finished;
    if (begun[formula.circleStart] !== formula) continue;
    if (begun.at(-1) !== formula) close?.(begun.slice(formula.circleStart));
    while (begun.length > formula.circleStart) begun.pop()!.state = 'done';
  }
}

type Vertex = Formula | Range;

function readersOf(vertex: Vertex): Vertex[] {
  if (vertex instanceof Range) return [...vertex.readers];
  const found: Vertex[] = [];
  const seen = new Set<unknown>();
  for (const cell of vertex.cells) {
    for (const reader of cell.readers) found.push(reader);
    cell.sheet.ranges.visit(cell.row, cell.column, seen, (range) => found.push(range));
  }
  return found;
}

/** The formulas that rest on themselves, among these and those that rest on these. It is Tarjan's algorithm. */
export function findCircles(starts: Iterable<Formula>): Formula[] {
  const circular: Formula[] = [];
  const order = new Map<Vertex, number>();
  const open: Vertex[] = [];
  const path: { vertex: Vertex; next: Vertex[]; low: number; readsItself: boolean }[] = [];
  const enter = (vertex: Vertex) => {
    const next = readersOf(vertex);
    path.push({ vertex, next, low: order.size, readsItself: next.includes(vertex) });
    order.set(vertex, order.size);
    open.push(vertex);
  };
  for (const start of starts) {
    if (!order.has(start)) enter(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const next = step.next.pop();
      if (next) {
        if (order.has(next)) step.low = Math.min(step.low, order.get(next)!);
        else enter(next);
        continue;
      }
      path.pop();
      if (step.low < order.get(step.vertex)!) {
        path.at(-1)!.low = Math.min(path.at(-1)!.low, step.low);
        continue;
      }
      const members = open.splice(open.lastIndexOf(step.vertex));
      for (const member of members) {
        order.set(member, Infinity);
        if (!(member instanceof Range) && (members.length > 1 || step.readsItself)) circular.push(member);
      }
    }
  }
  return circular;
}
