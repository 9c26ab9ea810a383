export interface Keyframe<Value> {
  /** The id of the table's row. */
  row: number;
  time: number;
  value: Value;
  /** Whether the value holds until the next keyframe. Otherwise it changes evenly toward that one. */
  holds: boolean;
}

/** The number of leading items that pass a test, in a list where all that pass come first. */
export function countLeading(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A figure of the keyframes' values at a time. The first and the last value hold beyond their keyframes. */
export function keyframedAt<Value>(
  keyframes: readonly Keyframe<Value>[],
  time: number,
  figure: (value: Value) => number,
): number {
  const passed = countLeading(keyframes.length, (at) => keyframes[at]!.time <= time);
  const [before, after] = [keyframes[passed - 1], keyframes[passed]];
  if (!before || !after || before.holds) return figure((before ?? after!).value);
  const progress = (time - before.time) / (after.time - before.time);
  return figure(before.value) * (1 - progress) + figure(after.value) * progress;
}
