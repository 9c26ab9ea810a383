// Every npm script: get a new enough Node, install and build what is missing, then do the task.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onSupportedNode } from '../bin/launcher.js';
import { ensureBrowser } from './browser.js';
import { restoreGlobalFolder } from './git-install.js';
import { build, ensureBuilt, ensureInstalled, exitOnFailure, hasTool, root, runTool } from './prepare.js';
import { takeScreenshots } from './screenshots.js';

const [task = '', ...args] = process.argv.slice(2);

/**
 * @param {string} file
 * @param {string[]} nodeFlags
 */
function runScript(file, ...nodeFlags) {
  const script = fileURLToPath(new URL(file, import.meta.url));
  exitOnFailure(spawnSync(process.execPath, [...nodeFlags, script, ...args], { stdio: 'inherit' }));
}

/** @type {Record<string, () => unknown>} */
const tasks = {
  async start() {
    ensureBuilt();
    // npm moves to the package's folder, but the user's paths are relative to where they typed.
    process.chdir(process.env.INIT_CWD ?? '.');
    process.argv.splice(2, 1);
    await import('../bin/steelyard.js');
  },
  build,
  /** npm's own step before it packs, or installs from git. */
  async prepare() {
    ensureBuilt();
    await restoreGlobalFolder(root);
  },
  installers() {
    ensureBuilt();
    runTool('electron-builder', args);
  },
  async dev() {
    const { develop } = await import('./develop.js');
    await develop(args);
  },
  async test() {
    ensureBuilt();
    process.env.STEELYARD_BROWSER = await ensureBrowser();
    runTool('vitest', ['run', ...args]);
  },
  'test:quick'() {
    ensureBuilt();
    const slow = '**/{fuzz,rearranged,read-back,edges}.test.ts';
    runTool('vitest', ['run', 'src/', 'tests/formats/', 'tests/docs/', '--exclude', slow, ...args]);
  },
  async screenshots() {
    ensureBuilt();
    process.env.STEELYARD_BROWSER = await ensureBrowser();
    takeScreenshots(args);
  },
  lint() {
    runTool('prettier', ['--check', '.']);
    runTool('eslint', ['.']);
    runTool('svelte-check', ['--fail-on-warnings', '--output', 'machine']);
    runTool('dependency-cruiser', ['src', 'electron', 'resources']);
  },
  example: () => runScript('deckbuilder/write.ts', '--experimental-strip-types'),
  format: () => runTool('prettier', ['--write', '--log-level', 'warn', '.']),
  bench() {
    ensureBuilt();
    runScript('../bench/index.js');
  },
  games() {
    ensureBuilt();
    runScript('../bench/games/index.js');
  },
};

await onSupportedNode(async () => {
  const run = tasks[task];
  if (!run) throw new Error(`Unknown task "${task}".`);
  // After `npm install`, all is there already.
  if (task !== 'prepare' || !hasTool('electron-vite')) ensureInstalled();
  await run();
});
