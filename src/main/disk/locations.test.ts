import { homedir } from 'node:os';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { userDataFolder } from './locations';

const { platform } = process;
afterEach(() => Object.defineProperty(process, 'platform', { value: platform }));

test.each([
  ['win32', path.resolve('/roaming/Steelyard')],
  ['darwin', path.join(homedir(), 'Library/Application Support/Steelyard')],
  ['linux', path.join(homedir(), '.config/Steelyard')],
])("a user's folder stays where it has always been on %s", (system, folder) => {
  vi.stubEnv('STEELYARD_HOME', '')
    .stubEnv('XDG_CONFIG_HOME', '')
    .stubEnv('APPDATA', path.resolve('/roaming'));
  Object.defineProperty(process, 'platform', { value: system });
  expect(userDataFolder()).toBe(folder);
});
