import { visit } from 'jsonc-parser';

/**
 * Every comment, and every value with its path. Those in tables are among them, as a cell's text does not tell
 * `5` from `"5"`, nor `null` from a property that is missing.
 */
export function statementsOf(text: string): string[] {
  const statements: string[] = [];
  // JSON Lines and NaN are not JSON to the parser. As the items of an array, and as strings, they are.
  const words = /"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\/|-?Infinity|NaN/g;
  const list = `[${text.replace(words, (word) => (/^["/]/.test(word) ? word : `"\\b${word}"`))}\n]`;
  const source = (offset: number, length: number) => list.slice(offset, offset + length);
  const say = ([document, ...path]: (string | number)[], value: string) =>
    void statements.push(`${(document === 0 ? path : [document, ...path]).join('/')}: ${value}`);
  visit(
    list,
    {
      onComment: (offset, length) => void statements.push(source(offset, length).replace(/\s+/g, ' ').trim()),
      onObjectBegin: (_offset, _length, _line, _column, path) => say(path(), '{…}'),
      onArrayBegin: (_offset, _length, _line, _column, path) => say(path(), '[…]'),
      // A string by what it says, however it is escaped, and a number digit for digit.
      onLiteralValue: (value, offset, length, _line, _column, path) =>
        say(path(), typeof value === 'string' ? JSON.stringify(value) : source(offset, length)),
    },
    { allowTrailingComma: true },
  );
  return statements;
}
