// Suggests completions at the caret. It goes by the text alone, because a half-typed formula does not parse.
import { spellName } from '../syntax/tokens';
import type { TableShape } from '../tables/table';
import { FUNCTION_NAMES, type FunctionName } from './functions';

export interface Vocabulary {
  table?: TableShape;
  tables: readonly TableShape[];
  /** Names that stand for one row of another table, as `wave` does in `wave.bonus`. */
  related?: Record<string, TableShape>;
  /** Constants, and whatever other names this formula may use. */
  names: readonly { name: string; text: string; insert?: string }[];
}

export type Completion = { insert: string; detail?: string } & (
  { kind: 'column' | 'table' | 'name'; name: string } | { kind: 'function'; name: FunctionName }
);

const WORD = String.raw`[\p{L}_][\p{L}\p{N}\p{M}_]*`;
const TYPING = new RegExp(String.raw`(?:(?<![\p{L}\p{N}_\])])\[([^\]]*)|(?<![\p{L}\p{N}_])(${WORD}))$`, 'u');
const OWNER = new RegExp(String.raw`(?:\[([^\]]*)\]|(${WORD}))(?:\[[^\]]*\])?\.$`, 'u');

const columnsOf = (table?: TableShape) =>
  (table?.columns ?? []).map(({ name, description }): Completion => ({
    kind: 'column',
    name,
    insert: spellName(name),
    detail: description,
  }));

function candidates(before: string, { table, tables, names, related = {} }: Vocabulary): Completion[] {
  const owner = OWNER.exec(before);
  if (owner) {
    const name = owner[1] ?? owner[2];
    const pointer = [table, ...tables]
      .flatMap((any) => any?.columns ?? [])
      .find((column) => column.name === name && column.references);
    return columnsOf(
      Object.entries(related).find(([other]) => other === name!.toLowerCase())?.[1] ??
        tables.find((other) => other.name === name) ??
        tables.find((other) => other.name === pointer?.references),
    );
  }
  return [
    ...columnsOf(table),
    ...names.map(({ name, text, insert = spellName(name) }): Completion => ({
      kind: 'name',
      name,
      insert,
      detail: text,
    })),
    ...Object.entries(related).map(([name, other]): Completion => ({
      kind: 'name',
      name,
      insert: `${name}.`,
      detail: other.name,
    })),
    ...tables.map(({ name }): Completion => ({ kind: 'table', name, insert: spellName(name) })),
    ...FUNCTION_NAMES.map((name): Completion => ({ kind: 'function', name, insert: `${name}(` })),
  ];
}

/** A completion replaces the text from `start` to the caret. Columns are found by their descriptions too. */
export function complete(
  beforeCaret: string,
  vocabulary: Vocabulary,
): { start: number; completions: Completion[] } {
  const typing = TYPING.exec(beforeCaret);
  const start = typing?.index ?? beforeCaret.length;
  const isInText = beforeCaret.split('"').length % 2 === 0;
  if (isInText || (!typing && !OWNER.test(beforeCaret) && beforeCaret.trim() !== ''))
    return { start, completions: [] };
  // Hangul is compared letter by letter, so that a half-typed syllable matches the syllables that it can become.
  const plain = (text = '') => text.normalize('NFKD').toLowerCase();
  const typed = plain(typing?.[1] ?? typing?.[2]);
  const rank = ({ kind, name, detail }: Completion) =>
    [
      plain(name) === typed,
      plain(name).startsWith(typed),
      kind !== 'function' && plain(name).includes(typed),
      kind === 'column' && plain(detail).includes(typed),
    ].indexOf(true);
  const completions = candidates(beforeCaret.slice(0, start), vocabulary).filter(
    (completion) => rank(completion) >= 0,
  );
  return { start, completions: completions.sort((a, b) => rank(a) - rank(b)) };
}
