// Keeps a look-up that counts its way to a column, as `VLOOKUP(…, 2)` does, on that column.
import { refuse } from '../../../core/base/problems';
import { areaOf, BRACKETS, changeReferences, scanFormula } from '../../../core/excel/addresses';
import type { Area } from '../../../core/excel/cells';
import { disturbs, withArea, type Moves } from '../layout/moves';
import { turned, type Direction } from '../layout/step';

/** What a look-up's range covered, and how its sheet moved. `after` is set for a whole Excel table. */
export interface SearchedRange {
  area: Area;
  moves: Moves;
  after?: Area;
}

/** A function, with the offsets at which each argument starts and ends. */
interface Call {
  name: string;
  parts: [start: number, end: number][];
}

const LOOKS_UP = /\b(?:[VH]LOOKUP|INDEX)\(/i;
const TOKEN = new RegExp(String.raw`"(?:[^"]|"")*"|'(?:[^']|'')*'|${BRACKETS}|[\w.]+\(?|[(){},]`, 'gu');
const LITERAL = /^\s*(?:\d+|\{[\d\s,;]+\})\s*$/;
/** An index that finds its column by name, or by measuring the way to it, follows that column by itself. */
const FINDS_ITSELF = /\b(?:X?MATCH|COLUMNS|ROWS)\(/i;

function callsIn(formula: string): Call[] {
  const [calls, open]: [Call[], Call[]] = [[], []];
  for (const { 0: token, index } of formula.matchAll(TOKEN)) {
    const end = index + token.length;
    if (/^[\w.]*[({]$/.test(token)) open.push({ name: token.toUpperCase(), parts: [[end, end]] });
    if (open.length === 0 || !/^[)},]$/.test(token)) continue;
    const call = open.at(-1)!;
    call.parts.at(-1)![1] = index;
    if (token === ',') call.parts.push([end, end]);
    else calls.push(open.pop()!);
  }
  return calls.filter(({ name }) => /^(?:[VH]LOOKUP|INDEX)\($/.test(name));
}

/** The arguments that count lines, by their positions. */
function countersOf({ name, parts }: Call, { top, bottom }: Area): [number, Direction][] {
  if (name !== 'INDEX(') return [[2, name === 'VLOOKUP(' ? 'column' : 'row']];
  if (parts.length === 2 && top === bottom) return [[1, 'column']];
  return [
    [1, 'row'],
    [2, 'column'],
  ];
}

/** The area that an argument names, if it is nothing but a reference. */
export function soleReference(text: string): { sheet?: string; area: Area } | undefined {
  const [reference] = scanFormula(text).references;
  const isSole = /^(?:'(?:[^']|'')+'!|[^!'(),]+!)?[$A-Z\d:]+$/.test(text.trim());
  return reference && isSole ? { sheet: reference.sheet, area: areaOf(reference.corners) } : undefined;
}

/** `moved` is `formula` with its references moved. This corrects its counts, and widens a range that its column has left. */
export function keepLookUps(
  formula: string,
  moved: string,
  rangeOf: (text: string) => SearchedRange | undefined,
): string {
  if (!LOOKS_UP.test(formula)) return moved;
  const movedCalls = callsIn(moved);
  const replaced: [start: number, end: number, text: string][] = [];
  callsIn(formula).forEach((call, at) => {
    const [isIndex, { parts }] = [call.name === 'INDEX(', movedCalls[at]!];
    const textOf = (part: number) => formula.slice(...(call.parts[part] ?? [0, 0]));
    const rangePart = isIndex ? 0 : 1;
    const range = rangeOf(textOf(rangePart).trim());
    const after = range && (range.after ?? range.moves.area(range.area, { grows: 'formula' }));
    if (!after) return;
    const { area, moves } = range;
    const broken = () => refuse('lookUpWouldBreak', { formula: formula.slice(0, 120) });
    let wanted = after;
    for (const [part, direction] of countersOf(call, area)) {
      const [old, now, index] = [turned(area, direction), turned(after, direction), textOf(part)];
      const movesFields = moves.some(
        area,
        (step, found) => step.direction === direction && !step.movesRecords && disturbs(step, found),
      );
      // Where `INDEX` counts records, it means a position, such as the first.
      if (index.trim() === '' || (isIndex && !movesFields)) continue;
      const lineOf = (offset: number) => {
        const line = { ...old, top: old.top + offset, bottom: old.top + offset };
        return moves.area(turned(line, direction), { isStrict: true })?.[
          direction === 'row' ? 'top' : 'left'
        ];
      };
      if (!isIndex && lineOf(0) !== now.top) broken();
      if (!LITERAL.test(index)) {
        if (movesFields && !FINDS_ITSELF.test(index)) broken();
        continue;
      }
      const counted = index.replace(/\d+/g, (count) => {
        if (Number(count) === 0 || Number(count) > old.bottom - old.top + 1) return count;
        const line = lineOf(Number(count) - 1) ?? broken();
        if (line < now.top) broken();
        const { left, right } = turned(wanted, direction);
        if (line > turned(wanted, direction).bottom)
          wanted = turned({ ...now, left, right, bottom: line }, direction);
        return `${line - now.top + 1}`;
      });
      replaced.push([...parts[part]!, counted]);
    }
    if (wanted === after) return;
    const written = moved.slice(...parts[rangePart]!);
    if (!soleReference(written)) broken();
    const widen = changeReferences(written, ({ corners }) =>
      withArea([corners[0]!, corners.at(-1)!], wanted),
    );
    replaced.push([...parts[rangePart]!, widen]);
  });
  return replaced
    .sort(([a], [b]) => b - a)
    .reduce((text, [start, end, part]) => text.slice(0, start) + part + text.slice(end), moved);
}
