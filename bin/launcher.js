// Runs before anything is installed, and on old Nodes: built-in modules only.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { constants, homedir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const RELAUNCHED = 'STEELYARD_RELAUNCHED';
const INSTALL_MINUTES = 10;
const windows = process.platform === 'win32';

/**
 * The SQLite module crashes the process on older Nodes, so it must never load there.
 * @param {string} version
 */
export function isSupported(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major > 22 || (major === 22 && minor >= 14);
}

/**
 * Runs `main` in this process, or runs this script again under a Node that is new enough.
 * @param {() => Promise<void>} main
 */
export async function onSupportedNode(main) {
  if (isSupported(process.versions.node)) {
    endWithLauncher();
    return main();
  }
  const prefix = path.join(cacheFolder(), 'node24');
  const tooOld = `Steelyard needs Node 22.14 or later, and this is ${process.versions.node}`;
  if (existsSync(readyMark(prefix))) console.error(`${tooOld}: using Node 24 from ${prefix}.`);
  else if (!(await installNode(prefix, tooOld))) {
    console.error(`${tooOld}. Install Node 24 from https://nodejs.org and run this again.`);
    process.exit(2);
  }
  const folder = windows ? prefix : path.join(prefix, 'bin');
  handOver(path.join(folder, windows ? 'node.exe' : 'node'), process.argv.slice(1), {
    PATH: folder + path.delimiter + process.env.PATH,
  });
}

/**
 * Starts a Node script that stands in for this process: it gets our signals, and we get its status.
 * @param {string} node
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
function handOver(node, args, variables) {
  // Assigning to process.env, unlike to a copy of it, finds Windows' "Path".
  Object.assign(process.env, variables, { [RELAUNCHED]: '1' });
  const child = spawn(node, args, { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    // On Windows the console tells both processes, and kill() would cut the child's clean-up short.
    process.on(signal, () => windows || child.kill(signal));
  }
  child.on('error', (error) => {
    console.error(`Could not start ${node}: ${error.message}. Delete its folder and run this again.`);
    process.exit(2);
  });
  child.on('exit', (status, signal) =>
    process.exit(status ?? 128 + (signal ? constants.signals[signal] : 0)),
  );
}

/** A launcher that is killed outright cannot pass that on, but its channel closes. */
function endWithLauncher() {
  if (!process.env[RELAUNCHED]) return;
  delete process.env[RELAUNCHED];
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel?.unref();
}

function cacheFolder() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME) return path.join(XDG_CACHE_HOME, 'steelyard');
  if (windows && LOCALAPPDATA) return path.join(LOCALAPPDATA, 'steelyard');
  return path.join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache', 'steelyard');
}

/** @param {string} prefix */
function readyMark(prefix) {
  return path.join(prefix, '.ready');
}

/**
 * @param {string} prefix
 * @param {string} reason
 */
async function installNode(prefix, reason) {
  const installer = ['micromamba', 'mamba', 'conda'].find(
    (name) => runProgram(name, ['--version'], { stdio: 'ignore' }).status === 0,
  );
  if (!installer) return false;
  console.error(`${reason}: installing Node 24 once, with ${installer}, into ${prefix}.`);
  const unlock = await lock(`${prefix}.lock`);
  try {
    if (existsSync(readyMark(prefix))) return true;
    await rm(prefix, { recursive: true, force: true });
    const args = [
      'create',
      '-y',
      '-q',
      '-p',
      prefix,
      '--override-channels',
      '-c',
      'conda-forge',
      'nodejs=24',
    ];
    if (runProgram(installer, args, { stdio: ['ignore', 2, 2] }).status !== 0) return false;
    writeFileSync(readyMark(prefix), '');
    return true;
  } finally {
    await unlock();
  }
}

/**
 * Keeps two first runs from installing into one folder together.
 * @param {string} folder
 */
async function lock(folder) {
  const unlock = () => rm(folder, { recursive: true, force: true });
  mkdirSync(path.dirname(folder), { recursive: true });
  for (;;) {
    try {
      mkdirSync(folder);
      return unlock;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
      const since = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Date.now() - since > INSTALL_MINUTES * 60_000) await unlock();
      else await sleep(250);
    }
  }
}

/**
 * Runs a program from the PATH. On Windows npm and conda are batch files, which only a shell can start.
 * @param {string} name
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
export function runProgram(name, args, options) {
  if (!windows) return spawnSync(name, args, options);
  return spawnSync([name, ...args.map((arg) => `"${arg}"`)].join(' '), { ...options, shell: true });
}
