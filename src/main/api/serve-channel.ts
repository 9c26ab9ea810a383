import { createBirpc } from 'birpc';
import { toOutcome } from '../../core/base/problems';
import { RPC_OPTIONS, type BackendFunctions, type Channel, type ScreenFunctions } from '../../core/base/rpc';
import type { Session, SessionEvent } from '../session/session';
import { call } from '.';

/** Answers one window's calls. The returned function disconnects the window, and cancels its running calls. */
export function serveChannel(session: Session, channel: Channel): () => void {
  const running = new Map<number, AbortController>();
  const functions: BackendFunctions = {
    async call(id, name, input) {
      const { signal } = running.set(id, new AbortController()).get(id)!;
      const onProgress = (state: unknown) => void (signal.aborted || screen.progress(id, state));
      const outcome = await toOutcome(
        async () => (await call(session, name, input, { signal, onProgress })) ?? null,
      );
      running.delete(id);
      return outcome;
    },
    cancel: (id) => running.get(id)?.abort(),
  };
  const screen = createBirpc<ScreenFunctions<SessionEvent>, BackendFunctions>(functions, {
    ...RPC_OPTIONS,
    ...channel,
    eventNames: ['progress', 'event'],
    // A message that is not ours is dropped, and does not take the backend down.
    onGeneralError: () => true,
  });
  const stopListening = session.listen((event) => void screen.event(event));
  return () => {
    stopListening();
    // Queued edits and writes finish first, so that closing a window loses none.
    void session.changesFinished().then(() => running.forEach((controller) => controller.abort()));
  };
}
