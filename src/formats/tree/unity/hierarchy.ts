// Which of a prefab's objects lie below which. A variant lists only the topmost object that it removes.
import { refuse } from '../../../core/base/problems';
import type { PrefabFile } from './declared';
import { CLASS, idAt, type UnityDocument } from './documents';

const MAX_LINKS = 200_000;

/** What this needs to know of a prefab. */
interface Hierarchy extends Pick<PrefabFile, 'within'> {
  root?: string;
  documents: UnityDocument[];
  instances: { document: UnityDocument; prefab?: Hierarchy; idHere: (id: string) => string }[];
  components: { id: string; object: string }[];
}

/** An object holds its transform, and that holds the objects of its children. */
type Link = [holder: string, held: string];

const knownLinks = new WeakMap<Hierarchy, Link[]>();

function linksOf(prefab: Hierarchy): Link[] {
  if (knownLinks.has(prefab)) return knownLinks.get(prefab)!;
  const links: Link[] = [];
  function add(holder?: string, held?: string): void {
    if (holder && held && links.push([holder, held]) > MAX_LINKS)
      refuse('unityTooManyParts', { limit: MAX_LINKS });
  }
  for (const document of prefab.documents) {
    // A stand-in goes with its instance, even if that is of a model whose objects are not known.
    if (document.isStripped) add(idAt(document, 'm_PrefabInstance'), document.id);
    else if ([CLASS.transform, CLASS.rectTransform].includes(document.classId)) {
      const object = idAt(document, 'm_GameObject');
      add(object, document.id);
      add(idAt(document, 'm_Father'), object);
    }
  }
  for (const { document, prefab: inner, idHere } of prefab.instances) {
    add(idAt(document, 'm_TransformParent'), document.id);
    if (!inner) continue;
    add(document.id, inner.root && idHere(inner.root));
    for (const [holder, held] of linksOf(inner)) if (holder !== '0') add(idHere(holder), idHere(held));
  }
  return knownLinks.set(prefab, links).get(prefab)!;
}

/** For each of these objects, the ids of the scripts that are on it or below it. */
export function scriptsWithin(prefab: Hierarchy, objects: readonly string[]): Record<string, string[]> {
  if (objects.length === 0) return {};
  const links = Map.groupBy(linksOf(prefab), ([holder]) => holder);
  const scripts = Map.groupBy(prefab.components, ({ object }) => object);
  const find = (top: string) => {
    const below = new Set([top]);
    for (const id of below) for (const [, held] of links.get(id) ?? []) below.add(held);
    return [...below].flatMap((object) => scripts.get(object) ?? []).map(({ id }) => id);
  };
  return Object.fromEntries(objects.map((object) => [object, prefab.within?.[object] ?? find(object)]));
}
