import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** This module runs from `out/main` in a build, and from its source folder in tests. */
export const APP_ROOT = path
  .dirname(fileURLToPath(import.meta.url))
  .replace(/.(out.main|src.main.disk)$/, '');

export const WORKER_ENTRY = path.join(APP_ROOT, 'out', 'main', 'worker.js');
export const SCREENS_FOLDER = path.join(APP_ROOT, 'out', 'renderer');
export const EXAMPLES_FOLDER = path.join(APP_ROOT, 'resources', 'examples');

/** Where the desktop app and `serve` both keep what belongs to the user rather than to a project. It is absolute. */
export function userDataFolder(): string {
  const { STEELYARD_HOME, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (STEELYARD_HOME) return path.resolve(STEELYARD_HOME);
  if (process.platform === 'win32' && APPDATA) return path.join(APPDATA, 'Steelyard');
  if (process.platform === 'darwin')
    return path.join(homedir(), 'Library', 'Application Support', 'Steelyard');
  return path.resolve(XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'Steelyard');
}

export function documentsFolder(): string {
  const documents = path.join(homedir(), 'Documents');
  return existsSync(documents) ? documents : homedir();
}
