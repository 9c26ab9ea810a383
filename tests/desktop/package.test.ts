import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runProgram } from '../../bin/launcher.js';
import { dependencies } from '../../package.json';
import { APP_ROOT } from '../../src/main/locations';
import { workspace } from '../support/workspace';

function packedFiles() {
  const { stdout } = runProgram('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
    cwd: APP_ROOT,
    encoding: 'utf8',
  });
  return Object.values(JSON.parse(stdout))[0].files.map((file) => file.path);
}

test('the package holds only what runs, and that is enough for the installed command line, with no Node on the PATH', ({
  skip,
}) => {
  const files = packedFiles();
  expect(files.filter((file) => !/^(bin|out|resources)\/[^.]/.test(file)).sort()).toEqual([
    'LICENSE',
    'README.ko.md',
    'README.md',
    'package.json',
  ]);
  if (process.platform === 'win32') skip('Links need a privilege on Windows.');

  const { at } = workspace();
  const link = (target, ...names) => {
    fs.mkdirSync(path.dirname(at(...names)), { recursive: true });
    fs.symlinkSync(target, at(...names));
  };
  for (const file of files) fs.cpSync(path.join(APP_ROOT, file), at('resources', 'app', file));
  for (const name of Object.keys(dependencies))
    link(path.join(APP_ROOT, 'node_modules', name), 'resources', 'app', 'node_modules', name);
  fs.cpSync(path.join(APP_ROOT, 'packaging', 'bin'), at('resources', 'bin'), { recursive: true });
  // Electron, told to run as Node, is a Node.
  link(process.execPath, 'steelyard-desktop');
  link('../resources/bin/steelyard', 'commands', 'steelyard');

  const { stdout, stderr } = spawnSync(
    at('commands', 'steelyard'),
    ['run', 'example:deckbuilder', 'fight', '--json'],
    {
      encoding: 'utf8',
      env: { PATH: '/usr/bin:/bin', STEELYARD_HOME: at('.home') },
    },
  );
  expect(stdout, stderr).not.toBe('');
  expect(JSON.parse(stdout).metrics.win.mean).toBeCloseTo(0.54, 1);
});
