import fs from 'node:fs';
import vm from 'node:vm';
import prettier from 'prettier';
import { transform } from 'sucrase';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

const GAME = 'game.steelyard';

function exportsOf(text) {
  const exports = {};
  vm.runInNewContext(transform(text, { transforms: ['typescript', 'imports'] }).code, { exports });
  return JSON.parse(JSON.stringify(exports));
}

test('an exported timeline that was reformatted and commented is edited on the timeline, and patched in place', async () => {
  const { json, project, read, write } = workspace();
  json('export-timeline', 'example:waves', '--out', 'Stages.ts');
  const style = { parser: 'typescript', singleQuote: true, useTabs: true, semi: false, printWidth: 70 };
  const text = (await prettier.format(String(read('Stages.ts')), style))
    .replace('triggers: [\n', 'triggers: [\n\t\t// 첫 웨이브, gentle: { density: 1 }\n')
    .replace('triggerSec: 85,', 'triggerSec: 85, // was 90')
    .replace('durationSec: 900,', 'durationSec: /* 15:00 */ 900,');
  const { api } = await project();
  await api.importFiles({ paths: [write('Stages.ts', text)] });
  const own = 'Stages = "STANDARD_TIMELINE"';
  const parts = ['--phases', 'Stages.phases', '--triggers', 'Stages.triggers'];
  json('add-timeline', GAME, 'standard', ...parts, '--where', own, '--where', `phases=${own}`);
  const { groups: triggers } = (await api.readTimeline({ scenario: 'standard' })).plan;
  const edit = async (changes) => {
    await api.editTimeline({ scenario: 'standard', ...changes });
    json('sync', GAME);
    return String(read('Stages.ts'));
  };
  const set = (at, field, value) => ({ part: 'triggers', row: triggers[at].row, field, value });

  const patched = await edit({ set: [set(1, 'triggerSec', 95), set(1, 'comms', "It's them!")] });
  expect(patched).toBe(
    text.replace('triggerSec: 85', 'triggerSec: 95').replace("comms: ''", "comms: 'It\\'s them!'"),
  );

  const expected = exportsOf(patched);
  const list = expected.STANDARD_TIMELINE.triggers;
  list.splice(2, 0, { ...list[0], triggerSec: 100 });
  const added = await edit({
    add: [{ part: 'triggers', from: triggers[0].row, values: { triggerSec: 100 } }],
  });
  expect(exportsOf(added)).toEqual(expected);
  expect(added.match(/첫 웨이브/g)).toHaveLength(1);
});

test('files with a record each are one table, and the game’s other code is left out', () => {
  const { at, cli, json, read, write } = workspace();
  const card = (key, cost) =>
    `-- A card\nGame.Card {\n  key = "${key}",\n  cost = ${cost},\n  play = function(self) return self.cost end,\n}\n`;
  write('game/cards/ace.lua', card('ace', 1));
  write('game/cards/king.lua', card('king', 13));
  write('game/main.lua', 'function love.update(dt)\n  if dt > 1 then return end\nend\n');
  json('new', GAME);
  expect(cli('import', GAME, 'game').stdout).toMatch(/Program code +game.main\.lua/);
  json('add-row', GAME, 'Game.Card', 'key=queen', 'cost=12');
  json('set', GAME, 'Game.Card[ace].cost=11');
  json('sync', GAME);
  expect(fs.readdirSync(at('game/cards')).map((name) => String(read('game/cards', name)))).toEqual([
    card('ace', 11),
    card('king', 13),
    card('queen', 12),
  ]);
});

test('two scripts are compared by cell, and a deleted one is exported but not recreated', () => {
  const { at, cli, json, read, write } = workspace();
  const foes = (hp) => `export default [{ id: 'orc', hp: ${hp} }, { id: 'bat', hp: 1 }];\n`;
  write('foes.js', foes(5));
  write('later.js', foes(6));
  expect(cli('diff', 'foes.js', 'later.js').stdout).toMatch(/orc.*5.*6/);
  json('new', GAME);
  json('import', GAME, 'foes.js');
  fs.rmSync(at('foes.js'));
  expect(cli('sync', GAME, '--recreate').stderr).toContain('This file is code');
  expect(fs.existsSync(at('foes.js'))).toBe(false);
  json('export', GAME, '--out', 'out');
  expect(String(read('out/foes.js'))).toBe(foes(5));
});

test('a table stays itself when a constant is added beside it, and a bundle holds its edits as code', () => {
  const { json, read, write } = workspace();
  const foes = (hp, speed) =>
    `return {\n  orc = { hp = ${hp}, speed = ${speed} },\n  bat = { hp = 1, speed = 9 },\n}\n`;
  write('foes.lua', foes(5, 2));
  json('new', GAME);
  json('import', GAME, 'foes.lua');
  json('set', GAME, 'foes[orc].hp=6');
  json('bundle', GAME, '--out', 'bundle');
  expect(String(read('bundle/tables/foes.lua'))).toBe(foes(6, 2));
  write('foes.lua', `local SLOW = 3\n${foes(5, 'SLOW')}`);
  json('sync', GAME);
  expect(String(read('foes.lua'))).toBe(`local SLOW = 3\n${foes(6, 'SLOW')}`);
});
