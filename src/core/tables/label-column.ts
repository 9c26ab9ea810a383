import { simplify } from './names';
import { keyColumns, type Column, type TableShape } from './table';

/** The column that says best what a row is, beside its key. */
export function labelColumn(table: TableShape): Column | undefined {
  const worded = table.columns.filter(
    ({ id, type, role }) => !table.key.includes(id) && !role && (type === 'text' || type === 'enum'),
  );
  const named = (pattern: RegExp) => worded.find(({ name }) => pattern.test(simplify(name)));
  // `name` comes before `battlerName`, which is the name of a picture.
  const found = named(/^(?:name|title|label|이름|명칭|名前|名称)$/) ?? named(/name|title|label|이름|명칭|名/);
  // A slug is a name already, and some other text beside it would only mislead.
  const own = keyColumns(table).at(-1);
  const isKeyAName = own?.type === 'text' && /^(?:key|slug|file)$/.test(own.name);
  return found ?? (isKeyAName ? undefined : worded.find(({ type }) => type === 'text'));
}
