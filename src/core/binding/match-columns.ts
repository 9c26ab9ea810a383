// Guesses which column to bind to each field, from the columns' names, descriptions and contents.
import type { Field, Input, NumberField } from '../../sdk';
import type { Binding, FieldSource } from '../project/settings';
import { spellName } from '../syntax/tokens';
import type { Quantity } from '../tables/quantities';
import { isNumeric, type Column, type TableShape } from '../tables/table';
import {
  topScorers,
  containsPhrase,
  similarity,
  phraseOf,
  phrasesOf,
  withoutMeanings,
  type Phrase,
} from '../vocabulary/phrases';
import { isKnown, meaningsOf } from '../vocabulary/vocabulary';
import { meansTime, acceptsUnit, withoutUnit } from './units';

type Sources = Binding[string]['fields'];

/** The base score of each kind of match. A match of one kind always beats every match of the next kind. */
const [BY_NAME, BY_NAME_AFTER_PREFIX, BY_DESCRIPTION, BY_INVERSE, BY_PART_OF_NAME] = [5, 4, 3, 2, 1];
/**
 * The scores of columns that have the field's name but are not bound to it. A misfit holds the wrong kind of value. A
 * qualified column has more in its name, as `Cooldown (turns)` and `skill.cooldown` do.
 */
const [MISFIT, QUALIFIED] = [-1, -2];
/** A word that starts this many of a table's columns is only a prefix, as in `v4_speed`. */
const PREFIXED_COLUMNS = 3;
const COMMON_PREFIXES = ['character', 'hero', 'player', 'monster', 'enemy'];

export const isRequired = (field: Field): boolean => field.default === undefined && !('defaultFrom' in field);

/** What a column holds: bare numbers, numbers with a unit, or words. `other` means booleans, lists or objects. */
export type Content = 'numbers' | NonNullable<Quantity['unit']> | 'words' | 'other';
export type SampledColumn = Column & {
  holds?: Content;
  /** For a field inside a nested column's cells: its own name, and the formula that reads it. */
  inside?: { name: string; formula: string };
};

export const sourceOf = ({ name, inside }: SampledColumn): FieldSource =>
  inside ? { formula: inside.formula } : name;

/** A table with what is known of its cells. If a column has no `holds`, its type is used instead. */
export interface SampledTable extends TableShape {
  columns: SampledColumn[];
  /** Whether Steelyard created the table, with illustrative values. */
  isStarter?: boolean;
}

function canHold(name: string, field: Field, column: SampledColumn): boolean {
  if (field.kind !== 'number') return column.type !== (field.kind === 'boolean' ? 'decimal' : 'boolean');
  const { holds = isNumeric(column) || column.type === 'reference' ? 'numbers' : 'other' } = column;
  if (holds === 'words') return field.rankedBy !== undefined;
  return holds === 'numbers' || (holds !== 'other' && acceptsUnit(name, field, holds));
}

/** Keeps a time column from matching a multiplier: a `SpawnInterval` of 3 is three seconds, not a factor of 3. */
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
  if (field.unit === 'seconds' || field.unit === 'perSecond') return ['time'];
  return field.unit ? ['percent'] : [];
}

/** The words that may be ignored in a table's column names, such as `hero` in `HeroHp`. */
function prefixesOf({ name, columns }: TableShape): string[] {
  const starts = Map.groupBy(columns, (column) => /^(?:[nfselb]_)?([^_ .]+)[_ .]./.exec(column.name)?.[1]);
  const shared = [...starts].flatMap(([start, all]) =>
    start && all.length >= PREFIXED_COLUMNS ? meaningsOf(start) : [],
  );
  return [...meaningsOf(name), ...shared.filter((meaning) => !isKnown(meaning)), ...COMMON_PREFIXES];
}

