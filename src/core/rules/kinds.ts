// The check of each kind of rule. `each` checks one row at a time, and `group` compares the rows of a group.
import { problem, refuse, type Problem } from '../base/problems';
import { identityOf, toNumber, writeResult, type Known, type Result } from '../formulas/results';
import type { PlacedRow } from '../project/pages';
import type { Rule, RuleKind } from '../project/rule';
import { literalPattern } from '../project/search';
import { medianOf, tidy } from '../tables/numbers';

/** Iglewicz and Hoaglin's bound for the modified z-score. */
const OUTLIER_DISTANCE = 3.5;
const FEWEST_FOR_OUTLIERS = 5;

/** A row's value. Rows whose value is TBD or an error are not among them: other checks report those. */
export interface Entry {
  placed: PlacedRow;
  value: Known;
  /** The value of one of the rule's formulas in this row, or undefined if that is no number. */
  figure(operand: 'min' | 'max' | 'amount'): number | undefined;
}

export interface Group {
  /** The value of the rule's `per` that the group's rows share. */
  name: string;
  entries: Entry[];
  /** Whether some of its rows' values are unknown. */
  hasGaps: boolean;
}

type Found = [entry: Entry, problem: Problem];
type Context = { rule: Rule; others(): Set<string> };
type Kind =
  | { each(context: Context): (entry: Entry) => Problem | false }
  | { group(context: Context, group: Group): Found[] };

const textOf = (value: Result) => writeResult(value).trim();
const itemsOf = (value: Known) => [value ?? []].flat().map(identityOf);
const short = (value: number) => Number(value.toPrecision(3));

const numbersIn = ({ entries }: Group) =>
  entries.flatMap((entry) => {
    const number = toNumber(entry.value);
    return typeof number === 'number' ? { entry, number: tidy(number) } : [];
  });

type Numbered = ReturnType<typeof numbersIn>[number];

const neighbours = (
  numbers: Numbered[],
  compare: (before: number, now: number, entry: Entry) => Problem | false,
) =>
  numbers.slice(1).flatMap(({ entry, number }, at): Found[] => {
    const found = compare(numbers[at]!.number, number, entry);
    return found ? [[entry, found]] : [];
  });

const ordered = (sign: number, code: 'notRising' | 'notFalling'): Kind => ({
  group: ({ rule }, group) =>
    neighbours(numbersIn(group), (before, now) => {
      const isWrong = (now - before) * sign < 0 || (Boolean(rule.strict) && now === before);
      return isWrong && problem(code, { before: textOf(before), text: textOf(now) });
    }),
});

function repeated(
  { entries }: Group,
  most: (entry: Entry) => number | undefined,
  code: 'notUnique' | 'overused',
): Found[] {
  const uses = entries.flatMap((entry) => itemsOf(entry.value).map((text) => ({ entry, text })));
  const byText = Map.groupBy(uses, ({ text }) => text);
  return uses.flatMap(({ entry, text }): Found[] => {
    const [times, bound] = [byText.get(text)!.length, most(entry) ?? Infinity];
    return times > bound ? [[entry, problem(code, { text, times, bound })]] : [];
  });
}

const itemsWhere =
  (
    code: 'notAllowed' | 'notMatching' | 'shared' | 'notConsumed',
    isWrong: (item: string) => boolean,
    details = {},
  ) =>
  ({ value }: Entry) => {
    const wrong = itemsOf(value).filter(isWrong);
    return wrong.length > 0 && problem(code, { ...details, text: wrong.join(', ') });
  };

/** Excel's wildcards with `#` for a digit, or a regular expression between slashes. */
function patternOf(pattern: string): RegExp {
  const wildcards: Record<string, string> = { '*': '.*', '?': '.', '#': '\\d' };
  const source =
    /^\/(.+)\/$/s.exec(pattern)?.[1] ??
    `^${[...pattern].map((char) => wildcards[char] ?? literalPattern(char)).join('')}$`;
  try {
    return new RegExp(source, 'su');
  } catch {
    return refuse('badPattern', { text: pattern });
  }
}

