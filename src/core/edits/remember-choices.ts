// A user's choices of name, key and types are stored with the table's source, so that importing it again keeps them.
import type { Draft } from '../project/draft';
import { choicesFor, mergeChoices, type PartChoices } from '../sources/choices';

type Choice = Omit<PartChoices, 'part'>;

function sourceOf(draft: Draft, table: number) {
  const link = draft.head(table).source;
  const source = link && draft.snapshot.byId('sources', link.source);
  return source && { source, part: link.part };
}

export function rememberChoice(draft: Draft, table: number, choice: Choice): void {
  const found = sourceOf(draft, table);
  if (!found) return;
  const { source, part } = found;
  const choices = mergeChoices(source.choices, { parts: [{ part, ...choice }] });
  draft.put('sources', source.id, { ...source, choices });
}

/** Copies a renamed column's choices to its new name, which is the one that the file has after an export. */
export function rememberRename(draft: Draft, table: number, from: string, to: string): void {
  const found = sourceOf(draft, table);
  const { key, types }: Choice = found ? choicesFor(found.source.choices, found.part) : {};
  const type = types?.find(({ column }) => column === from)?.type;
  if (type) rememberChoice(draft, table, { types: [{ column: to, type }] });
  if (key?.includes(from))
    rememberChoice(draft, table, { key: key.map((name) => (name === from ? to : name)) });
}
