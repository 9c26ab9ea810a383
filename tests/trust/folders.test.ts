import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { saveSetting } from '../../src/core/edits/scenario-edits';
import { putItem } from '../../src/core/project/operations';
import { commitUnchecked } from '../support/commit';
import { workspace } from '../support/workspace';

const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)));

const strays = (space, chosen) =>
  filesIn(space.at('a')).filter((file) => !file.startsWith(path.join(...chosen, path.sep)));

test.each(['../../escaped', '..\\..\\escaped', '..', 'C:escaped', 'nul'])(
  'a table named %s is exported and bundled inside the chosen folder',
  async (name) => {
    const space = workspace();
    const { api } = await space.project();
    await api.importFiles({ paths: [space.write('in/a.csv', 'id\n1\n')], choices: { name } });
    const folder = space.at('a', 'b', 'out');
    await api.exportTables({ folder, format: 'json' });
    expect(fs.readdirSync(folder)).toEqual([expect.stringMatching(/^(?!nul\.)[^\\/:]+\.json$/)]);
    await api.writeBundle({ folder: path.join(folder, 'bundle') });
    expect(strays(space, ['b', 'out'])).toEqual([]);
  },
);

test('a bundle’s own file names lead no write outside the chosen folder', async () => {
  const space = workspace();
  space.json('bundle', 'example:fishing', '--out', 'bundle');
  const manifest = JSON.parse(String(space.read('bundle/steelyard.json')));
  // An older bundle in the folder names the files that are cleared away.
  space.write('a/b/keep.csv', 'id\n1\n');
  space.write(
    'a/b/out/steelyard.json',
    JSON.stringify({ ...manifest, tables: [{ name: 'T', file: '../keep.csv' }] }),
  );
  space.cli('bundle', 'bundle', '--out', 'a/b/out');
  expect(strays(space, ['b', 'out'])).toEqual([path.join('b', 'keep.csv')]);

  manifest.tables[0].file = '../a/b/keep.csv';
  space.write('bundle/steelyard.json', JSON.stringify(manifest));
  expect(space.cli('export', 'bundle', '--out', 'a/b/out')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('outside'),
  });
});

test('a model’s files are written only inside the chosen folder', async () => {
  const space = workspace();
  const { api, session } = await space.project({ from: 'example:fishing' });
  const { id, ...model } = session.project.working.all('models')[0];
  const files = { ...model.files, '../../escaped.ts': '' };
  commitUnchecked(session.project, saveSetting(session.project.working, 'models', { ...model, files }, id));
  fs.mkdirSync(space.at('a'));
  await expect(api.checkOutModel({ name: model.name, folder: space.at('a', 'b', 'out') })).rejects.toThrow(
    'outside',
  );
  expect(filesIn(space.at('a'))).toEqual([]);
});

test('a source’s path creates no file that is not a table', async () => {
  const space = workspace();
  const { api, session } = await space.project({ jobs: 1 });
  await api.importFiles({ paths: [space.write('a.csv', 'id\n1\n')] });
  const { working } = session.project;
  commitUnchecked(session.project, [
    putItem(working, 'sources', 1, { ...working.byId('sources', 1), path: 'a/.profile' }),
  ]);
  await expect(api.writeFiles({ sources: [1], recreate: true })).rejects.toThrow('sourceMissing');
  await api.exportTables({ folder: space.at('a') });
  expect(filesIn(space.at('a'))).toEqual(['a.csv']);
});