function outliers(group: Group): Found[] {
  const numbers = numbersIn(group);
  if (numbers.length < FEWEST_FOR_OUTLIERS) return [];
  const median = medianOf(numbers.map(({ number }) => number));
  const distances = numbers.map(({ number }) => Math.abs(number - median));
  // Both factors make the spread a normal sample's standard deviation. The mean stands in where most values are equal.
  const spread =
    1.4826 * medianOf(distances) || (1.2533 * distances.reduce((a, b) => a + b)) / distances.length;
  return numbers.flatMap(({ entry, number }, at): Found[] =>
    distances[at]! > spread * (entry.figure('amount') ?? OUTLIER_DISTANCE)
      ? [[entry, problem('outlier', { text: textOf(number), median: textOf(median) })]]
      : [],
  );
}

/** The kinds that take each value as one number. */
export const NUMERIC_KINDS: RuleKind[] = ['range', 'sum', 'rising', 'falling', 'gaps', 'jump', 'outlier'];

export const KINDS: Record<RuleKind, Kind> = {
  range: {
    each: () => (entry) => {
      const [number, text] = [toNumber(entry.value), textOf(entry.value)];
      if (typeof number !== 'number') return number !== null && problem('notNumeric', { text });
      const [min = -Infinity, max = Infinity] = [entry.figure('min'), entry.figure('max')];
      if (tidy(number) < min) return problem('underRange', { text, bound: min });
      return tidy(number) > max && problem('overRange', { text, bound: max });
    },
  },
  required: {
    each:
      () =>
      ({ value }) =>
        textOf(value) === '' && problem('isEmpty'),
  },
  allowed: {
    each: ({ rule: { values = [] } }) => {
      const allowed = new Set(values.map((value) => value.trim()));
      // A listed number is allowed in its plain spelling too, because a cell of 0.5 has to match a listed 0.50.
      for (const value of values)
        if (typeof toNumber(value) === 'number') allowed.add(textOf(toNumber(value)));
      return itemsWhere('notAllowed', (item) => !allowed.has(item), {
        options: values.slice(0, 12).join(', '),
      });
    },
  },
  pattern: {
    each: ({ rule: { pattern = '' } }) => {
      const expression = patternOf(pattern);
      return itemsWhere('notMatching', (item) => !expression.test(item), { pattern });
    },
  },
  disjoint: {
    each: ({ rule: { other }, others }) =>
      itemsWhere('shared', (item) => others().has(item), { other: `${other?.table}.${other?.value}` }),
  },
  consumed: {
    each: ({ rule: { values = [] }, others }) => {
      const listed = new Set(values.map((value) => value.trim()));
      return itemsWhere('notConsumed', (item) => !listed.has(item) && !others().has(item));
    },
  },
  formula: {
    each:
      ({ rule }) =>
      ({ value }) =>
        value !== true && value !== null && problem('doesNotHold', { name: rule.name, formula: rule.value }),
  },
  unique: { group: (_, group) => repeated(group, () => 1, 'notUnique') },
  overused: { group: (_, group) => repeated(group, (entry) => entry.figure('amount'), 'overused') },
  sum: {
    group({ rule: { per } }, group) {
      const [first] = group.entries;
      const wanted = first?.figure('amount');
      if (!first || group.hasGaps || wanted === undefined) return [];
      const sum = numbersIn(group).reduce((total, { number }) => total + number, 0);
      if (Math.abs(sum - wanted) <= 1e-9 * Math.max(1, Math.abs(wanted))) return [];
      const details = { sum: tidy(sum), wanted, rows: group.entries.length, per, group: group.name };
      return [[first, problem(per === undefined ? 'wrongSum' : 'wrongGroupSum', details)]];
    },
  },
  rising: ordered(1, 'notRising'),
  falling: ordered(-1, 'notFalling'),
  gaps: {
    group: (_, group) =>
      neighbours(
        numbersIn(group).sort((a, b) => a.number - b.number),
        (before, now, entry) =>
          tidy(before + (entry.figure('amount') ?? 1)) < now &&
          problem('gap', { before: textOf(before), text: textOf(now) }),
      ),
  },
  jump: {
    group: (_, group) =>
      neighbours(numbersIn(group), (before, now, entry) => {
        const [small, large] = [Math.abs(before), Math.abs(now)].sort((a, b) => a - b) as [number, number];
        const bound = entry.figure('amount') ?? Infinity;
        // A step away from zero has no ratio.
        const isJump = small > 0 && tidy(large / small) > bound;
        return (
          isJump &&
          problem('jump', { before: textOf(before), text: textOf(now), ratio: short(large / small), bound })
        );
      }),
  },
  outlier: { group: (_, group) => outliers(group) },
};
