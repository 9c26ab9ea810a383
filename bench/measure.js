import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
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

/**
 * The peak memory of a process and its children in MB, where Linux tells it.
 * @param {number | string | undefined} pid
 * @returns {number}
 */
export function peakMegabytes(pid) {
  if (!fs.existsSync(`/proc/${pid}/task/${pid}/children`)) return NaN;
  const own = Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return children.reduce((sum, child) => sum + peakMegabytes(child), own);
}
