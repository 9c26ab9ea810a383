import type { Database, Statement } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { refuse } from '../../core/base/problems';
import type { Hash, Objects } from '../../core/project/objects';
import { hashOf } from '../disk/hash';
import { NeedsWorker } from './needs-worker';

const BATCH_BYTES = 4 * 1024 * 1024;

/** Parsed objects by their hashes. Several connections may share one. */
/** It holds 4,000 pages of rows. Small objects count for less, so that the heads of thousands of tables all fit. */
const [CACHED_OBJECTS, FULL_SIZE] = [4000, 5000];
export const newObjectCache = () => new LRUCache<Hash, object>({ maxSize: CACHED_OBJECTS * FULL_SIZE });

/**
 * The `objects` table. New objects wait in memory and go in by short batches, so a long import never holds the
 * write lock. With `inMemory` they stay there, which is how a what-if changes nothing on disk.
 */
export class StoredObjects implements Objects {
  #db!: Database;
  readonly #inMemory: boolean;
  readonly #cache: LRUCache<Hash, object>;
  #waiting = new Map<Hash, Buffer>();
  #read!: Statement<[Hash], Buffer>;
  #find!: Statement<[Hash]>;
  #waitingBytes = 0;

  constructor(db: Database, cache = newObjectCache(), inMemory = false) {
    [this.#cache, this.#inMemory] = [cache, inMemory];
    this.connectTo(db);
  }

  /** Switches to another connection. Snapshots that are in use read from it from now on. */
  connectTo(db: Database): void {
    this.#db = db;
    this.#find = db.prepare('SELECT 1 FROM objects WHERE hash = ?');
    this.#read = db.prepare<[Hash], Buffer>('SELECT data FROM objects WHERE hash = ?').pluck();
  }

  has(hash: Hash): boolean {
    return this.#waiting.has(hash) || this.#find.get(hash) !== undefined;
  }

  getBytes(hash: Hash): Buffer {
    const data = this.#waiting.get(hash) ?? this.#read.get(hash);
    return data && hashOf(data) === hash ? data : refuse('damagedProject', {}, { place: this.#db.name });
  }

  putBytes(data: Buffer): Hash {
    const hash = hashOf(data);
    this.#waiting.set(hash, data);
    this.#waitingBytes += data.length;
    if (this.#waitingBytes > BATCH_BYTES && !this.#inMemory && !this.#db.readonly) this.flush();
    return hash;
  }

  get<T>(hash: Hash): T {
    let value = this.#cache.get(hash);
    if (value === undefined) {
      const bytes = this.getBytes(hash);
      this.#cache.set(hash, (value = JSON.parse(bytes.toString())), {
        size: Math.min(bytes.length, FULL_SIZE),
      });
    }
    return value as T;
  }

  put(value: unknown): Hash {
    return this.putBytes(Buffer.from(JSON.stringify(value)));
  }

  /** The main process leaves this to a worker, so that it can start without loading the formats. */
  readonly openWorkbook: Objects['openWorkbook'] = () => {
    throw new NeedsWorker();
  };

  flush(): void {
    const insert = this.#db.prepare('INSERT OR IGNORE INTO objects (hash, data) VALUES (?, ?)');
    this.#db.transaction(() => this.#waiting.forEach((data, hash) => insert.run(hash, data))).immediate();
    this.#waiting.clear();
    this.#waitingBytes = 0;
  }

  /** Runs a transaction. If it fails, the waiting objects are restored to what they were, even if it had flushed them. */
  tentatively<T>(work: () => T): T {
    const [waiting, bytes] = [new Map(this.#waiting), this.#waitingBytes];
    try {
      return work();
    } catch (error) {
      [this.#waiting, this.#waitingBytes] = [waiting, bytes];
      throw error;
    }
  }

  keepOnly(hashes: Set<Hash>): void {
    const remove = this.#db.prepare('DELETE FROM objects WHERE hash = ?');
    for (const hash of this.#db.prepare<[], Hash>('SELECT hash FROM objects').pluck().all()) {
      if (!hashes.has(hash)) remove.run(hash);
    }
  }
}
