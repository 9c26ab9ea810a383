import fs from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

const guide = fs.readFileSync(new URL('../../docs/guides/write-a-model.md', import.meta.url), 'utf8');
const blocks = (language) =>
  [...guide.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\\n\`\`\``, 'gs'))].map(([, text]) => text);

test('the guide to writing a model works as it is written', () => {
  const { cli, json, read } = workspace();
  const printed = blocks('sh')
    .flatMap((block) => block.split('\n'))
    .map((line) => {
      const { status, stdout, stderr } = cli(...line.split(' ').slice(1), '--json');
      expect([line, status, stderr]).toEqual([line, 0, '']);
      return JSON.parse(stdout);
    });
  const code = String(read('code/fishing.ts'));
  expect(code.split('\n').length).toBeLessThan(100);
  for (const excerpt of blocks('ts')) expect(code).toContain(excerpt);

  const [, , day, , fit, study] = printed;
  const landed = (strength) => (0.8 * 10) / (10 + strength);
  const gold =
    30 *
    (0.5 * 4 * landed(2) +
      0.3 * 9 * landed(5) +
      0.15 * 20 * landed(12) +
      0.045 * 55 * landed(25) +
      0.005 * 300 * landed(60));
  expect(Math.abs(day.metrics.gold.mean - gold)).toBeLessThan(1);
  expect(Math.abs(fit.changes[0].after - 0.65)).toBeLessThan(0.05);
  const weight = Number(study.changes[0].after);
  const trophy = 1 - (1 - (weight / (995 + weight)) * landed(60)) ** 30;
  expect([trophy > 0.12, trophy < 0.16]).toEqual([true, true]);
  expect(json('models', 'lake.steelyard').at(-1)).toMatchObject({ name: 'fishing', own: true, problems: [] });
});
