import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { root } from '../scripts/prepare.js';

/** Where the baselines and the real tables are looked for. They are not part of the project. */
export const MATERIAL = process.env.STEELYARD_BENCH_MATERIAL ?? path.join(root, '..', 'shared');
export const PROGRAM = path.join(root, 'bin', 'steelyard.js');

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;

/**
 * The median, with the range behind it.
 * @param {number[]} values
 */
export function spread(values, digits = 0) {
  const spell = (/** @type {number} */ value) =>
    value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return `${spell(median(values))} (${spell(Math.min(...values))} to ${spell(Math.max(...values))})`;
}

/**
 * Runs a whole process, and gives its output and its wall time. Null if the program is not installed.
 * @param {string[]} command
 * @param {NodeJS.ProcessEnv} variables
 */
export function timed([program = '', ...args], variables = {}) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, ...variables },
  });
  if (error) return null;
  if (status !== 0) throw new Error(stderr);
  return { stdout, seconds: (performance.now() - start) / 1000 };
}
