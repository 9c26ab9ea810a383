import type { Cells } from './row-kinds';

/**
 * Names for a header of two rows, in which "Base" spans "hp" and "atk": `Base hp` and `Base atk`. Null where the
 * row below is something else, such as a description of every column.
 */
export function groupedNames(header: Cells, below: Cells): string[] | null {
  const labels = below.map((cell) => cell.trim());
  const spans = (at: number) => header[at] === '' && Boolean(labels[at]) && Boolean(labels[at - 1]);
  const isGrouped = (at: number) => spans(at) || spans(at + 1);
  const standsAlone = (name: string, at: number) => isGrouped(at) || !labels[at] || labels[at] === name;
  if (!header.some((_, at) => spans(at)) || !header.every(standsAlone)) return null;
  const groupOf = (at: number) => header.findLast((name, other) => other <= at && name !== '') ?? '';
  return header.map((name, at) => (isGrouped(at) ? `${groupOf(at)} ${labels[at]}`.trim() : name));
}
