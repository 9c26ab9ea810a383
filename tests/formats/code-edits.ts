// What the tests of Lua, JavaScript and TypeScript files share.
import vm from 'node:vm';

export const lines = (...all) => all.join('\n') + '\n';
export const rowId = (file, row, table = 'T') => file.table(table).rows[row].id;
export const move = (file, row, to) => file.change('moveRows', { rows: [rowId(file, row)], to });
export const duplicate = (file, row) => file.change('duplicateRows', { rows: [rowId(file, row)] });
export const records = (file, name) =>
  file.rows(name).map((row) => Object.fromEntries(file.names(name).map((column, at) => [column, row[at]])));

export const runScript = (text, name) => JSON.parse(vm.runInNewContext(`${text}\n;JSON.stringify(${name})`));
