// Moves the widths of a sheet's columns.
import type { Span } from '../layout/axis';
import type { SheetPlan } from '../layout/plan-sheet';
import { elements, withAttributes, writeElement, type Element } from './parts/xml';

interface Width {
  span: Span;
  width: Element;
}

const covering = (widths: Width[], column: number) =>
  widths.find(({ span }) => column >= span[0] && column <= span[1]);

/** A new column is as wide as the one that it takes after. Excel requires widths to be in order and not to overlap. */
export function moveWidths(list: Element, { moves, likes }: SheetPlan): Element {
  const old = elements(list.inner, 'col').map((width): Width => ({
    span: [Number(width.attributes.min) - 1, Number(width.attributes.max) - 1],
    width,
  }));
  const widths = moves
    .linesOf('column')
    .reduce(
      (all, axis) => all.flatMap(({ span, width }) => axis.pieces(...span).map((span) => ({ span, width }))),
      old,
    );
  const models = new Map([...likes.entries()].map(([{ column }, like]) => [column, like.column]));
  for (const [column, model] of models) {
    const [like, own] = [covering(old, model), covering(widths, column)];
    const origin = moves.lineFrom('column', column);
    if (!like || origin === model || (own && origin !== null)) continue;
    if (own) {
      widths.push({ span: [column + 1, own.span[1]], width: own.width });
      own.span = [own.span[0], column - 1];
    }
    widths.push({ span: [column, column], width: withAttributes(like.width, { hidden: null }) });
  }
  const inner = widths
    .filter(({ span }) => span[0] <= span[1])
    .sort((a, b) => a.span[0] - b.span[0])
    .map(({ span, width }) => writeElement(withAttributes(width, { min: span[0] + 1, max: span[1] + 1 })));
  return { ...list, inner: inner.join('') };
}
