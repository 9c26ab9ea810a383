// Versions and variants. Whatever writes here runs inside one of the project's transactions.
import { hash as digest } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { nearest, refuse, unlessRefused } from '../../core/base/problems';
import { ancestry, baselineOf, MAIN_VARIANT, WORKING, type Version } from '../../core/history/graph';
import type { Hash } from '../../core/project/objects';
import { freeName } from '../../core/tables/names';

export const ID_DIGITS = 10;
const LEAST_ID_DIGITS = 4;

/** An SQL expression for the name of the variant in use. */
export const CURRENT_VARIANT = '(SELECT name FROM variants WHERE parked IS NULL)';

export interface Variant {
  name: string;
  head: string;
  /** Its working state while another variant is in use. */
  parked: Hash | null;
}

export type VersionToSave = Pick<Version, 'snapshot' | 'parents' | 'variant'> & Partial<Version>;

type StoredVersion = Omit<Version, 'parents'> & { parents: string };

const load = (stored: StoredVersion): Version => ({ ...stored, parents: JSON.parse(stored.parents) });

/** An automatic version's id comes from its content alone, so two copies that did the same still share a history. */
export function newVersion({
  name = null,
  message = '',
  author = '',
  automatic = null,
  ...place
}: VersionToSave): Version {
  const time = new Date().toISOString();
  const identity = [place.snapshot, place.parents, automatic ?? [name, message, author, time]];
  const id = digest('sha256', JSON.stringify(identity), 'hex').slice(0, ID_DIGITS);
  return { ...place, id, name, message, author, time, automatic };
}

export class History {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  get variants(): Variant[] {
    return this.#db.prepare<[], Variant>('SELECT name, head, parked FROM variants ORDER BY rowid').all();
  }

  get current(): Variant {
    return this.variants.find(({ parked }) => parked === null)!;
  }

  get head(): Version {
    return this.byId(this.current.head);
  }

  get baseline(): Version {
    return baselineOf(this.head, (id) => this.byId(id));
  }

  /** Every version, the oldest first. It includes those that no variant leads to any more, such as an undone merge. */
  get all(): Version[] {
    return this.#db.prepare<[], StoredVersion>('SELECT * FROM versions ORDER BY rowid').all().map(load);
  }

  /**
   * The versions to show: those that a variant leads to, and those that a user saved on a variant that is now deleted.
   */
  get listed(): Version[] {
    const { all, variants } = this;
    const kept = all.filter(({ automatic }) => !automatic || automatic === 'variant').map(({ id }) => id);
    return ancestry(all, [...variants.map(({ head }) => head), ...kept]);
  }

  byId(id: string): Version {
    return load(this.#db.prepare<[string], StoredVersion>('SELECT * FROM versions WHERE id = ?').get(id)!);
  }

  variant(name: string): Variant | undefined {
    return this.variants.find((variant) => variant.name.normalize() === name.normalize());
  }

  /** Finds a version by its name, its id or the start of its id. */
  find(wanted: string): Version {
    const { all } = this;
    const byStart = wanted.length < LEAST_ID_DIGITS ? [] : all.filter(({ id }) => id.startsWith(wanted));
    const found =
      all.find(({ name }) => name?.normalize() === wanted.normalize()) ??
      (byStart.length === 1 ? byStart[0] : undefined) ??
      (wanted === 'start'
        ? ancestry(all, [this.current.head]).findLast(({ automatic }) => automatic === 'start')
        : undefined);
    const names = [WORKING, ...[...all, ...this.variants].flatMap(({ name }) => name ?? [])];
    return found ?? refuse('unknownVersion', { name: wanted }, { suggestion: nearest(wanted, names) });
  }

  /** Whether the name stands for a state of the project. */
  has(name: string): boolean {
    return name === WORKING || Boolean(this.variant(name) ?? unlessRefused(() => this.find(name)));
  }

  #isTaken(name: string): boolean {
    const taken = [
      WORKING,
      ...this.variants.map((variant) => variant.name),
      ...this.all.flatMap(({ id, name: given }) => [id, given ?? id]),
    ];
    return taken.some((other) => other.normalize() === name.normalize());
  }

  /** Refuses a name that is taken. Versions and variants share one set of names, as commands accept either. */
  checkName(name: string): void {
    if (this.#isTaken(name)) refuse('nameInUse', { name });
  }

  freeName(wanted: string): string {
    return freeName(wanted, (name) => this.#isTaken(name));
  }

  /** Adds the versions that are not here yet. One whose name is taken gets a number after it. */
  add(versions: readonly Version[]): void {
    const insert = this.#db.prepare(
      'INSERT INTO versions VALUES (@id, @snapshot, @parents, @variant, @name, @message, @author, @time, @automatic)',
    );
    const has = this.#db.prepare('SELECT 1 FROM versions WHERE id = ?');
    for (const version of versions.filter(({ id }) => !has.get(id))) {
      const name = version.name && this.freeName(version.name);
      insert.run({ ...version, name, parents: JSON.stringify(version.parents) });
    }
  }

  /** Puts a version on top of a variant, by default the one in use. */
  save(
    saving: Omit<VersionToSave, 'parents' | 'variant'>,
    { name, head } = this.current,
    merged: string[] = [],
  ): Version {
    const version = newVersion({ ...saving, variant: name, parents: [head, ...merged] });
    this.add([version]);
    this.moveHead(name, version.id);
    return version;
  }

  /** Saves a state, unless the variant's last version has it already. */
  keep(saving: Omit<VersionToSave, 'parents' | 'variant'>, variant = this.current): Version {
    const head = this.byId(variant.head);
    const isKept = head.snapshot === saving.snapshot && head.automatic !== 'start';
    return isKept ? head : this.save(saving, variant);
  }

  begin(snapshot: Hash): void {
    const first = newVersion({ snapshot, parents: [], variant: MAIN_VARIANT, automatic: 'start' });
    this.add([first]);
    this.putVariant({ name: MAIN_VARIANT, head: first.id, parked: null });
  }

  moveHead(variant: string, head: string): void {
    this.#db.prepare('UPDATE variants SET head = ? WHERE name = ?').run(head, variant);
  }

  putVariant(variant: Variant): void {
    this.#db
      .prepare(
        'INSERT INTO variants (name, head, parked) VALUES (@name, @head, @parked) ON CONFLICT DO UPDATE SET head = @head, parked = @parked',
      )
      .run(variant);
  }

  deleteVariant(name: string): void {
    this.#db.prepare('DELETE FROM variants WHERE name = ?').run(name);
    this.#db.prepare('DELETE FROM steps WHERE variant = ?').run(name);
    // Its states stay in the log without a variant, because they still show that a copy of the file descends from this
    // one.
    this.#db
      .prepare("UPDATE trail SET variant = '', head = NULL, snapshot = NULL WHERE variant = ?")
      .run(name);
  }

  get snapshots(): Hash[] {
    return [
      ...this.all.map(({ snapshot }) => snapshot),
      ...this.variants.flatMap(({ parked }) => parked ?? []),
    ];
  }
}
