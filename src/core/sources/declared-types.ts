// Reads the types that a file declares itself, by a prefix such as `n_` or in a row of types.
import type { ColumnType } from '../tables/table';

const PREFIXES: Record<string, ColumnType> = { n: 'integer', l: 'long', f: 'decimal', s: 'text', e: 'enum' };

export const prefixType = (name: string): ColumnType | undefined =>
  PREFIXES[/^([nlfse])_./.exec(name)?.[1] ?? ''];

/** Whether at least half of the names have a type prefix. A lone `n_players` is just a name. */
export function usesPrefixes(names: readonly string[]): boolean {
  const named = names.filter((name) => name.trim() !== '');
  return named.length > 0 && named.filter((name) => prefixType(name.trim())).length * 2 >= named.length;
}

const TYPE_WORDS: [RegExp, ColumnType][] = [
  [/^(?:u?int64|u?long|[iu]64|bigint)$/, 'long'],
  [/^(?:u?int(?:8|16|32)?|integer|u?short|s?byte|[iu](?:8|16|32)|정수)$/, 'integer'],
  [/^(?:float(?:32|64)?|double|decimal|number|num|real|single|f32|f64|실수)$/, 'decimal'],
  [/^(?:f?string|str|f?text|char|varchar|fname|date(?:time)?|lang|문자열)$/, 'text'],
  [/^(?:bool|boolean)$/, 'boolean'],
  [/^enum(?:[<(:|, ].*)?$/, 'enum'],
  [/^(?:\(?(?:list|array|set|repeated)(?:[<(:|,#_ ].*)?|[\w.]+(?:\[\])+|\[\][\w.]+)$/, 'list'],
  [/^(?:json|object|(?:map|dict|dictionary)[<(,].*|vector[234](?:int)?)$/, 'nested'],
];

/** Reads `int`, `float?`, `int[]` or Luban's `int#ref=item.TbItem`. */
export function typeWord(text: string): ColumnType | undefined {
  const word = text
    .trim()
    .toLowerCase()
    .replace(/^#+\s*/, '');
  const bare = word.replace(/[?!]?(?:[#&].*)?$/s, '');
  return TYPE_WORDS.find(([pattern]) => pattern.test(bare) || pattern.test(word))?.[1];
}
