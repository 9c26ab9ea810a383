// Prints merge conflicts and parses the flags that answer them, for `import`, `merge`, `sync` and `merge-file`.
import { InvalidArgumentError } from 'commander';
import { findNamed, UserError, refuse } from '../../core/base/problems';
import {
  explanationOf,
  otherSide,
  type Answer,
  type Answers,
  type Conflict,
  type Side,
} from '../../core/merge/conflicts';
import { formatAddress, formatRowName, parseAssignment } from '../../core/tables/address';
import { collect } from './options';
import { english, print, printable, printTable } from './output';
import type { Subcommand } from './subcommand';

export const HAS_CONFLICTS = 1;

export interface AnswerOptions extends Pick<Answers, 'prefer'> {
  answer?: [id: string, answer: Answer][];
  value?: string[];
}

function collectAnswer(text: string, earlier: AnswerOptions['answer'] = []): AnswerOptions['answer'] {
  const [, id, side, row] = /^(.+)=(?:(mine|theirs|both)|#([1-9]\d*))$/s.exec(text) ?? [];
  if (!id) throw new InvalidArgumentError('It needs the form ID=mine, ID=theirs, ID=both or ID=#ROW.');
  return [...earlier, [id.trim(), row ? { row: Number(row) } : (side as Answer)]];
}

export const withAnswerOptions = (command: Subcommand) =>
  command
    .choiceOption('--prefer <SIDE>', 'take this side in every conflict that has no --answer or --value', [
      'mine',
      'theirs',
    ])
    .option(
      '--answer <ID=SIDE>',
      'settle one conflict with mine, theirs, both for two new rows, or #ROW for a row in doubt; repeatable',
      collectAnswer,
    )
    .option('--value <ID=TEXT>', "settle a cell's conflict with a value of your own; repeatable", collect);

/** Parses `--value ADDRESS=TEXT`. The id of a conflict in a cell is that cell's address. */
function typedAnswer(text: string): [string, Answer] {
  const { address, value } = parseAssignment(text);
  if (!('table' in address)) refuse('badAddress', { text });
  return [formatAddress(address.table, formatRowName(address.row), address.column), { text: value }];
}

export const answersFrom = ({
  prefer,
  answer = [],
  value = [],
}: AnswerOptions): Required<Pick<Answers, 'answers'>> & Answers => ({
  prefer,
  answers: Object.fromEntries([...answer, ...value.map(typedAnswer)]),
});

/** Rejects an answer that matches no conflict. Otherwise `--prefer` would silently settle one whose id was mistyped. */
function checkAnswers({ answers = {} }: Answers, conflicts: readonly Conflict[]): void {
  const refusals = conflicts.flatMap(({ id, refusal }) => (refusal ? { ...refusal, place: id } : []));
  if (refusals.length > 0) throw new UserError(refusals);
  const named = conflicts.map(({ id, answer }) => ({ name: id, answer }));
  for (const name of Object.keys(answers))
    if (named.find((found) => found.name === name)?.answer === undefined)
      refuse('answerDoesNotFit', { name: findNamed(named, name, 'unknownConflict').name });
}

/** Runs a merge with the answers from the flags. If there are any, it previews the merge first to check them. */
export async function mergeWithAnswers<Outcome extends { conflicts: Conflict[] }>(
  options: AnswerOptions & { preview?: boolean },
  merge: (request: Answers & { preview?: boolean }) => Promise<Outcome>,
): Promise<Outcome> {
  const given = answersFrom(options);
  if (!options.preview && Object.keys(given.answers).length === 0) return merge(given);
  const trial = await merge({ ...given, preview: true });
  checkAnswers(given, trial.conflicts);
  return options.preview ? trial : merge(given);
}

export const unanswered = (conflicts: readonly Conflict[]): Conflict[] =>
  conflicts.filter(({ answer }) => answer === undefined);

/** Prints a conflict about which row is which: the candidate rows, and then each possible `--answer`. */
function printUnsureRow({ id, headings = [], base, candidates = [], ...sides }: Conflict): void {
  const { t } = english;
  const [unsure, editor] = [sides.unsure!, otherSide(sides.unsure!)];
  const rows = [
    [`  ${t('conflict.base')}`, ...base!],
    [`  ${t(`conflict.${editor}`)}`, ...(sides[editor] ?? [`(${t('conflict.gone')})`])],
    ...candidates.map(({ row, texts }) => [`  ${t(`conflict.${unsure}`)} #${row}`, ...texts]),
  ];
  printTable(['', ...headings], rows, { whole: true });
  const answers = [
    ...candidates
      .slice(0, 1)
      .map(({ row }) => [
        `#${row}`,
        'Treat that row as the same row. You can give the number of any row listed above.',
      ]),
    ...(sides[editor]
      ? [
          [editor, t('conflict.keepApartHint')],
          [unsure, t(`conflict.dropChangeHint_${editor}`)],
        ]
      : [[unsure, t('conflict.deleteNoneHint')]]),
  ];
  for (const [answer, meaning] of answers) print(printable(`  --answer '${id}=${answer}': ${meaning}`));
  print('');
}

function printConflict(conflict: Conflict): void {
  const { t } = english;
  const { id, kind, headings = [], field, formulas, frozen } = conflict;
  const aboutFile = {
    outside: frozen
      ? "The two sides' changes to Excel's formulas cannot all be merged. Choose whose file, with its formulas and all else outside the tables' cells, the merged cells are written into"
      : "Changes outside the tables' cells cannot be merged. Choose whose file the merged cells are written into",
    formulas: t('conflict.formulas'),
  }[conflict.subject === 'table' ? (field?.[0] ?? '') : ''];
  print(printable(`conflict: ${id}: ${aboutFile ?? t(`conflict.${explanationOf(conflict) ?? kind}`)}`));
  if (kind === 'unsureRow') return printUnsureRow(conflict);
  const lines = (side: Side): string[][] => {
    const [label, texts] = [`  ${t(`conflict.${side}`)}`, conflict[side]];
    if (aboutFile) return (texts ?? []).map((text) => [label, text]);
    if (formulas?.[side]) return [[label, `${texts![0]} (=${formulas[side]})`]];
    return [[label, ...(texts ?? [`(${t(conflict.base ? 'conflict.gone' : 'conflict.absent')})`])]];
  };
  const rows = (['base', 'mine', 'theirs'] as const).flatMap(lines);
  if (headings.length > 0) printTable(['', ...headings], rows, { whole: true });
  else for (const [label, text] of rows) print(printable(`${label!.padEnd(8)}  ${text || t('diff.empty')}`));
  for (const side of ['mine', 'theirs'] as const)
    if (frozen?.[side]) print(printable(`  ${t('conflict.frozen', { side, cells: frozen[side] })}`));
  print('');
}

export function printConflicts(conflicts: readonly Conflict[]): void {
  conflicts.forEach(printConflict);
  print(
    `Conflicts: ${conflicts.length}. Nothing was changed. Settle them with --prefer SIDE, --answer 'ID=SIDE' or --value 'ID=TEXT'.`,
  );
}
