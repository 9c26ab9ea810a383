// Run by the import benchmark in a process of its own, so that neither side starts warm.
// Usage: node plain-import.js CSV DATABASE. Prints the seconds that parsing and inserting took.
import fs from 'node:fs';
import Sqlite from 'better-sqlite3';
import Papa from 'papaparse';

const [file = '', database = ''] = process.argv.slice(2);
const start = performance.now();
const [names = [], ...rows] = /** @type {string[][]} */ (
  Papa.parse(fs.readFileSync(file, 'utf8'), { skipEmptyLines: true }).data
);
const db = new Sqlite(database);
db.exec(`CREATE TABLE rows (${names.map((_, at) => `c${at}`).join()})`);
const insert = db.prepare(`INSERT INTO rows VALUES (${names.map(() => '?').join()})`);
db.transaction(() => rows.forEach((row) => insert.run(row)))();
db.close();
console.log((performance.now() - start) / 1000);
