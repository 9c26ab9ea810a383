// Each of these is at once the name of a table, a column, a row, a scenario, a target, a rule and a version.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { loadWorkbook } from '../support/workbooks';
import { cellsOf, workspace } from '../support/workspace';

const open = useBrowser();
const TEXTS = ['__proto__', `=1+<img src=x onerror="top.ran=1">'); DROP TABLE objects; --{{name}}`];

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

async function projectNamed(text) {
  const space = workspace();
  const { api } = await space.project();
  const [name, hp] = [quoted(text), `${quoted(text)}[${quoted(text)}].${quoted(text)}`];
  const file = space.write('Units.csv', `id,${name},attack,title\n${name},30,5,${name}\nogre,20,5,\n`);
  await api.importFiles({ paths: [file], choices: { name: text } });
  const bound = {
    table: text,
    fields: { hp: text, attackMin: 'attack', attackMax: 'attack', name: 'title' },
  };
  await api.saveScenario({
    scenario: {
      name: text,
      model: 'battle',
      binding: { hero: bound, monster: bound },
      params: { hero: text, monsters: 'ogre' },
      trials: 50,
    },
  });
  await api.saveSegment({ segment: { name: text, model: 'battle', params: { guard: 0 } } });
  await api.saveTarget({ target: { name: text, scenario: text, metric: 'hpLeft', min: 10 } });
  const ask = (command, ...args) =>
    JSON.parse(space.cli(command, 'game.steelyard', ...args, '--json').stdout);
  ask('add-rule', text, 'range', 'attack', '--max', '4', '--name', text, '--severity', 'warning');
  ask('note', hp, text);
  ask('save', '-m', text, '--name', text, '--author', text);
  ask('set', `${hp}=20`);
  ask('propose', text, '-m', text);
  return { space, api, ask, hp };
}

describe.each(TEXTS)('%s', (text) => {
  test('stays text in commands, bundles, exports and reports', async () => {
    const { space, api, ask, hp } = await projectNamed(text);
    const rows = [
      [text, '20', '5', text],
      ['ogre', '20', '5', ''],
    ];
    // The ogre lands three blows of 5 before it falls.
    const ran = ask('run', text, '--every-segment');
    expect(ran).toMatchObject({
      metrics: { hpLeft: { mean: 5 } },
      targets: [{ name: text, verdict: 'missed' }],
    });
    expect(Object.keys(ran.segments)).toEqual([text]);
    expect(ask('compare', text, text).metrics.hpLeft.delta).toBe(-10);
    expect(ask('tune', '--vary', `${hp}=10:40`).changes).toMatchObject([{ after: '25' }]);
    expect(ask('diff', text).tables).toMatchObject([{ name: text, changed: [{ key: text, column: text }] }]);
    expect(ask('lint')[0]).toMatchObject({ rule: text, table: text, key: text });

    ask('bundle', '--out', 'bundle');
    expect(space.json('show', 'bundle', text)).toMatchObject({
      columns: ['id', text, 'attack', 'title'],
      rows,
    });
    expect(space.json('note', 'bundle')).toMatchObject([{ note: text }]);

    const exported = async (format) =>
      (await api.exportTables({ folder: space.at(format), format })).files[0].file;
    const [sheet] = (await loadWorkbook(fs.readFileSync(await exported('xlsx')))).worksheets;
    expect(['B1', 'A2'].map((cell) => sheet.getCell(cell).value)).toEqual([text, text]);
    await api.importFiles({ paths: [await exported('json')], choices: { name: 'Back' } });
    expect((await cellsOf(api, 'Back'))[0]).toEqual(rows[0]);
  });

  test('stays text on every screen', async () => {
    const { space, ask } = await projectNamed(text);
    ask('report', '--proposal', text, '--out', 'proposal.html');
    const app = await open((await space.serve('game.steelyard')).url);
    const isClean = async (page) =>
      expect(
        await page.evaluate(() => [window.ran, document.querySelectorAll('img[src="x"]').length]),
      ).toEqual([undefined, 0]);
    const shows = async (part) => {
      await part.getByText(text).filter({ visible: true }).first().waitFor();
      await isClean(app.page);
    };

    await app.goTo(text, 'Scenarios');
    expect(await app.figure('HP + shield left')).toBe(5);
    await shows(app.page.getByRole('list', { name: 'Targets' }));
    await app.page.getByLabel('Show every segment').check();
    await shows(app.page.getByRole('region', { name: 'Every segment' }));
    await app.button('Edit scenario…').click();
    await expect.poll(() => app.dialog().getByLabel('Hero: HP').first().inputValue()).toBe(`:${text}`);
    await app.press('Escape');
    await app.goTo(text, 'Tables');
    await shows(app.page.getByRole('grid'));
    await shows(app.page.getByRole('complementary', { name: 'Impact' }));
    await app.button(/^Problems/).click();
    await shows(app.page.getByRole('region', { name: 'Problems' }));
    await app.goTo(text, 'Studies');
    await shows(app.page.getByRole('region', { name: 'Impact on each kind of player' }));
    await app.goTo('Versions');
    await shows(app.page.getByRole('region', { name: 'Versions' }));
    await app.goTo('Overview');
    await shows(app.page.getByRole('main').getByRole('listitem'));

    const report = await app.page.context().newPage();
    await report.setContent(String(space.read('proposal.html')));
    expect(await report.locator('h1').innerText()).toBe(text);
    await isClean(report);
  });
});
