const kept = new WeakMap<object, Map<string, unknown>>();

/**
 * Works something out once for a list of rows. Stages that are read together share the lists that no filter narrows, so
 * a campaign costs what its tables do, and not that for each stage.
 */
export function remember<Value>(rows: readonly unknown[], what: string, workOut: () => Value): Value {
  const known = kept.get(rows) ?? kept.set(rows, new Map()).get(rows)!;
  if (!known.has(what)) known.set(what, workOut());
  return known.get(what) as Value;
}
