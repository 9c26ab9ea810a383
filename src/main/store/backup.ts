// A temporary copy of the open file as it last stood, for when somebody copies another file straight over it.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { draftFor, removeAbandonedDrafts, removeDraft } from '../drafts';
import { stampOf } from '../files';
import type { Connection } from './connection';
import { logsOf } from './logs';

/** It rests after each copy, for longer the larger the file is, so that it reads no more than this on average. */
const BYTES_A_MILLISECOND = 20_000;
const CHUNK_BYTES = 1024 * 1024;

/** Reads through the connection's own handle. Closing another would drop the locks that SQLite holds in this process. */
async function* chunksOf({ handle, db }: Connection): AsyncGenerator<Buffer> {
  for (let position = 0; db.open;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = await new Promise<number>((resolve, reject) =>
      fs.read(handle, chunk, 0, CHUNK_BYTES, position, (error, read) =>
        error ? reject(error) : resolve(read),
      ),
    );
    if (length === 0) return;
    position += length;
    yield chunk.subarray(0, length);
  }
}

export class Backup {
  /** The last copy that came out whole. */
  file?: string;
  #state = '';
  #restsUntil = 0;
  #copying?: Promise<void>;

  /** Takes a copy, unless it has one of this `state`. `stamp` is that of the file when it was seen to be in that state. */
  async renew(connection: Connection, state: string, stamp: string): Promise<boolean> {
    if (!this.#copying && state !== this.#state && performance.now() >= this.#restsUntil)
      this.#copying = this.#copy(connection, state, stamp).finally(() => (this.#copying = undefined));
    await this.#copying;
    return state === this.#state;
  }

  async #copy(connection: Connection, state: string, stamp: string): Promise<void> {
    const copy = draftFor(path.join(os.tmpdir(), 'project'));
    const output = fs.createWriteStream(copy, { mode: 0o600 });
    const isAtRest = () =>
      connection.db.open &&
      logsOf(connection.file).length === 0 &&
      stampOf(fs.fstatSync(connection.handle, { bigint: true })) === stamp;
    try {
      if (!this.file) removeAbandonedDrafts(os.tmpdir());
      await pipeline(chunksOf(connection), output);
      if (!isAtRest()) return;
      this.discard();
      [this.file, this.#state] = [copy, state];
    } catch {
      // The project itself is unharmed, and the next edit tries again.
    } finally {
      if (this.file !== copy) removeDraft(copy);
      this.#restsUntil = performance.now() + output.bytesWritten / BYTES_A_MILLISECOND;
    }
  }

  discard(): void {
    if (this.file) removeDraft(this.file);
    [this.file, this.#state] = [undefined, ''];
  }
}
