// Pages are watched in every browser test, and the desktop window in desktop/shell.test.ts.
import { spawnSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { useBrowser } from '../support/browser';
import { workspace } from '../support/workspace';

const open = useBrowser();

test('no command, server or worker opens a connection', async () => {
  const space = workspace();
  vi.stubEnv('NETWORK_LOG', space.write('network.log', ''));
  vi.stubEnv('NODE_OPTIONS', `--import ${new URL('watch-network.js', import.meta.url)}`);
  const logged = () => new Set(String(space.read('network.log')).trim().split('\n'));

  space.json('new', 'game.steelyard', '--from', 'example:fishing');
  space.json('export', 'game.steelyard', '--out', 'tables', '--format', 'xlsx');
  space.json('import', 'game.steelyard', 'tables');
  space.json('report', 'game.steelyard', '--out', 'report.html', '--trust', '--trials', '100');
  const { url } = await space.serve('game.steelyard');
  const app = await open(url);
  await app.goTo('day');
  expect(await app.figure('Gold in a day')).toBeGreaterThan(0);
  expect(logged()).toEqual(new Set(['started steelyard.js', 'started worker.js']));
  expect(String(space.read('report.html'))).not.toMatch(/(?:src|href)="(?!#|data:)|url\((?!#)|@import/);

  // The watch does notice one, to this test's own server.
  spawnSync(process.execPath, ['-e', 'fetch(process.argv[1])', url]);
  expect(logged()).toContain('opened net.client.socket');
});
