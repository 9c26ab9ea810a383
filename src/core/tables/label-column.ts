import { simplify } from './names';
import type { Column, TableShape } from './table';

/** The column that says best what a row is. */
export function labelColumn({ columns, key }: TableShape): Column | undefined {
  const worded = columns.filter(({ id, type }) => !key.includes(id) && (type === 'text' || type === 'enum'));
  const isName = ({ name }: Column) => /name|title|label|이름|명칭|名/.test(simplify(name));
  return worded.find(isName) ?? worded.find(({ type }) => type === 'text');
}
