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
  if (values.length === 1) return spell(median(values));
  return `${spell(median(values))} (${spell(Math.min(...values))} to ${spell(Math.max(...values))})`;
}

/** @type {{ name: string, figure: string, goal: string, isMet: boolean }[]} */
export const goals = [];

/**
 * Notes a figure for the table that ends the run, and returns it as `spread` does.
 * @param {string} name
 * @param {number[]} values
 * @param {{ atLeast?: number, atMost?: number, unit?: string, digits?: number }} goal
 */
export function judged(name, values, { atLeast, atMost, unit = '×', digits = 1 }) {
  const [middle, figure] = [median(values), spread(values, digits)];
  goals.push({
    name,
    figure: figure.replace(/ |$/, `${unit}$&`),
    goal: atLeast === undefined ? `at most ${atMost}${unit}` : `at least ${atLeast}${unit}`,
    isMet: middle >= (atLeast ?? -Infinity) && middle <= (atMost ?? Infinity),
  });
  return figure;
}

/** @param {() => Promise<unknown>} work */
export async function millisecondsOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Where it can be had, this holds a command and its worker to a single core between them. */
export const onOneCore = () => (timed(['taskset', '--version']) ? ['taskset', '-c', '0'] : []);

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
 * The memory of a process and its children in MB, where Linux tells it.
 * @param {number | string | undefined} pid
 * @param {'peak' | 'now'} when
 * @returns {number}
 */
export function megabytesOf(pid, when = 'peak') {
  if (!fs.existsSync(`/proc/${pid}/task/${pid}/children`)) return NaN;
  const field = when === 'peak' ? /VmHWM:\s*(\d+)/ : /VmRSS:\s*(\d+)/;
  const own = Number(field.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return children.reduce((sum, child) => sum + megabytesOf(child, when), own);
}

/**
 * The processor time that a process and its children have used, in milliseconds. Outside Linux, it is the clock's.
 * @param {number | string | undefined} pid
 * @returns {number}
 */
export function processorTimeOf(pid) {
  if (!fs.existsSync(`/proc/${pid}/task/${pid}/children`)) return performance.now();
  const [user, system] = fs
    .readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/.*\) /, '')
    .split(' ')
    .slice(11);
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
  return children.reduce((sum, child) => sum + processorTimeOf(child), 10 * (Number(user) + Number(system)));
}
