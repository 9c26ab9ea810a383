// Finds or installs the browser that the screens are tested in.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { runProgram } from '../bin/launcher.js';
import { exitOnFailure, runTool } from './prepare.js';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PROGRAMS = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];

/**
 * @param {(string | undefined)[]} folders
 * @param {string[]} names
 */
const within = (folders, names) =>
  names.flatMap((name) => folders.flatMap((folder) => (folder ? [path.join(folder, name)] : [])));

async function findBrowser() {
  const { chromium } = await import('playwright-core');
  const { env } = process;
  return [
    env.STEELYARD_BROWSER ?? '',
    ...within((env.PATH ?? '').split(path.delimiter), COMMANDS),
    ...MAC_APPS.map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_PROGRAMS),
    chromium.executablePath(),
  ].find((file) => existsSync(file));
}

function installBrowser() {
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    console.error("No Chromium, Chrome or Edge found: installing Debian's chromium.");
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    exitOnFailure(runProgram('apt-get', ['update', '-qq'], { stdio: 'inherit', env }));
    const args = ['install', '-y', '-qq', '--no-install-recommends', 'chromium', 'fonts-noto-cjk'];
    runProgram('apt-get', args, { stdio: 'inherit', env });
    if (existsSync('/usr/bin/chromium')) return;
  }
  console.error("No Chromium, Chrome or Edge found: installing Playwright's Chromium.");
  runTool('playwright-core', ['install', 'chromium']);
}

export async function ensureBrowser() {
  if (!(await findBrowser())) installBrowser();
  const browser = await findBrowser();
  if (!browser) throw new Error('No browser could be installed. Set STEELYARD_BROWSER to the path of one.');
  console.error(`Browser tests use ${browser}.`);
  return browser;
}
