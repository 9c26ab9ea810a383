// What the rest of a Unity project says about a source's files. It is stored with the source, as plain JSON.
import type { EnumDeclaration, FieldDeclaration, Literal } from '../scripts/declarations';

export interface Field extends Omit<FieldDeclaration, 'default'> {
  /** As its cell shows it. */
  default?: Literal & { type: 'number' | 'string' | 'boolean' };
  /** The file of the script that declares it. */
  script: string;
  /** Its type's key among the `classes` or the `enums`. */
  class?: string;
  enum?: string;
  isReference?: boolean;
}

/** A file that fields can refer to. */
export interface Target {
  name: string;
  /** Its name with its extension, for what must be told from other files of that name. */
  file: string;
  /** The `type` that a reference to it has. */
  type: string;
  /** What the name can stand for, each with its `fileID` and the classes that it is of. The first is the usual one. */
  objects: [id: string, ...classes: string[]][];
}

/** What a field of some name holds elsewhere in the source. It stands in for a script that is not there. */
export interface Hint {
  /** The class that its references point to, or empty if that is not known. */
  pointsTo?: string;
  isPacked?: boolean;
  isProperty?: boolean;
}

export interface Schema {
  /** Each class with the fields of its base classes. */
  classes: Record<string, Field[]>;
  enums: Record<string, EnumDeclaration>;
  /** The classes of which every stored field is known. */
  complete: Record<string, true>;
}

export const emptySchema = (): Schema => ({ classes: {}, enums: {}, complete: {} });

export interface PrefabFile {
  name: string;
  text: string;
  /** The scripts that go with each object that another prefab removes. A shortened `text` does not tell them. */
  within?: Record<string, string[]>;
}

export interface Declared extends Schema {
  /** The game's own scripts, by guid. It is missing if the files lie outside a project. */
  scripts?: Record<string, { name: string; class?: string }>;
  /** The keys of the classes that `[SerializeReference]` data names. */
  managed: Record<string, string>;
  targets: Record<string, Target>;
  hints: Record<string, Hint>;
  /** The prefabs that others are made from, without what plays no part here. Null stands for one that was not found. */
  bases: Record<string, PrefabFile | null>;
  /** The guids of the source's own prefabs, by their names in it. */
  guids: Record<string, string>;
  /** What the guids of new files are made from. */
  seed: string;
}

/** The names come from files, and may be `constructor` or the like. */
export const entryOf = <Value>(
  record: Record<string, Value> | undefined,
  name: string | undefined,
): Value | undefined =>
  record && name !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;

const backingKey = (name: string): string => `<${name}>k__BackingField`;
export const withoutBacking = (key: string): string => /^<(.+)>k__BackingField$/.exec(key)?.[1] ?? key;
export const keyOf = ({ name, isProperty }: Pick<Field, 'name' | 'isProperty'>): string =>
  isProperty ? backingKey(name) : name;

const fieldsByKey = new WeakMap<Field[], Map<string, Field>>();

/** Whether a stored field is one that Unity ignores, since its class no longer has it, or one that the Inspector hides. */
export function isOutOfSight(key: string, classKey: string | undefined, schema: Schema | undefined): boolean {
  if (!entryOf(schema?.complete, classKey)) return false;
  const fields = schema!.classes[classKey!]!;
  if (!fieldsByKey.has(fields)) {
    const former = fields.flatMap((own) => own.formerNames?.map((name) => [name, own] as const) ?? []);
    fieldsByKey.set(fields, new Map([...former, ...fields.map((own) => [keyOf(own), own] as const)]));
  }
  const field = fieldsByKey.get(fields)!.get(key);
  // Unity keeps the objects of `[SerializeReference]` fields under this name.
  return field ? !!field.isHidden : key !== 'references';
}

/** A file's name without its folder and its extension. */
export const baseName = (path: string): string => path.replace(/^.*\//, '').replace(/\.[^.]*$/, '');
