// Checks a folder of real tables against its manifest.json: each is imported with no flag, must give the rows and
// the probed cells that the manifest states, and must be exported byte for byte.
// The manifest is a list of {file, tables: [Expected]}, with the types below.
// Usage, after `npm run build`: node scripts/check-corpus.js FOLDER
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from './prepare.js';

/**
 * @typedef {{ row: number, column: string, value: string, columnIndex?: number, path?: string[], key?: string }} Probe
 * @typedef {{ name: string | null, rows: number, columns: number, keyed?: boolean, probes: Probe[] }} Expected
 * @typedef {{ columns: string[], rows: string[][], values: any[][] }} Shown
 */

/** @param {string[]} args */
function steelyard(...args) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [path.join(root, 'bin', 'steelyard.js'), ...args, '--json'],
    { encoding: 'utf8', maxBuffer: 2 ** 30 },
  );
  if (status !== 0) throw new Error(stderr.trim());
  return {
    result: JSON.parse(stdout),
    warnings: stderr.split('\n').filter((line) => line.startsWith('warning')),
  };
}

/**
 * @param {Shown} shown
 * @param {Probe} probe
 */
function probed({ columns, rows, values }, { row, column, columnIndex, path: [outer, ...inner] = [] }) {
  if (outer === undefined) return rows[row]?.[columnIndex ?? columns.indexOf(column)];
  const grouped = columns.indexOf([outer, ...inner].join('.'));
  if (grouped >= 0) return rows[row]?.[grouped];
  return String(inner.reduce((value, name) => value?.[name], values[row]?.[columns.indexOf(outer)]));
}

/**
 * @param {Shown} shown
 * @param {Expected} expected
 * @param {boolean} isNested Whether columns such as `cost.a` and `cost.b` are one field of the file.
 */
function differences(shown, { rows, columns, keyed, probes }, isNested) {
  const fields = new Set(shown.columns.map((name) => (isNested ? name.split('.')[0] : name)));
  return [
    [shown.rows.length, rows, 'rows'],
    // The keys of a keyed object are a column here.
    [fields.size - Number(keyed ?? false), columns, 'columns'],
    ...probes.map((probe) => [probed(shown, probe), probe.value, `row ${probe.row}, ${probe.column}`]),
    ...probes.flatMap(({ row, key }) =>
      key === undefined ? [] : [[shown.rows[row]?.[0], key, `key of row ${row}`]],
    ),
  ].flatMap(([found, wanted, what]) =>
    found === wanted ? [] : `${what}: ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`,
  );
}

/**
 * @param {string} file
 * @param {Expected[]} tables
 * @param {string} scratch
 */
function check(file, tables, scratch) {
  const project = path.join(scratch, 'check.steelyard');
  steelyard('new', project);
  const { result: imported, warnings } = steelyard('import', project, file);
  const faults = tables.flatMap((table) =>
    differences(
      steelyard('show', project, table.name ?? imported[0].name).result,
      table,
      file.endsWith('.json'),
    ),
  );
  steelyard('export', project, '--out', scratch);
  if (!fs.readFileSync(path.join(scratch, path.basename(file))).equals(fs.readFileSync(file)))
    faults.push('the export differs');
  return { faults, warnings };
}

const folder = process.argv[2];
if (!folder) throw new Error('Usage: node scripts/check-corpus.js FOLDER');
/** @type {{ file?: string, tables?: Expected[] }[]} */
const manifest = JSON.parse(fs.readFileSync(path.join(folder, 'manifest.json'), 'utf8'));
const counts = { passed: 0, failed: 0 };
for (const { file, tables } of manifest) {
  if (!file || !tables) continue;
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-corpus-'));
  let outcome;
  try {
    outcome = check(path.join(folder, file), tables, scratch);
  } catch (error) {
    outcome = { faults: [String(error)], warnings: [] };
  }
  await fs.promises.rm(scratch, { recursive: true });
  counts[outcome.faults.length > 0 ? 'failed' : 'passed']++;
  console.log(
    [`${outcome.faults.length > 0 ? 'FAILED' : 'ok'} ${file}`, ...outcome.faults, ...outcome.warnings].join(
      '\n    ',
    ),
  );
}
console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = Number(counts.failed > 0);
