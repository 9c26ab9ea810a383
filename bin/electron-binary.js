import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const DOWNLOAD_MILLISECONDS = 5 * 60_000;

/**
 * Finds Electron's program without importing the package, which would start a download and throw if that failed.
 * @param {string} root Steelyard's folder.
 * @param {{ download: boolean }} options
 * @returns {{ file: string } | { reason: string }}
 */
export function findElectron(root, { download }) {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    return { reason: 'there is no display' };
  }
  // The installed app runs its command line on its own program.
  if (process.versions.electron) return { file: process.execPath };
  let folder;
  try {
    folder = path.dirname(createRequire(path.join(root, 'package.json')).resolve('electron/package.json'));
  } catch {
    return { reason: 'Electron is not installed' };
  }
  const pointer = path.join(folder, 'path.txt');
  const installed = () => {
    const file = existsSync(pointer) && path.join(folder, 'dist', readFileSync(pointer, 'utf8'));
    return file && existsSync(file) ? file : null;
  };
  if (download && !installed()) {
    console.error('Downloading Electron, once…');
    spawnSync(process.execPath, [path.join(folder, 'install.js')], {
      stdio: 'ignore',
      timeout: DOWNLOAD_MILLISECONDS,
    });
  }
  const file = installed();
  return file
    ? { file }
    : { reason: download ? 'Electron could not be downloaded' : "Electron's binary is not installed" };
}
