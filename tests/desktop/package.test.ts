import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Arch, build, Platform } from 'electron-builder';
import { expect, test } from 'vitest';
import { runProgram } from '../../bin/launcher.js';
import { APP_ROOT } from '../../src/main/disk/locations';
import { workspace } from '../support/workspace';

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => path.relative(folder, path.join(parentPath, name)).replaceAll('\\', '/'));

/** All that the app may read at run time, besides its dependencies. */
const neededFiles = () =>
  ['bin', 'out', 'resources']
    .flatMap((folder) => filesUnder(path.join(APP_ROOT, folder)).map((file) => `${folder}/${file}`))
    .filter((file) => file !== 'out/.stamp' && !file.endsWith('/.DS_Store'))
    .concat('LICENSE', 'package.json')
    .sort();

test('the npm package holds what runs, and the README', () => {
  const { stdout } = runProgram('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
    cwd: APP_ROOT,
    encoding: 'utf8',
  });
  const packed = Object.values(JSON.parse(stdout))[0].files.map((file) => file.path);
  expect(packed.sort()).toEqual([...neededFiles(), 'README.ko.md', 'README.md'].sort());
});

test('the installers hold every file that the app reads, and their command line needs no Node on the PATH', async ({
  skip,
}) => {
  if (process.platform === 'win32') skip('Links need a privilege on Windows.');
  const { at, write, read } = workspace();
  // Electron, told to run as Node, is a Node. This one has no fuses to set.
  fs.chmodSync(write('electron/electron', `#!/bin/sh\nexec '${process.execPath}' "$@"\n`), 0o755);
  await build({
    projectDir: APP_ROOT,
    targets: Platform.LINUX.createTarget('dir', Arch.x64),
    publish: 'never',
    config: { electronDist: at('electron'), electronFuses: null, directories: { output: at('dist') } },
  });
  const resources = at('dist', 'linux-unpacked', 'resources');
  const installed = filesUnder(path.join(resources, 'app'));
  expect(installed.filter((file) => !/^node_modules\/|\/\.DS_Store$/.test(file)).sort()).toEqual(
    neededFiles(),
  );
  expect(installed).toContain('node_modules/open/xdg-open');

  fs.mkdirSync(at('commands'));
  fs.symlinkSync('../dist/linux-unpacked/resources/bin/steelyard', at('commands', 'steelyard'));
  function steelyard(...args) {
    const { status, stdout, stderr } = spawnSync(at('commands', 'steelyard'), [...args, '--json'], {
      cwd: at(),
      encoding: 'utf8',
      env: { PATH: '/usr/bin:/bin', STEELYARD_HOME: at('.home') },
    });
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  expect(steelyard('run', 'example:deckbuilder', 'fight').metrics.win.mean).toBeCloseTo(0.54, 1);
  steelyard('new', 'game.steelyard');
  steelyard('new-model', 'game.steelyard', 'chests.ts');
  expect(String(read('steelyard-model.d.ts'))).toContain("declare module 'steelyard/model'");
});
