// Numbers that are each valid can still multiply to more than the largest double.
import type { Place } from '../../sdk';
import type { ModelInput } from '../binding/model-input';

/** Finds the likeliest cause of an overflow: the input number that is the most powers of ten away from 1. */
export function findMostExtremeInput({ inputs, params }: ModelInput): Place | undefined {
  const ofRows = Object.entries(inputs).flatMap(([input, rows]) =>
    rows.flatMap((row) =>
      Object.entries(row).map(([field, value]) => ({ place: { input, key: row.key, field }, value })),
    ),
  );
  const ofParams = Object.entries(params).map(([param, value]) => ({ place: { param }, value }));
  const sizeOf = ({ value }: { value: unknown }) =>
    typeof value === 'number' && value !== 0 ? Math.abs(Math.log10(Math.abs(value))) : 0;
  return [...ofRows, ...ofParams].sort((a, b) => sizeOf(b) - sizeOf(a))[0]?.place;
}
