/** `A`, `Z`, `AA`: a spreadsheet's name for the column at this position from 0. */
export function columnLetters(position: number): string {
  const letter = String.fromCharCode(65 + (position % 26));
  return position < 26 ? letter : columnLetters(Math.floor(position / 26) - 1) + letter;
}

/** `name`, or the first of `name_2`, `name_3` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = `${name}_${number}`;
  return candidate;
}

/** Gives every column of a header a name of its own. Where a name repeats, its first column keeps it. */
export function distinctNames(
  header: readonly string[],
  unnamed = (at: number) => `Column ${columnLetters(at)}`,
): string[] {
  const written = new Set(header);
  const given = new Set<string>();
  return header.map((name, at) => {
    const isFirst = name !== '' && !given.has(name);
    const base = name === '' ? unnamed(at) : name;
    const distinct = isFirst
      ? name
      : freeName(base, (candidate) => written.has(candidate) || given.has(candidate));
    given.add(distinct);
    return distinct;
  });
}

/** A name without its type prefix, case and punctuation, for comparing. */
export const simplify = (name: string): string =>
  name
    .normalize()
    .replace(/^[nfselb]_/, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

/** The noun for one row of a table: `monster` for `MonsterList`, and `enemy` for `Enemies`. */
export const subjectOf = (tableName: string): string =>
  simplify(tableName)
    .replace(/(?<=.)(?:list|table|data)$/, '')
    .replace(/ies$/, 'y')
    .replace(/(?<=o|ss)es$|(?<!s)s$/, '');
