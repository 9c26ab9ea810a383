// Which column feeds which field, going by names, descriptions and types.
import type { Field, Input, NumberField } from '../../sdk';
import type { Binding, FieldSource } from '../project/settings';
import { spellName } from '../syntax/tokens';
import type { Quantity } from '../tables/quantities';
import { isNumeric, type Column, type TableShape } from '../tables/table';
import { best, contains, likeness, phraseOf, phrasesOf, without, type Phrase } from '../vocabulary/phrases';
import { isKnown, meaningsOf } from '../vocabulary/vocabulary';
import { meansTime, takesUnit, withoutUnit } from './units';

type Sources = Binding[string]['fields'];

/** The kinds of evidence. Any match of one kind beats every match of the next. */
const [BY_NAME, BY_NAME_AFTER_PREFIX, BY_DESCRIPTION, BY_INVERSE, BY_PART_OF_NAME] = [5, 4, 3, 2, 1];
/** A column with the field's name that cannot feed it, or that says more, as `Cooldown (turns)` and `skill.cooldown` do. */
const [MISFIT, QUALIFIED] = [-1, -2];
/** A word that starts this many of a table's columns is only a prefix, as in `v4_speed`. */
const PREFIXED_COLUMNS = 3;

export const isRequired = (field: Field): boolean => field.default === undefined && !('defaultFrom' in field);

/** What a column's cells are: bare numbers, numbers with a unit, words, or flags, lists and objects. */
export type Content = 'numbers' | NonNullable<Quantity['unit']> | 'words' | 'other';
export type SampledColumn = Column & {
  holds?: Content;
  /** For a field inside a nested column's cells: its own name, and the formula that reads it. */
  inside?: { name: string; formula: string };
};

export const sourceOf = ({ name, inside }: SampledColumn): FieldSource =>
  inside ? { formula: inside.formula } : name;

/** A column whose cells were not looked at goes by its type. */
export interface SampledTable extends TableShape {
  columns: SampledColumn[];
  /** Steelyard made it, with illustrative values. */
  isInvented?: boolean;
}

function canHold(name: string, field: Field, column: SampledColumn): boolean {
  if (field.kind !== 'number') return column.type !== (field.kind === 'boolean' ? 'decimal' : 'boolean');
  const { holds = isNumeric(column) || column.type === 'reference' ? 'numbers' : 'other' } = column;
  if (holds === 'words') return field.rankedBy !== undefined;
  return holds === 'numbers' || (holds !== 'other' && takesUnit(name, field, holds));
}

/** A `SpawnInterval` of 3 is three seconds, and not a factor on the interval. */
const isTimeForFactor = (field: NumberField, { column, named, described }: Candidate) =>
  field.unit === 'multiplier' &&
  meansTime(named.meanings) &&
  column.holds !== 'times' &&
  column.holds !== 'percent' &&
  ![...named.meanings, ...described.meanings].some((word) =>
    ['multiplier', 'percent', 'chance'].includes(word),
  );

/** Words in a column's name that only say its unit. */
function unitWords(field: Field): string[] {
  if (field.kind !== 'number') return [];
  if (field.unit === 'seconds') return ['time'];
  return field.unit ? ['percent'] : [];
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
        // `TotalExp` counts from the first level, and is not what one level needs.
        !(meanings.includes('total') && phrase.meanings.includes('exp')) &&
        meanings.every((meaning) => phrase.meanings.includes(meaning) || !isKnown(meaning)),
    );
  return (candidate: Candidate): number => {
    const { column, named, described } = candidate;
    const bare = without(named, prefixes);
    if (field.kind === 'number' && isTimeForFactor(field, candidate)) return 0;
    if (!canHold(name, field, column)) {
      const isNamed = like(named) || like(bare) || like(named, inverses);
      // A name or a flag takes any cell that a run can then point at.
      return field.kind === 'number' ? isNamed && MISFIT : isRequired(field) ? like(named) : 0;
    }
    // A defence of 25% is the defence in percent.
    const marked = { spelling: '', meanings: [...bare.meanings, 'percent'] };
    const unitless = field.kind === 'number' && field.unit && phraseOf(withoutUnit(field, column.name));
    const evidence = [
      [BY_NAME, like(named)],
      [BY_NAME_AFTER_PREFIX, like(bare)],
      [BY_NAME_AFTER_PREFIX, column.holds === 'percent' ? likeness(marked, phrases) : 0],
      [BY_NAME_AFTER_PREFIX, unitless ? like(unitless) || like(without(unitless, prefixes)) : 0],
      [BY_DESCRIPTION, like(described)],
      [BY_INVERSE, like(bare, inverses) || like(named, inverses) || like(described, inverses)],
      [BY_PART_OF_NAME, Number(isRequired(field) && isPart(bare))],
    ] as const;
    const [kind, strength] = evidence.find(([, found]) => found > 0) ?? [0, 0];
    return kind + strength || (field.kind === 'number' && like(candidate.unqualified) ? QUALIFIED : 0);
  };
}

interface Candidate {
  column: SampledColumn;
  named: Phrase;
  /** Its name without what follows in brackets, or without the nested cell that it is in. */
  unqualified: Phrase;
  described: Phrase;
}

export interface ColumnMatch {
  fields: Sources;
  /** By field: columns that fit it equally well, or only may fit it. It is left unbound. */
  ties: Record<string, string[]>;
  /** By field that is left unbound: the columns of its name that hold something else. */
  misfits: Record<string, string[]>;
}

/** Fills in what `given` leaves open. The surest match is made first, and a column feeds one field. */
export function matchColumns(
  input: Pick<Input, 'fields' | 'settings'>,
  table: SampledTable,
  given: Sources = {},
): ColumnMatch {
  const prefixes = prefixesOf(table);
  const taken = Object.values(given).map((source) => JSON.stringify(source));
  let free = table.columns
    .filter((column) => !taken.includes(JSON.stringify(sourceOf(column))))
    .map((column) => ({
      column,
      named: phraseOf(column.name),
      unqualified: phraseOf((column.inside ?? column).name.replace(/[(（[].*/s, '')),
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
    const { column } = chosen[0]!;
    const isInverse = Math.ceil(scores.get(chosen[0]!)!) - 1 === BY_INVERSE;
    if (chosen.length > 1)
      ties.set(
        name,
        chosen.map((one) => one.column.name),
      );
    else
      found.set(
        name,
        isInverse ? { formula: `1 / ${column.inside?.formula ?? spellName(column.name)}` } : sourceOf(column),
      );
    free = free.filter((candidate) => !chosen.includes(candidate));
  }
  const passedOver = (score: number) =>
    Object.fromEntries(
      open
        .map(
          ({ name, scores }) =>
            [name, free.flatMap((one) => (scores.get(one) === score ? one.column.name : []))] as const,
        )
        .filter(([, names]) => names.length > 0),
    );
  const order = Object.keys(input.fields);
  return {
    fields: Object.fromEntries([...found].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))),
    ties: { ...Object.fromEntries(ties), ...passedOver(QUALIFIED) },
    misfits: passedOver(MISFIT),
  };
}
