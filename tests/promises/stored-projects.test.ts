import fs from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../src/main/store/connect';
import { cellsOf } from '../support/workspace';
import { released, withProjectOfFormat } from './released';

const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1);
const MONSTERS =
  'n_ID,s_Name,n_HP,n_Attack,f_Cooldown\r\n번호,이름,체력,공격력,쿨타임\r\n1,슬라임,12,2,1.50\r\n2,"오우거, 대장",40,5,2.0\r\n3,용,TBD(B1),9,3\r\n';

async function openFormat(format) {
  const space = withProjectOfFormat(format);
  const { api, session } = space.session();
  await api.openProject({ target: space.at('game.steelyard') });
  return {
    space,
    api,
    session,
    ask: (command, ...args) => JSON.parse(space.cli(command, 'game.steelyard', ...args, '--json').stdout),
  };
}

test.each(FORMATS)('a project of format %i opens whole', async (format) => {
  expect(fs.readFileSync(released(`format-${format}.steelyard`)).readInt32BE(60)).toBe(format);
  const { space, api, ask } = await openFormat(format);

  await api.exportTables({ folder: space.at('out') });
  expect(space.read('out/Monsters.csv')).toEqual(iconv.encode(MONSTERS, 'cp949'));
  expect(String(space.read('out/Heroes.json'))).toBe(
    '[\n  {"id": "knight", "hp": 30, "attack": 5, "cooldown": 1}\n]\n',
  );
  expect(ask('note')).toMatchObject([
    { address: 'Monsters[2].n_HP', note: '<from> the playtest', mark: 'estimated' },
  ]);
  expect(ask('lint', '--waived')).toMatchObject([{ rule: 'Gentle', key: '3', reason: 'A boss' }]);
  await expect(api.assign({ assignments: ['Monsters[1].s_Name=x'] })).rejects.toThrow(/lock/i);

  // Eight blows of 5 take the ogre's 40 HP, and it lands three of 5 meanwhile.
  expect(ask('run', 'duel')).toMatchObject({
    trials: 200,
    metrics: { clearSeconds: { mean: 8 }, hpLeft: { mean: 15 } },
  });

  await api.assign({ assignments: ['Monsters[2].n_Attack=7'] });
  expect((await cellsOf(api, 'Monsters'))[1].at(-1)).toBe('3.5');
});

test('format 2 keeps its versions, variants, studies and code', async () => {
  const { ask } = await openFormat(2);
  expect(ask('log').find(({ name }) => name)).toMatchObject({
    name: 'first',
    message: '첫 버전',
    author: 'Design',
  });
  expect(ask('diff').tables).toMatchObject([
    { name: 'Faces', changed: [{ key: 'f1', column: 'title', after: 'one' }] },
  ]);
  expect(ask('show', 'Monsters', '--version', 'hard').rows[1][2]).toBe('80');
  expect(ask('targets')).toMatchObject([{ name: 'Brisk', min: 5, max: 7 }]);
  expect(ask('proposal', 'Lighter').lines).toMatchObject([
    { address: 'Monsters[2].n_HP', before: '40', after: '35' },
  ]);
  expect(ask('tune', 'brisk')).toMatchObject({ met: true, changes: [{ after: '35' }] });
  expect(ask('model', 'dice')).toMatchObject({
    trusted: false,
    files: { 'dice.ts': fs.readFileSync(released('dice.ts'), 'utf8') },
  });
});
