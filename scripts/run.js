// Every npm script: get a new enough Node, install and build what is missing, then do the task.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onSupportedNode } from '../bin/launcher.js';
import { ensureBrowser } from './browser.js';
import { restoreGlobalFolder } from './git-install.js';
import { build, ensureBuilt, ensureInstalled, hasTool, root, runTool } from './prepare.js';
import { takeScreenshots } from './screenshots.js';

const [task = '', ...args] = process.argv.slice(2);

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
  /** These tests start no process, so they need neither a build nor a browser. */
  'test:quick': () => runTool('vitest', ['run', 'src/', 'tests/formats/', 'tests/docs/', ...args]),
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
  example() {
    const script = fileURLToPath(new URL('deckbuilder/write.ts', import.meta.url));
    execFileSync(process.execPath, ['--experimental-strip-types', script], { stdio: 'inherit' });
  },
  format: () => runTool('prettier', ['--write', '--log-level', 'warn', '.']),
  async bench() {
    ensureBuilt();
    const { runBenchmarks } = await import('../bench/index.js');
    await runBenchmarks(args);
  },
};

await onSupportedNode(async () => {
  const run = tasks[task];
  if (!run) throw new Error(`Unknown task "${task}".`);
  // After `npm install`, all is there already.
  if (task !== 'prepare' || !hasTool('electron-vite')) ensureInstalled();
  await run();
});
