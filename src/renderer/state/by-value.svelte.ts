/**
 * Returns a getter for a plain copy of what `read` returns. Its readers run again only when the content changes,
 * and not whenever an equal object is made, so the backend is not asked the same thing twice.
 */
export function byValue<Value extends object | null>(read: () => Value): () => Value {
  const json = $derived(JSON.stringify(read()));
  return () => JSON.parse(json);
}
