import path from 'node:path';
import axe from 'axe-core';
import { expect } from 'vitest';

export const screenshotFolder = process.env.STEELYARD_SCREENSHOTS;
const RAW_TEXT = /\{\{|\bundefined\b|\bNaN\b|\[object /;

async function faultsOf(page) {
  await page.locator('[aria-busy="true"]').first().waitFor({ state: 'detached', timeout: 60_000 });
  return page.evaluate(async () =>
    (await window.axe.run({ resultTypes: ['violations'] })).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
  );
}

/** Finds nothing serious by axe-core, and no raw text. */
export async function checkScreen(page, name) {
  await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
  // A run may start while axe is looking, and the figures that it will replace are faded until it ends.
  await expect.poll(() => faultsOf(page), { message: name, timeout: 70_000 }).toEqual([]);
  if (screenshotFolder) await page.screenshot({ path: path.join(screenshotFolder, `${name}.png`) });
  expect(await page.locator('body').innerText()).not.toMatch(RAW_TEXT);
}
