import { niceStep } from '../../core/stats/histogram';
import { roundTo } from '../../core/tables/numbers';
import { followPointer } from '../kit/drag';

/** A press that moves less is a click. */
const MIN_PIXELS = 5;
const STEPS_ACROSS = 60;

export interface Band {
  min: number | null;
  max: number | null;
}

interface BandDrag {
  /** The value under the pointer. */
  valueAt(event: PointerEvent): number;
  /** How much the whole axis spans. */
  span: number;
  /** With `edge`, that end of `from` is moved. Otherwise a new band is drawn. */
  from?: Band;
  edge?: keyof Band;
  show(band: Band | undefined): void;
  keep(band: Band): void;
}

export function dragBand(start: PointerEvent, { valueAt, span, from, edge, show, keep }: BandDrag): void {
  const snapped = (event: PointerEvent) => roundTo(valueAt(event), niceStep(span / STEPS_ACROSS));
  const anchor = edge ? from![edge === 'min' ? 'max' : 'min'] : snapped(start);
  let band: Band | undefined;
  followPointer(start, {
    move(event) {
      if (!band && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < MIN_PIXELS)
        return;
      const value = snapped(event);
      band =
        anchor === null
          ? { ...from!, [edge!]: value }
          : { min: Math.min(anchor, value), max: Math.max(anchor, value) };
      show(band);
    },
    end(isKept) {
      show(undefined);
      if (isKept && band && band.min !== band.max) keep(band);
    },
  });
}
