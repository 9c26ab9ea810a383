// Turns an exception or an endless loop in a project's own model into a `UserError` that names the file and line.
import vm from 'node:vm';
import { UserError, refuse } from '../../core/base/problems';
import type { Supervise } from '../../core/binding/models';

const SECONDS =
  Number(process.env.STEELYARD_MODEL_SECONDS) > 0 ? Number(process.env.STEELYARD_MODEL_SECONDS) : 10;
/** Trials run in batches of about this long, so that the time limit applies to a single trial and not the whole run. */
const BATCH_MILLISECONDS = 50;
/** The prefix that identifies a model's files in a stack trace. */
export const STACK_PREFIX = 'model:';

const call = new vm.Script('work()');
let context: vm.Context | undefined;

export function runGuarded<T>(entry: string, work: () => T): T {
  context ??= vm.createContext();
  context.work = work;
  try {
    return call.runInContext(context, { timeout: Math.ceil(SECONDS * 1000), displayErrors: false }) as T;
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { code, stack = '', message = String(error) } = (error ?? {}) as NodeJS.ErrnoException;
    if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT')
      refuse('modelNeverEnds', { seconds: SECONDS }, { place: entry });
    const place = new RegExp(`(?:^|[( ])${STACK_PREFIX}(.+?:\\d+)`, 'm').exec(stack)?.[1] ?? entry;
    return refuse('modelFails', { message }, { place });
  }
}

export const supervisor =
  (entry: string): Supervise =>
  (first, end, play) => {
    for (let size = 1; first < end;) {
      const [until, started] = [Math.min(end, first + size), performance.now()];
      runGuarded(entry, () => play(first, until));
      first = until;
      if (performance.now() - started < BATCH_MILLISECONDS / 8) size *= 8;
    }
  };
