// Notices when the screens need to refresh: after a call, or because another program has changed one of the files.
import { describeOwn } from '../own-models/trust';
import type { Connection } from '../store/connection';
import type { OpenProject } from './open-project';

const POLL_MILLISECONDS = 400;

export class ChangeWatch {
  readonly #opened: OpenProject;
  readonly #onChange: () => void;
  #last: { connection: Connection; dataVersion: number; state: string };

  /** It watches until the project closes. */
  constructor(opened: OpenProject, onChange: () => void) {
    [this.#opened, this.#onChange] = [opened, onChange];
    this.#last = this.#readState();
    const timer = setInterval(() => void this.#poll(), POLL_MILLISECONDS).unref();
    opened.closing.signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** Calls `onChange` if anything that the screens show has changed since the last check. */
  check(): void {
    const { state } = this.#last;
    this.#last = this.#readState();
    if (this.#last.state !== state) this.#onChange();
  }

  #readState() {
    const { project, sources, fileWatch } = this.#opened;
    const withheld = project.working.all('models').map((model) => describeOwn(model).withheld);
    const place = [project.file, project.connection.readOnly, fileWatch.rescue];
    const files = [sources.changed, sources.missing, project.synced.all];
    const state = JSON.stringify([place, project.working.hash, project.history.variants, files, withheld]);
    return { connection: project.connection, dataVersion: project.dataVersion, state };
  }

  async #poll(): Promise<void> {
    try {
      const { project, sources, fileWatch, models } = this.#opened;
      fileWatch.follow();
      fileWatch.backup?.catchUp();
      const sourcesChanged = await sources.look();
      const hasModels = project.working.root.models !== undefined;
      if (hasModels) await models.reload();
      const { connection, dataVersion } = this.#last;
      const fileChanged = project.connection !== connection || project.dataVersion !== dataVersion;
      if (sourcesChanged || hasModels || fileChanged) this.check();
    } catch {
      // The file is busy or has been closed. If that matters, the user's next action reports it.
    }
  }
}
