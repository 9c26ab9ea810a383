import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** This module runs from `out/main` in a build, and from its source folder in tests. */
export const APP_ROOT = path
  .dirname(fileURLToPath(import.meta.url))
  .replace(/.(out.main|src.main.disk)$/, '');

export const WORKER_ENTRY = path.join(APP_ROOT, 'out', 'main', 'worker.js');
export const SCREENS_FOLDER = path.join(APP_ROOT, 'out', 'renderer');
export const EXAMPLES_FOLDER = path.join(APP_ROOT, 'resources', 'examples');

/** The absolute path of the folder in which the desktop app and `serve` keep a user's preferences and trusted code. */
export function userDataFolder(): string {
  const { config, data } = envPaths('Steelyard', { suffix: '' });
  // Users already have this folder where Electron puts it, which is a different one of these on each system.
  const usual = { darwin: data, win32: path.dirname(config) }[process.platform as string] ?? config;
  return path.resolve(process.env.STEELYARD_HOME || usual);
}

export function documentsFolder(): string {
  const documents = path.join(homedir(), 'Documents');
  return existsSync(documents) ? documents : homedir();
}
