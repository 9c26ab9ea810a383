// Installs and builds on demand. All chatter goes to standard error, so that `--json` output stays clean.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { runProgram } from '../bin/launcher.js';
import { buildModelPackage } from './model-package.js';

export const root = fileURLToPath(new URL('..', import.meta.url));

const INSTALL = { stamp: 'node_modules/.steelyard-stamp', inputs: ['package-lock.json'] };
const BUILD = {
  stamp: 'out/.stamp',
  inputs: ['src', 'electron', 'bin', 'db', 'electron.vite.config.ts', 'package.json', 'package-lock.json'],
};

/**
 * @param {string} entry
 * @returns {string[]}
 */
function filesUnder(entry) {
  if (!statSync(entry).isDirectory()) return entry.endsWith('.test.ts') ? [] : [entry];
  return readdirSync(entry).flatMap((name) => filesUnder(path.join(entry, name)));
}

/** @param {string[]} inputs */
function fingerprint(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap((input) => filesUnder(path.join(root, input)))) {
    hash.update(path.relative(root, file)).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/**
 * @param {{ stamp: string, inputs: string[] }} step
 * @param {() => void} work
 */
function unlessCurrent({ stamp, inputs }, work, force = false) {
  const file = path.join(root, stamp);
  const wanted = fingerprint(inputs);
  if (!force && existsSync(file) && readFileSync(file, 'utf8') === wanted) return;
  work();
  writeFileSync(file, wanted);
}

/** @param {{ status: number | null, error?: Error }} result */
export function exitOnFailure({ status, error }) {
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} name */
export const hasTool = (name) => existsSync(path.join(root, 'node_modules', name));

/**
 * The script behind a package's command. Running it with our own Node needs no shell on any system.
 * @param {string} name
 */
export function toolScript(name) {
  const folder = path.join(root, 'node_modules', name);
  /** @type {{ bin: string | Record<string, string> }} */
  const { bin } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return path.join(folder, typeof bin === 'string' ? bin : (bin[name] ?? Object.values(bin)[0] ?? ''));
}

/**
 * @param {string} name
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} stdio
 */
export function runTool(name, args, stdio = 'inherit') {
  exitOnFailure(spawnSync(process.execPath, [toolScript(name), ...args], { cwd: root, stdio }));
}

export function ensureInstalled() {
  unlessCurrent(INSTALL, () => {
    console.error('Installing dependencies…');
    // No dependency needs its install script, and better-sqlite3's would ask for a compiler.
    const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
    // An outer `npm install --global` or `npm pack --dry-run` hands its flags down.
    const here = ['--global=false', '--location=project', '--dry-run=false'];
    exitOnFailure(runProgram('npm', [...args, ...here], { cwd: root, stdio: ['ignore', 2, 2] }));
  });
}

function compile() {
  console.error('Building…');
  runTool('electron-vite', ['build', '--logLevel', 'error'], ['ignore', 2, 2]);
  buildModelPackage(root, (args) => runTool('typescript', args, ['ignore', 2, 2]));
}

export const ensureBuilt = () => unlessCurrent(BUILD, compile);
export const build = () => unlessCurrent(BUILD, compile, true);
