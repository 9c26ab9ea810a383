import path from 'node:path';
import type { Hash } from '../../core/project/objects';
import type { Snapshot, Stored, TableHead } from '../../core/project/snapshot';
import type { Source } from '../../core/project/source';
import { withoutParent } from '../../core/tables/family';
import { keyNamesOf } from '../../core/tables/table';
import { stemOf, unpackFiles } from '../../formats/common/file-set';
import type { EarlierFile } from '../../formats/common/format';
import { codeFilesIn } from '../own-models/files';
import { fileNamer } from '../sources/export-paths';
import { seenContents, type PlannedFile, type SeenFileList } from '../sources/planned-file';
import { partOf, withEarlierRows } from '../sources/write-back';
import type { StoredObjects } from '../store/objects';
import { rowsText } from './rows-file';
import { asText, tiedTables } from './source-tables';
import { describeTags, describeWaivers } from './tags-and-waivers';
import {
  BUNDLE_FORMAT,
  inBundle,
  isBundle,
  MANIFEST,
  manifestText,
  readManifest,
  type Manifest,
  type ManifestTable,
} from './manifest';
import { editOf } from '../../core/project/edit-of';

const TABLES = 'tables';

export interface BundleRequest {
  folder: string;
  overwrite?: boolean;
  seen: SeenFileList;
}

export function planBundle(
  snapshot: Snapshot,
  objects: StoredObjects,
  request: BundleRequest,
): PlannedFile[] {
  const { folder, overwrite } = request;
  const { tables: earlierTables = [], files: earlierFiles = [] } = isBundle(folder)
    ? readManifest(folder)
    : {};
  const nameFile = fileNamer();
  const contents = new Map<string, Buffer | string>();
  const add = (name: string, bytes: Buffer | string) => {
    const file = `${TABLES}/${nameFile(name)}`;
    contents.set(file, bytes);
    return file;
  };
  const addSource = (fileName: string, bytes: Buffer, suffix = '') => {
    const [set, { name, ext }] = [unpackFiles(bytes), path.posix.parse(fileName)];
    if (!set) return { file: add(name + suffix + ext, bytes), members: undefined };
    const own = `${TABLES}/${nameFile(stemOf(fileName) + suffix)}`;
    for (const [member, content] of set) contents.set(`${own}/${member}`, content);
    return { file: `${own}/${name}${ext}`, members: [...set.keys()] };
  };
  // Sources are listed in the order of their tables, which is the order in which they are read back.
  const used = new Set(snapshot.all('tables').flatMap(({ source }) => source?.source ?? []));
  const sources = [...used].map((id) => {
    const source = snapshot.byId('sources', id)!;
    const text = asText(snapshot, objects, source);
    const bytes = text ?? objects.getBytes(source.bytes);
    return { ...source, ...addSource(source.fileName, bytes), carriesTables: !!text };
  });
  const sourceOf = new Map(
    sources.flatMap((source) => tiedTables(snapshot, objects, source).map(({ id }) => [id, source] as const)),
  );
  const [states, stateFiles] = [
    new Map<Hash, EarlierFile>(),
    new Map<EarlierFile, Manifest['files'][number]>(),
  ];
  const addState = (state: EarlierFile, { fileName }: Source) => {
    if (!stateFiles.has(state))
      stateFiles.set(state, { ...addSource(fileName, state.bytes, '.earlier'), reading: state.reading });
    return stateFiles.get(state)!.file;
  };

  const describe = (stored: TableHead): ManifestTable => {
    const source = sourceOf.get(stored.id);
    // A bundle knows a table's parent from its file alone.
    const head = source ? stored : withoutParent(stored);
    const entry = {
      name: head.name,
      file: source?.file,
      part: (source && partOf(head)) || undefined,
      key: keyNamesOf(head),
      lock: head.lock,
      constants: head.columns.find(({ id }) => id === head.constants)?.name,
    };
    const columns = head.columns.map(({ id, description, ...spec }) => ({
      ...spec,
      description: description || undefined,
    }));
    const cells = describeTags(snapshot.table(head.id), { listsInherited: !source?.carriesTables });
    if (source?.carriesTables) return { ...entry, columns, cells };
    const edit = editOf(snapshot, head);
    const { table, columnOrigins } = source ? withEarlierRows(edit, head, source, objects, states) : edit;
    const earlierFile = earlierTables.find(({ name }) => name === head.name)?.rows;
    const rowsFile = earlierFile?.endsWith('.rows.json')
      ? path.posix.basename(earlierFile)
      : `${head.name}.rows.json`;
    return {
      ...entry,
      rows: add(
        rowsFile,
        rowsText(edit, (state) => addState(state, source!)),
      ),
      columns: columns.map((column) => ({
        ...column,
        origin: columnOrigins[table.columns.findIndex(({ name }) => name === column.name)] ?? undefined,
      })),
      cells,
    };
  };
  const nameFolder = fileNamer();
  const models = snapshot
    .all('models')
    .map((model) => ({ ...model, folder: `models/${nameFolder(model.name)}` }));
  const withoutId = <T>({ id, ...item }: Stored<T>) => item as T;
  const tables = snapshot.all('tables').map(describe);
  const manifest: Manifest = {
    format: BUNDLE_FORMAT,
    files: [
      ...sources.map(({ file, members, choices, reading }) => ({ file, members, choices, reading })),
      ...stateFiles.values(),
    ],
    tables,
    scenarios: snapshot.all('scenarios').map(withoutId),
    segments: snapshot.all('segments').map(withoutId),
    targets: snapshot.all('targets').map(withoutId),
    rules: snapshot.all('rules').map(withoutId),
    studies: snapshot.all('studies').map(withoutId),
    proposals: snapshot.all('proposals').map(withoutId),
    models: models.map(({ name, folder: own, entry }) => ({ name, file: `${own}/${entry}` })),
    waivers: describeWaivers(snapshot),
  };
  contents.set(MANIFEST, manifestText(manifest));

  // Only table files that the earlier manifest lists may be deleted.
  const earlier = [
    ...earlierTables
      .flatMap(({ file, rows }) => [file ?? [], rows ?? []].flat())
      .concat(earlierFiles.flatMap(({ file, members }) => (members ? [] : file)))
      .filter((file) => path.posix.dirname(file) === TABLES),
    ...earlierFiles
      .flatMap(({ file, members = [] }) => members.map((name) => path.posix.join(file, '..', name)))
      .filter((file) => file.startsWith(`${TABLES}/`)),
  ];
  const kept = new Set([...contents.keys()].map((file) => file.normalize().toLowerCase()));
  const stale = [...new Set(earlier)]
    .filter((file) => !kept.has(file.normalize().toLowerCase()))
    .map((file) => inBundle(folder, file));
  const seenIn = seenContents(request.seen);
  return [
    ...[...contents].map(([file, bytes]) => ({ file: inBundle(folder, file), bytes })),
    ...models.flatMap((model) => codeFilesIn(path.join(folder, model.folder), model)),
    ...stale.map((file) => ({ file, bytes: null })),
  ].map((write) => ({ ...write, replaces: overwrite ? 'anything' : seenIn(write.file) }));
}
