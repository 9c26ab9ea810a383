import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

const wave = (delay, units) => ({
  delay,
  units: Object.fromEntries(Object.entries(units).map(([name, count]) => [name, { count, gap: 1 }])),
});
const WAVES = [wave(10, { orc: 1 }), wave(10, { orc: 2, bat: 3, elf: 4 }), wave(10, { orc: 5, rat: 6 })];

function diffOf(waves) {
  const space = workspace();
  space.write('old/Waves.json', JSON.stringify(WAVES));
  space.write('new/Waves.json', JSON.stringify(waves));
  const files = ['old/Waves.json', 'new/Waves.json', '--nested', 'tables'];
  const lines = () =>
    space
      .cli('diff', ...files)
      .stdout.split('\n')
      .map((line) => line.trim().replace(/ {2,}/g, ' | '));
  return { space, lines, json: () => space.json('diff', ...files).tables };
}

test('a nested cell is named from its topmost table down', () => {
  const { lines, json } = diffOf([wave(12, { orc: 1 }), WAVES[1], wave(10, { orc: 10, rat: 6 })]);
  expect(lines()).toEqual(
    expect.arrayContaining([
      'Waves › 1 › delay | 10 | 12 | +2 (+20%)',
      'Waves › 3 › orc › count | 5 | 10 | +5 (+100%)',
    ]),
  );
  expect(json()[1]).toMatchObject({
    name: 'Waves.units',
    root: 'Waves',
    changed: [{ key: '3,orc', column: 'count', before: '5', after: '10', place: 'Waves › 3 › orc › count' }],
  });
});

test('an inserted wave is one change, which brings its units', async () => {
  const waves = WAVES.toSpliced(1, 0, wave(10, { orc: 2, ant: 7 }));
  const { space, lines } = diffOf(waves);
  const shown = lines();
  expect(shown.slice(0, 3)).toEqual(['== Waves', '1 row added', 'units: 2 rows added with their parent']);
  expect(shown.filter((line) => line.includes('›'))).toEqual([
    'Waves › 2 › orc | 2 | 1',
    'Waves › 2 › ant | 7 | 1',
  ]);

  const { api } = await space.project();
  await api.importFiles({ paths: [space.at('old/Waves.json')] });
  const { snapshot: since } = await api.describeProject();
  space.write('old/Waves.json', JSON.stringify(waves));
  await api.importFiles({ paths: [space.at('old/Waves.json')] });
  expect((await api.countChanges({ since })).count).toBe(1);
});

test('units that go along with their wave have not moved, and those that change places in it have', () => {
  expect(diffOf([WAVES[1], WAVES[2], WAVES[0]]).json()).toMatchObject([{ name: 'Waves', moved: ['#3'] }]);
  expect(diffOf(WAVES.with(1, wave(10, { bat: 3, elf: 4, orc: 2 }))).lines()).toContain(
    'Waves › 2 › orc | 1 | 3',
  );
});

test('a unit that goes to another wave is removed from one and added to the other', () => {
  const waves = [WAVES[0], wave(10, { orc: 2, bat: 3 }), wave(10, { elf: 4, orc: 5, rat: 6 })];
  expect(diffOf(waves).json()).toMatchObject([{ removed: ['2,elf'], added: ['3,elf'], moved: [] }]);
});
