// Which column feeds which field, going by names, descriptions and types.
import { spellName } from '../formulas/tokens';
import type { Field, Input } from '../model';
import type { Binding } from '../project/settings';
import { isNumeric, type Column, type TableShape } from '../tables/table';
import { best, contains, likeness, phraseOf, phrasesOf, without, type Phrase } from './phrases';
import { isKnown, meaningsOf } from './vocabulary';

type Sources = Binding[string]['fields'];

/** The kinds of evidence. Any match of one kind beats every match of the next. */
const [BY_NAME, BY_NAME_AFTER_PREFIX, BY_DESCRIPTION, BY_INVERSE, BY_PART_OF_NAME] = [5, 4, 3, 2, 1];
/** A word that starts this many of a table's columns is only a prefix, as in `v4_speed`. */
const PREFIXED_COLUMNS = 3;

export const isRequired = (field: Field): boolean => field.default === undefined && !('defaultFrom' in field);

function canHold({ kind }: Field, column: Column): boolean {
  if (kind === 'number') return isNumeric(column) || column.type === 'reference';
  return kind === 'boolean' ? column.type !== 'decimal' : column.type !== 'boolean';
}

/** Words in a column's name that only say its unit. */
function unitWords(field: Field): string[] {
  if (field.kind !== 'number') return [];
  if (field.unit === 'seconds') return ['time'];
  return field.unit === 'share' || field.usualMax ? ['percent'] : [];
}

function prefixesOf({ name, columns }: TableShape): string[] {
  const starts = Map.groupBy(columns, (column) => /^(?:[nfselb]_)?([^_ .]+)[_ .]./.exec(column.name)?.[1]);
  const shared = [...starts].flatMap(([start, all]) =>
    start && all.length >= PREFIXED_COLUMNS ? meaningsOf(start) : [],
  );
  return [
    ...meaningsOf(name),
    ...shared.filter((meaning) => !isKnown(meaning)),
    'character',
    'hero',
    'player',
    'monster',
    'enemy',
  ];
}

function scorer(name: string, field: Field, prefixes: string[]) {
  const phrases = phrasesOf(name, field);
  const inverses = field.kind === 'number' ? (field.inverseOf ?? []).map(phraseOf) : [];
  const like = (phrase: Phrase, wanted = phrases) =>
    likeness(phrase, wanted) || likeness(without(phrase, unitWords(field)), wanted);
  const isPart = ({ meanings }: Phrase) =>
    phrases.some(
      (phrase) =>
        contains(meanings, phrase) &&
        meanings.every((meaning) => phrase.meanings.includes(meaning) || !isKnown(meaning)),
    );
  return ({ column, named, described }: Candidate): number => {
    // A column that is clearly meant is taken whatever its type, so that a run names the cell that is no number.
    if (!canHold(field, column)) return isRequired(field) ? like(named) : 0;
    const bare = without(named, prefixes);
    const evidence = [
      [BY_NAME, like(named)],
      [BY_NAME_AFTER_PREFIX, like(bare)],
      [BY_DESCRIPTION, like(described)],
      [BY_INVERSE, like(bare, inverses) || like(named, inverses) || like(described, inverses)],
      [BY_PART_OF_NAME, Number(isRequired(field) && isPart(bare))],
    ] as const;
    const [kind, strength] = evidence.find(([, found]) => found > 0) ?? [0, 0];
    return kind + strength;
  };
}

interface Candidate {
  column: Column;
  named: Phrase;
  described: Phrase;
}

export interface ColumnMatch {
  fields: Sources;
  /** By field: columns that fit it equally well. It is left unbound. */
  ties: Record<string, string[]>;
}

/** Fills in what `given` leaves open. The surest match is made first, and a column feeds one field. */
export function matchColumns(
  input: Pick<Input, 'fields' | 'settings'>,
  table: TableShape,
  given: Sources = {},
): ColumnMatch {
  const prefixes = prefixesOf(table);
  let free = table.columns
    .filter(({ name }) => !Object.values(given).includes(name))
    .map((column) => ({
      column,
      named: phraseOf(column.name),
      described: phraseOf(column.description.replace(/[(（].*/s, '')),
    }));
  const open = Object.entries(input.settings ? {} : input.fields)
    .filter(([name]) => !Object.hasOwn(given, name))
    .map(([name, field]) => {
      const score = scorer(name, field, prefixes);
      return { name, scores: new Map(free.map((candidate) => [candidate, score(candidate)])) };
    });
  const [found, ties] = [new Map(Object.entries(given)), new Map<string, string[]>()];
  for (
    let next;
    ([next] = best(open, ({ scores }) => Math.max(0, ...free.map((one) => scores.get(one)!)))), next;
  ) {
    const { name, scores } = open.splice(open.indexOf(next), 1)[0]!;
    const chosen = best(free, (candidate) => scores.get(candidate)!);
    const names = chosen.map(({ column }) => column.name);
    const isInverse = Math.ceil(scores.get(chosen[0]!)!) - 1 === BY_INVERSE;
    if (names.length > 1) ties.set(name, names);
    else found.set(name, isInverse ? { formula: `1 / ${spellName(names[0]!)}` } : names[0]!);
    free = free.filter((candidate) => !chosen.includes(candidate));
  }
  const order = Object.keys(input.fields);
  return {
    fields: Object.fromEntries([...found].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))),
    ties: Object.fromEntries(ties),
  };
}
