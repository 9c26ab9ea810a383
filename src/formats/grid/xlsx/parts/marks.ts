// A sheet marks a record by declaring, on its row, a namespace that nothing uses. Other readers pass over that.
import type { Mark } from '../../layout/sort-records';
import { attribute, withAttributes, type Element } from './xml';

const NAME = 'xmlns:steelyard';
const MARKS: Mark[] = ['row', 'descriptions'];

const namespaceOf = (mark: Mark) => `urn:steelyard:${mark}`;

export function markOf(row: Element): Mark | undefined {
  const namespace = attribute(row, NAME);
  return namespace === undefined ? undefined : MARKS.find((mark) => namespaceOf(mark) === namespace);
}

/** Without a mark, the row loses the one that it has. */
export const withMark = <T extends Pick<Element, 'attributes'>>(row: T, mark: Mark | undefined): T =>
  withAttributes(row, { [NAME]: mark ? namespaceOf(mark) : null });
