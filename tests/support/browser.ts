import fs from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { resolveLanguage, translator } from '../../src/core/i18n/translator';

/** One browser for a test file. The function returned opens a page that fails its test on any error or foreign request. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.STEELYARD_BROWSER });
  });
  afterAll(() => browser?.close());

  return async (url, options = {}) => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      locale: 'en-US',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (line) => line.text().startsWith('A screen failed.') && faults.push(line.text()));
    page.on(
      'request',
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    page.setDefaultTimeout(20_000);
    await page.goto(url);
    return { ...screens(page, translator(resolveLanguage(undefined, options.locale ?? 'en'))), faults };
  };
}

function screens(page, { t, text }) {
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  const dialog = () => page.getByRole('dialog').last();
  const cell = (rowKey, column) =>
    page
      .getByRole('row')
      .filter({ has: page.getByRole('gridcell', { name: rowKey, exact: true }) })
      .getByRole('gridcell')
      .nth(column);
  const headline = (name) => page.getByRole('group', { name, exact: true });
  return {
    page,
    t,
    say: (en, ko) => text({ en, ko }),
    button,
    dialog,
    cell,
    headline,
    region: (name) => page.getByRole('region', { name, exact: typeof name === 'string' }),
    goTo: (name, list) =>
      (list ? page.getByRole('list', { name: list, exact: true }) : page.getByRole('navigation').first())
        .getByRole('button', { name, exact: true })
        .click(),

    /** Answers the dialog that stands in for a native one. */
    async choosePath(path) {
      const field = dialog().getByLabel(t('files.path'));
      await expect.poll(() => field.inputValue()).not.toBe('');
      await field.fill(path);
      await field.press('Enter');
    },

    async typeInCell(rowKey, column, text) {
      await cell(rowKey, column).click();
      await page.keyboard.type(text);
      await page.keyboard.press('Enter');
    },

    async choose(menu, item) {
      await button(menu).click();
      await page.getByRole('menuitem', { name: item }).click();
    },

    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key.replace('Ctrl', 'ControlOrMeta'));
    },

    /** With a real pointer, from the middle of one thing to the middle of another, or by `{right, down}` pixels. Either may be a point. */
    async drag(from, to) {
      const middle = async (target) => {
        const { x, y, width, height } = await target.boundingBox();
        return { x: x + width / 2, y: y + height / 2 };
      };
      const start = from.boundingBox ? await middle(from) : from;
      const {
        right = 0,
        down = 0,
        x = start.x + right,
        y = start.y + down,
      } = to.boundingBox ? await middle(to) : to;
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      await page.mouse.move(x, y, { steps: 6 });
      await page.mouse.up();
    },

    /** Down the middle of a table's chart, until the pointer says that it is on a point that can be dragged. */
    async middlePoint() {
      const canvas = page.getByRole('img', { name: t('table.chart') }).locator('canvas');
      const { x, y, width, height } = await canvas.boundingBox();
      for (let down = 0; down < height; down += 8)
        for (const right of [12, 20, 28, 36]) {
          const point = { x: x + width / 2 + right, y: y + down };
          await page.mouse.move(point.x, point.y);
          await page.evaluate(() => new Promise(requestAnimationFrame));
          if ((await canvas.evaluate(({ style }) => style.cursor)) === 'ns-resize') return point;
        }
      throw new Error('The chart has no point in its middle.');
    },

    /** The text of the file that a gesture saves. */
    async download(gesture) {
      const [saved] = await Promise.all([page.waitForEvent('download'), gesture()]);
      return fs.readFileSync(await saved.path(), 'utf8');
    },

    /** Drops `{name: text or bytes}` on the window. */
    async drop(files) {
      const contents = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
      await page.getByRole('main').waitFor();
      await page.evaluate((dropped) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of dropped) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        window.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
      }, contents);
    },

    /** A headline's figure, once the result on show is current. */
    async figure(name) {
      await page.locator('[aria-busy="false"]').waitFor();
      return parseFloat(await headline(name).locator('strong').innerText());
    },

    picture: (name) =>
      page
        .getByRole('img', { name, exact: true })
        .locator('canvas')
        .evaluate((canvas) => canvas.toDataURL()),
  };
}
