// Finds a prefab's script components, with those that it has from the prefabs that it is made from.
import { refuse } from '../../../core/base/problems';
import { MAX_NESTING } from '../../../core/tables/values';
import type { PrefabFile } from './declared';
import { CLASS, documentsOf, idAt, isScript, pointersAt, scriptOf, type UnityDocument } from './documents';
import { scriptsWithin } from './hierarchy';

const MAX_COMPONENTS = 20_000;

export interface Component {
  /** Its `fileID` in this prefab, and that of the object that it is on. */
  id: string;
  object: string;
  script: string;
  /** Where its fields are written. That is in another prefab if it has a `source`. */
  document: UnityDocument;
  source?: { instance: Instance; prefab: Prefab; component: Component };
}

/** A prefab inside another. A variant is a prefab whose root is such an instance. */
export interface Instance {
  document: UnityDocument;
  guid: string;
  isRoot: boolean;
  prefab?: Prefab;
  /** The id that an object of that prefab has in this one. */
  idHere: (id: string) => string;
  /** The objects of that prefab that it removes, each with the ids there of the scripts that go with it. */
  removedObjects: Record<string, string[]>;
}

export interface Prefab extends Omit<PrefabFile, 'text'> {
  documents: UnityDocument[];
  /** The `fileID` of its root object, and the documents that tell it. */
  root?: string;
  rootDocuments: UnityDocument[];
  instances: Instance[];
  components: Component[];
}

/** Unity's rule for the id that an object of another prefab has in an instance of it. */
const combined = (instance: string, source: string) =>
  String((BigInt(instance) ^ BigInt(source)) & 0x7fff_ffff_ffff_ffffn);

const idsAt = (document: UnityDocument, name: string) => pointersAt(document, name).map(({ id }) => id);

export class Prefabs {
  readonly #find: (guid: string) => PrefabFile | null | undefined;
  readonly #isWanted: (script: string) => boolean;
  readonly #known = new Map<string, Prefab | undefined>();
  #depth = 0;

  constructor(find: (guid: string) => PrefabFile | null | undefined, isWanted: (script: string) => boolean) {
    [this.#find, this.#isWanted] = [find, isWanted];
  }

  /** A prefab that is made from itself does not find itself. */
  byGuid(guid: string): Prefab | undefined {
    if (!this.#known.has(guid)) {
      if (this.#depth >= MAX_NESTING) refuse('nestedTooDeep', { limit: MAX_NESTING });
      const file = this.#find(guid);
      this.#known.set(guid, undefined);
      this.#depth++;
      try {
        if (file) this.#known.set(guid, { ...this.read(file.name, file.text), within: file.within });
      } catch (error) {
        this.#known.delete(guid);
        throw error;
      } finally {
        this.#depth--;
      }
    }
    return this.#known.get(guid);
  }

  read(name: string, text: string): Prefab {
    const documents = documentsOf(text);
    const top = documents.find(
      (document) =>
        [CLASS.transform, CLASS.rectTransform].includes(document.classId) &&
        idAt(document, 'm_Father') === '0',
    );
    let root = top && idAt(top, 'm_GameObject');
    const rootDocuments = documents.filter((document) => document === top || document.id === root);
    const standIns = new Map(
      documents
        .filter(({ isStripped }) => isStripped)
        .map((own) => [
          `${idAt(own, 'm_PrefabInstance')} ${idAt(own, 'm_CorrespondingSourceObject')}`,
          own.id,
        ]),
    );
    const instances = documents.flatMap((document): Instance[] => {
      const guid = document.classId === CLASS.instance && pointersAt(document, 'm_SourcePrefab')[0]?.guid;
      if (!guid) return [];
      const prefab = this.byGuid(guid);
      return [
        {
          document,
          guid,
          isRoot: idAt(document, 'm_TransformParent') === '0',
          prefab,
          idHere: (id) => standIns.get(`${document.id} ${id}`) ?? combined(document.id, id),
          removedObjects: prefab ? scriptsWithin(prefab, idsAt(document, 'm_RemovedGameObjects')) : {},
        },
      ];
    });

    const components = documents.filter(isScript).flatMap((document): Component[] => {
      const [script, object = ''] = [scriptOf(document), idAt(document, 'm_GameObject')];
      return this.#isWanted(script) ? [{ id: document.id, object, script, document }] : [];
    });
    for (const instance of instances) {
      const { document, prefab, isRoot, idHere, removedObjects } = instance;
      if (!prefab) continue;
      const removed = new Set([
        ...idsAt(document, 'm_RemovedComponents'),
        ...Object.values(removedObjects).flat(),
      ]);
      if (isRoot && prefab.root) root = idHere(prefab.root);
      const inherited = prefab.components
        .filter(({ id }) => !removed.has(id))
        .map((component) => ({
          ...component,
          id: idHere(component.id),
          object: idHere(component.object),
          source: { instance, prefab, component },
        }));
      // A variant names its base's components as the base does, so those come first.
      components.splice(isRoot ? 0 : components.length, 0, ...inherited);
      if (components.length > MAX_COMPONENTS) refuse('unityTooManyParts', { limit: MAX_COMPONENTS });
    }
    return { name, documents, root, rootDocuments, instances, components };
  }
}
