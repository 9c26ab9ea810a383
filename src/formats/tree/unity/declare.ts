// Gathers what the project says about a source's files. It goes by patterns, and parses no YAML.
import { hash } from 'node:crypto';
import { unlessRefused } from '../../../core/base/problems';
import type { GameFiles, SourceText } from '../../common/game-files';
import { baseName, emptySchema, entryOf, withoutBacking, type Declared, type Hint } from './declared';
import {
  bodyOf,
  documentsOf,
  isScript,
  POINTER,
  pointersIn,
  scriptOf,
  type UnityDocument,
} from './documents';
import { looksPacked } from './packed';
import type { Prefab } from './prefab';
import { extensionOf, Project } from './project';
import { findTargets } from './targets';

const KEY = String.raw`^[ -]+([^\s:{-][^\s:]*):`;
const REFERENCE_FIELD = new RegExp(String.raw`${KEY}(?: |\r?\n +- )${POINTER}`, 'gm');
const HEX_FIELD = new RegExp(String.raw`${KEY} ([\da-f]{8,})\r?$`, 'gm');
const PROPERTY_FIELD = /<([^\s<>]+)>k__BackingField/g;
const MANAGED_CLASS = /type: \{class: (?:[^\s,]+\/)?([^\s,/]+),/g;
/** These name the file's own script and base, and not something that a field refers to. */
const BOOKKEEPING = /^ +(?:m_Script|m_CorrespondingSourceObject|m_SourcePrefab|- target): \{[^}]*\}/gm;

const hasScripts = ({ prefab }: Prefab['instances'][number]) => !!prefab?.components.length;

/** The documents that hold a prefab's own scripts, or modifications of others'. */
const scriptDocuments = ({ components, instances }: Prefab): UnityDocument[] => [
  ...components.flatMap(({ source, document }) => (source ? [] : document)),
  ...instances.filter(hasScripts).map(({ document }) => document),
];

function hintsIn(texts: readonly string[], { targets }: Declared): Record<string, Hint> {
  const hints = new Map<string, Hint>();
  const hintAt = (key: string) => {
    const name = withoutBacking(key);
    return hints.get(name) ?? hints.set(name, {}).get(name)!;
  };
  for (const text of texts) {
    for (const [, key, id, guid] of text.matchAll(REFERENCE_FIELD)) {
      if (/^m_(?:Prefab(?:Instance|Asset)|GameObject)$/.test(key!)) continue;
      hintAt(key!).pointsTo ||= entryOf(targets, guid)?.objects.find(([own]) => own === id)?.[1] ?? '';
    }
    for (const [, key, hex] of text.matchAll(HEX_FIELD))
      if (looksPacked(hex!) === 'yes') hintAt(key!).isPacked = true;
    for (const [, name] of text.matchAll(PROPERTY_FIELD)) hintAt(name!).isProperty = true;
  }
  return Object.fromEntries(hints);
}

export function declareUnity(files: readonly SourceText[], game: GameFiles, isForKind = false): Declared {
  const project = Project.of(game);
  const seed = hash('md5', files.map(({ path }) => project.guidOf(path) ?? path).join());
  const declared: Declared = {
    ...emptySchema(),
    managed: {},
    targets: {},
    hints: {},
    bases: {},
    guids: {},
    seed,
  };
  const documents: UnityDocument[] = [];
  function addBase(guid: string, base: Prefab): void {
    const needed = new Set([
      ...scriptDocuments(base),
      ...base.rootDocuments,
      ...base.instances.filter((own) => own.isRoot).map((own) => own.document),
    ]);
    const kept = base.documents.filter((document) => needed.has(document) || document.isStripped);
    declared.bases[guid] = {
      name: base.name,
      text: kept.map(({ text, head, end }) => text.slice(head, end)).join(''),
    };
    addPrefab(base);
  }
  function addPrefab(prefab: Prefab): void {
    for (const document of scriptDocuments(prefab)) documents.push(document);
    for (const instance of prefab.instances) {
      const { guid, prefab: base, isRoot, removedObjects } = instance;
      if (!base && isRoot && project.pathOf(guid) === undefined) declared.bases[guid] = null;
      if (!base || !(isRoot || hasScripts(instance))) continue;
      if (!(guid in declared.bases)) addBase(guid, base);
      if (Object.keys(removedObjects).length > 0)
        Object.assign((declared.bases[guid]!.within ??= {}), removedObjects);
    }
  }
  for (const { path, name, text } of files) {
    const guid = project.guidOf(path);
    if (extensionOf(path) !== 'prefab') documents.push(...documentsOf(text).filter(isScript));
    else {
      if (guid) declared.guids[name] = guid;
      unlessRefused(() => addPrefab(project.prefabs.read(baseName(path), text)));
    }
  }

  if (project.hasScripts) declared.scripts = {};
  for (const guid of new Set(documents.filter(isScript).map(scriptOf))) {
    const path = project.index('cs').get(guid);
    if (path)
      declared.scripts![guid] = { name: baseName(path), class: project.classes.addScript(path, declared) };
  }
  if (isForKind) return declared;

  const texts = documents.map((document) => bodyOf(document).replace(BOOKKEEPING, ''));
  for (const name of new Set(
    texts.flatMap((text) => [...text.matchAll(MANAGED_CLASS)].map(([, own]) => own!)),
  )) {
    const key = project.classes.addNamed(name, declared);
    if (key) declared.managed[name] = key;
  }
  const types = Object.values(declared.classes).flatMap((fields) =>
    fields.filter(({ isReference }) => isReference),
  );
  const pointers = texts.flatMap(pointersIn).filter(({ guid }) => guid);
  declared.targets = findTargets(project, pointers, new Set(types.map(({ type }) => type)));
  declared.hints = hintsIn(texts, declared);
  return declared;
}

/** The same name gives the same guid until the source's files change, so a preview shows what will be written. */
export function newMeta(name: string, declared: Declared | undefined): string {
  const importer = extensionOf(name) === 'prefab' ? 'PrefabImporter' : 'NativeFormatImporter';
  return [
    'fileFormatVersion: 2',
    `guid: ${hash('md5', `${declared?.seed ?? ''} ${name}`)}`,
    `${importer}:`,
    '  externalObjects: {}',
    ...(importer === 'PrefabImporter' ? [] : ['  mainObjectFileID: 11400000']),
    ...['userData', 'assetBundleName', 'assetBundleVariant'].map((key) => `  ${key}: `),
    '',
  ].join('\n');
}
