// An example's files, read without Steelyard's own readers.
import fs from 'node:fs';
import Papa from 'papaparse';

/**
 * @param {string} example
 * @param {string} file
 */
export const readExampleFile = (example, file) =>
  fs.readFileSync(new URL(`../../resources/examples/${example}/${file}`, import.meta.url), 'utf8');

/**
 * Rows as a model gets them, keyed by their first cell.
 * @param {string} example
 * @param {string} table
 * @param {Record<string, unknown>} empties What an empty cell means in a column, if not an empty text.
 * @returns {any[]}
 */
export function readExampleTable(example, table, empties = {}) {
  const text = readExampleFile(example, `tables/${table}.csv`);
  return Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data.map(
    (/** @type {object} */ row) => {
      const cells = Object.entries(row).map(([column, value]) => [column, value ?? empties[column] ?? '']);
      return { ...Object.fromEntries(cells), key: String(cells[0]?.[1]) };
    },
  );
}
