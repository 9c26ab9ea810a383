// A designer's week: twelve tasks, done through the screens. Each takes one look in `npm test`, and all four in `npm run screenshots`.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser';
import { checkScreen, screenshotFolder } from '../support/check-screen';
import { workspace } from '../support/workspace';

const LOOKS = [
  { language: 'ko', theme: 'dark' },
  { language: 'en', theme: 'light' },
  { language: 'ko', theme: 'light' },
  { language: 'en', theme: 'dark' },
];

const open = useBrowser();

/** Only these scenarios are kept, with so many trials each, so that every edit's impact is quick. */
async function keepOnly({ api, session }, trials) {
  for (const { id, ...scenario } of session.project.working.all('scenarios').toReversed()) {
    if (scenario.name in trials)
      await api.saveScenario({ id, scenario: { ...scenario, trials: trials[scenario.name] } });
    else await api.deleteSetting({ kind: 'scenarios', id });
  }
  // A formula's target outlives its scenarios.
  for (const { id, formula } of session.project.working.all('targets'))
    if (formula && !Object.keys(trials).some((name) => formula.includes(`${name}.`)))
      await api.deleteSetting({ kind: 'targets', id });
}

/** `work` gets the app, on a copy of the example `from` or else on its start screen. */
export function task(number, title, { from, trials }, work) {
  test.each(screenshotFolder ? LOOKS : [LOOKS[number % 2]])(
    `${number}. ${title} ($language, $theme)`,
    async ({ language, theme }) => {
      if (screenshotFolder) fs.mkdirSync(screenshotFolder, { recursive: true });
      const space = workspace();
      const name = `${from}.steelyard`;
      const project = from && (await space.project({ from: `example:${from}`, name }));
      if (trials) await keepOnly(project, trials);
      const { url } = await space.serve(...(from ? [name] : []));
      const app = await open(url, {
        locale: language,
        colorScheme: theme,
        viewport: { width: 1366, height: 800 },
      });
      await work({
        ...app,
        space,
        api: project?.api,
        reads: (part) => expect.poll(() => part.innerText(), { timeout: 40_000 }),

        async look(screen, part) {
          await part?.evaluate((element) => element.scrollIntoView({ block: 'start' }));
          await checkScreen(app.page, `${number}-${screen}-${language}-${theme}`);
        },

        /** A chart's figures, which are folded away under it. */
        async figuresOf(chart) {
          await app.region(chart).getByText(app.t('chart.figures'), { exact: true }).click();
          return app.region(chart).getByRole('table');
        },

        async saveVersion(message) {
          await app.button(app.t('versions.save')).click();
          await app.dialog().getByLabel(app.t('versions.message')).fill(message);
          await app.dialog().getByLabel(app.t('versions.author')).fill('Design');
          await app.press('Enter');
          await app.page.getByRole('banner').getByText(message).waitFor();
        },

        async addValues(...addresses) {
          await app.button(app.t('study.addKnobs')).click();
          for (const address of addresses) await app.dialog().getByTitle(address, { exact: true }).click();
          await app.button(app.t('study.add')).click();
        },

        openProblems: () => app.button(new RegExp(`^${app.t('dock.problems')}`)).click(),
      });
    },
    180_000,
  );
}