/** Returns a function that scores how well a column matches the field. Only a score above 0 is a match. */
function columnScorer(name: string, field: Field, prefixes: string[]) {
  const phrases = phrasesOf(name, field);
  const inverses = field.kind === 'number' ? (field.inverseOf ?? []).map(phraseOf) : [];
  const like = (phrase: Phrase, wanted = phrases) =>
    similarity(phrase, wanted) || similarity(withoutMeanings(phrase, unitWords(field)), wanted);
  const isPart = ({ meanings }: Phrase) =>
    phrases.some(
      (phrase) =>
        containsPhrase(meanings, phrase) &&
        // `TotalExp` is cumulative, so it must not match the experience that one level needs.
        !(meanings.includes('total') && phrase.meanings.includes('exp')) &&
        meanings.every((meaning) => phrase.meanings.includes(meaning) || !isKnown(meaning)),
    );
  return (candidate: Candidate): number => {
    const { column, named, described } = candidate;
    const bare = withoutMeanings(named, prefixes);
    if (field.kind === 'number' && isTimeForFactor(field, candidate)) return 0;
    if (!canHold(name, field, column)) {
      const isNamed = like(named) || like(bare) || like(named, inverses);
      // A required text or boolean field still matches by name, so that a run can point at the invalid cell.
      return field.kind === 'number' ? isNamed && MISFIT : isRequired(field) ? like(named) : 0;
    }
    // A `Defence` column with cells such as `25%` is matched as if it were named `DefencePercent`.
    const marked = { spelling: '', meanings: [...bare.meanings, 'percent'] };
    const unitless = field.kind === 'number' && field.unit && phraseOf(withoutUnit(field, column.name));
    const evidence = [
      [BY_NAME, like(named)],
      [BY_NAME_AFTER_PREFIX, like(bare)],
      [BY_NAME_AFTER_PREFIX, column.holds === 'percent' ? similarity(marked, phrases) : 0],
      [BY_NAME_AFTER_PREFIX, unitless ? like(unitless) || like(withoutMeanings(unitless, prefixes)) : 0],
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
  /** The name without any part in brackets, and without the name of the nested column that contains it. */
  unqualified: Phrase;
  described: Phrase;
}

export interface ColumnMatch {
  fields: Sources;
  /** For each field that stays unbound because the match is uncertain: the candidate columns. */
  ties: Record<string, string[]>;
  /** For each unbound field: the columns that have its name but hold the wrong kind of value. */
  misfits: Record<string, string[]>;
}

/** Matches the fields that `given` does not bind. The best match is made first, and each column is used once. */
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
      const score = columnScorer(name, field, prefixes);
      return { name, scores: new Map(free.map((candidate) => [candidate, score(candidate)])) };
    });
  const [found, ties] = [new Map(Object.entries(given)), new Map<string, string[]>()];
  const namesOf = (candidates: Candidate[]) => candidates.map(({ column }) => column.name);
  for (;;) {
    const [next] = topScorers(open, ({ scores }) => Math.max(0, ...free.map((one) => scores.get(one)!)));
    if (!next) break;
    const { name, scores } = open.splice(open.indexOf(next), 1)[0]!;
    const chosen = topScorers(free, (candidate) => scores.get(candidate)!);
    const { column } = chosen[0]!;
    const isInverse = Math.ceil(scores.get(chosen[0]!)!) - 1 === BY_INVERSE;
    if (chosen.length > 1) ties.set(name, namesOf(chosen));
    else if (!isInverse) found.set(name, sourceOf(column));
    else found.set(name, { formula: `1 / ${column.inside?.formula ?? spellName(column.name)}` });
    free = free.filter((candidate) => !chosen.includes(candidate));
  }
  const unmatchedWithScore = (score: number) =>
    Object.fromEntries(
      open
        .map(({ name, scores }) => [name, namesOf(free.filter((one) => scores.get(one) === score))] as const)
        .filter(([, names]) => names.length > 0),
    );
  const order = Object.keys(input.fields);
  return {
    fields: Object.fromEntries([...found].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))),
    ties: { ...Object.fromEntries(ties), ...unmatchedWithScore(QUALIFIED) },
    misfits: unmatchedWithScore(MISFIT),
  };
}
