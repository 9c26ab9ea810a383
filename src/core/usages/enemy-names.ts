// Finds and renames enemies where a timeline names them: in a cell's list such as `101&102` or `bat:5`, and in its binding.
import { COUNT_PREFIX, likeField, timelineInputs, type ModelInfo } from '../../sdk';
import type { Binding, BoundInput } from '../project/settings';
import type { Snapshot, TableHead } from '../project/snapshot';
import { splitAmount, splitItems, withName } from '../spawns/lists';
import { foldName } from '../spawns/names';
import { keyOf, textOf, type Column, type Row } from '../tables/table';
import { parseJson } from '../tables/values';

const ENEMY_FIELDS = ['enemyType', 'elites', 'bosses', 'roster', 'finalBoss'];

export const listsEnemies = (input: string, field: string): boolean =>
  Object.hasOwn(timelineInputs, input) && ENEMY_FIELDS.includes(likeField(field) ?? field);

/** The column by which a timeline's spawns name their enemies, where that is not the key. */
export function namingColumn({ enemies }: Binding, head: TableHead): Column | undefined {
  const column = head.columns.find(({ name }) => name === enemies?.fields.id);
  return column && head.key.join() !== String(column.id) ? column : undefined;
}

export const enemyNameOf = (head: TableHead, row: Row, by?: Column): string =>
  by ? textOf(row, by).trim() : keyOf(head, row).join();

/** The timelines whose enemies are the rows of this table. */
export const timelinesOfEnemies = (snapshot: Snapshot, models: readonly ModelInfo[], head: TableHead) =>
  snapshot
    .all('scenarios')
    .filter(
      ({ model, binding }) =>
        binding.enemies?.table === head.name && models.find(({ name }) => name === model)?.timeline,
    );

/** Gives some enemies new names, reading each text as a timeline does. */
export class EnemyRenamer {
  readonly #names: ReadonlyMap<string, string>;
  readonly #folded: Map<string, string>;
  readonly #known: Set<string>;

  /** `by` is the column that holds the names in `head`, where that is not its key. */
  constructor(snapshot: Snapshot, head: TableHead, names: ReadonlyMap<string, string>, by?: Column) {
    this.#names = names;
    this.#folded = new Map([...names].map(([from, to]) => [foldName(from), to]));
    this.#known = new Set(snapshot.table(head.id).rows.map((row) => enemyNameOf(head, row, by)));
  }

  /** A renamer that only serves to find these enemies: what names one is what would change if it were renamed. */
  static finding(snapshot: Snapshot, head: TableHead, names: string[], by?: Column): EnemyRenamer {
    return new EnemyRenamer(snapshot, head, new Map(names.map((name) => [name, `${name}'`])), by);
  }

  isIn(text: string): boolean {
    return this.inText(text) !== text;
  }

  /** Letter case is ignored, unless another enemy is spelled exactly so. */
  #newName(name: string): string | undefined {
    return this.#names.get(name) ?? (this.#known.has(name) ? undefined : this.#folded.get(foldName(name)));
  }

  #inItem(item: string): string {
    if (this.#known.has(item) || this.#newName(item)) return this.#newName(item) ?? item;
    const name = this.#newName(splitAmount(item).name);
    return name === undefined ? item : withName(item, name);
  }

  #inJson(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.#inJson(item));
    const renamed = this.#inItem(String(value));
    if (renamed === String(value)) return value;
    return typeof value === 'number' && String(Number(renamed)) === renamed ? Number(renamed) : renamed;
  }

  /** All else in the text stays as it was typed. */
  inText(text: string): string {
    const whole = text.trim();
    const isOneName = this.#known.has(whole) || this.#newName(whole) !== undefined;
    const list = !isOneName && whole.startsWith('[') && parseJson(whole);
    if (Array.isArray(list)) {
      const renamed = JSON.stringify(this.#inJson(list));
      return renamed === JSON.stringify(list) ? text : renamed;
    }
    let [written, read] = ['', 0];
    for (const item of isOneName ? [whole] : splitItems(whole)) {
      const start = text.indexOf(item, read);
      written += text.slice(read, start) + this.#inItem(item);
      read = start + item.length;
    }
    return written + text.slice(read);
  }

  /** Renames them in the fields that count one enemy each, and in fixed values. It is undefined if none names them. */
  inBinding(binding: Binding): Binding | undefined {
    const renameField = (field: string) => {
      const name = field.startsWith(COUNT_PREFIX) && this.#newName(field.slice(COUNT_PREFIX.length));
      return name ? COUNT_PREFIX + name : field;
    };
    const inInput = (input: string, bound: BoundInput): BoundInput => {
      const fields = Object.entries(bound.fields).map(([field, source]) => [
        renameField(field),
        listsEnemies(input, field) && typeof source === 'object' && 'constant' in source
          ? { constant: this.inText(source.constant) }
          : source,
      ]);
      return { ...bound, fields: Object.fromEntries(fields) };
    };
    const renamed = Object.fromEntries(
      Object.entries(binding).map(([input, bound]) => [input, inInput(input, bound)]),
    );
    return JSON.stringify(renamed) === JSON.stringify(binding) ? undefined : renamed;
  }
}
