import { _electron } from 'playwright-core';
import { expect, test } from 'vitest';
import { findElectron } from '../../bin/electron-binary.js';
import { APP_ROOT } from '../../src/main/disk/locations';
import { workspace } from '../support/workspace';

test('the real desktop app opens an example and simulates it in utility processes', async ({
  skip,
  onTestFinished,
}) => {
  const electron = findElectron(APP_ROOT, { download: false });
  if (process.env.STEELYARD_NEEDS_ELECTRON) expect(electron).toHaveProperty('file');
  if ('reason' in electron) skip(`Real Electron was not run, because ${electron.reason}.`);
  workspace();
  const app = await _electron.launch({
    executablePath: electron.file,
    args: [APP_ROOT, '--lang=en-US', 'example:deckbuilder'],
  });
  onTestFinished(() => app.close());
  const page = await app.firstWindow();
  await expect
    .poll(async () => parseFloat(await page.locator('strong').first().innerText()))
    .toBeCloseTo(54, 0);
  expect(await page.evaluate(() => typeof require)).toBe('undefined');
  const names = await app.evaluate(({ app }) => app.getAppMetrics().map(({ name }) => name));
  expect(names).toContain('Steelyard worker');
});
