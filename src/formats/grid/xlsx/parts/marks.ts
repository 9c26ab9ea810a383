// A sheet marks a record by declaring, on its row, a namespace that nothing uses. Other programs ignore it.
import type { Mark } from '../../layout/sort-records';
import { withAttributes, type Element } from './xml';

const NAME = 'xmlns:steelyard';
const MARKS: Mark[] = ['row', 'descriptions'];

const namespaceOf = (mark: Mark) => `urn:steelyard:${mark}`;

export function markOf(row: Pick<Element, 'attributes'>): Mark | undefined {
  const namespace = row.attributes[NAME];
  return namespace === undefined ? undefined : MARKS.find((mark) => namespaceOf(mark) === namespace);
}

/** Without a mark, the row loses the one that it has. */
export const withMark = (row: Element, mark: Mark | undefined): Element =>
  withAttributes(row, { [NAME]: mark ? namespaceOf(mark) : null });
