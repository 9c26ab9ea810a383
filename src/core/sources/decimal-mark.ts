// Decides whether the decimal mark is a point or a comma. `1,5` and `1.5` settle it, but `1,250` and `1.250` do not.
import { plainNumber } from '../tables/numbers';

const MARK = /[.,]/;

interface MarkEvidence {
  point: number;
  comma: number;
  /** The first cell that is a number with either mark, but a different number with each. */
  open: { row: number; text: string } | null;
}

function markEvidence(texts: readonly string[]): MarkEvidence {
  const evidence: MarkEvidence = { point: 0, comma: 0, open: null };
  let others = 0;
  let isList = false;
  texts.forEach((text, row) => {
    if (!MARK.test(text)) return;
    // One or two digits after a point cannot be a thousands group. This is the usual case.
    if (/^\d+\.\d\d?$/.test(text)) return void evidence.point++;
    const [asPoint, asComma] = [plainNumber(text, false), plainNumber(text, true)];
    if (asPoint !== null && asComma !== null) evidence.open ??= { row, text: text.trim() };
    else if (asPoint !== null) evidence.point++;
    else if (asComma !== null) evidence.comma++;
    else others++;
    // Among `1,2,3` and `4,5,6`, `7,8` is a list too.
    isList ||= asPoint === null && /^\s*\d+(?:, ?\d+){2,}\s*$/.test(text);
  });
  return isList || others > evidence.point + evidence.comma + 1
    ? { point: 0, comma: 0, open: null }
    : evidence;
}

export interface MarkDecision {
  decimalComma: boolean;
  /** The cell to show the user, if the file does not settle the mark. */
  doubt: MarkEvidence['open'];
}

/**
 * Decides for each column, by its own cells first, then by the other columns, then by the delimiter. `exact` are
 * columns in which a workbook holds decimals as numbers, which are spelled here with a point.
 */
export function decideMarks(
  columns: readonly (readonly string[])[],
  delimiter = ',',
  exact: ReadonlySet<number> = new Set(),
): MarkDecision[] {
  const evidence = columns.map((texts, at) =>
    exact.has(at) ? { point: 1, comma: 0, open: null } : markEvidence(texts),
  );
  const points = evidence.some(({ point }) => point > 0);
  const commas = evidence.some(({ point, comma }) => comma > point);
  const european = delimiter === ';';
  return evidence.map(({ point, comma, open }, column): MarkDecision => {
    if (comma > point) {
      // If commas separate the cells, or other columns use points, `1,5` may well be a list of two numbers.
      const decimalComma = european || !points;
      const row = columns[column]!.findIndex(
        (text) => plainNumber(text, true) !== null && plainNumber(text) === null,
      );
      const isSure = decimalComma && delimiter !== ',';
      return { decimalComma, doubt: isSure ? null : { row, text: columns[column]![row]!.trim() } };
    }
    if (point > 0) return { decimalComma: false, doubt: null };
    if (points !== commas)
      return { decimalComma: commas && (open !== null || delimiter !== ','), doubt: null };
    if (!open) return { decimalComma: false, doubt: null };
    const hasComma = open.text.includes(',');
    return { decimalComma: european && hasComma, doubt: european || hasComma ? open : null };
  });
}
