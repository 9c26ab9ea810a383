import { createBirpc } from 'birpc';
import { fromOutcome, problem, UserError, refuse } from '../../core/base/problems';
import {
  createClient,
  RPC_OPTIONS,
  type BackendFunctions,
  type Channel,
  type ScreenFunctions,
} from '../../core/base/rpc';
import type { Api } from '../../main/api';
import type { SessionEvent } from '../../main/session/session';
import { bridge } from './bridge';
import { editsToAwait } from './pending-edits';

const RETRY_MILLISECONDS = 1000;

type BackendEvent = SessionEvent | { type: 'disconnected' };

const listeners = new Set<(event: BackendEvent) => void>();
const progressListeners = new Map<number, ((state: unknown) => void) | undefined>();
const emit = (event: BackendEvent) => listeners.forEach((listener) => listener(event));

export function onBackendEvent(listener: (event: BackendEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function socketChannel(): Channel {
  const open = () => new WebSocket(`ws://${location.host}/api${location.search}`);
  const reloadOnceBack = () => {
    const probe = open();
    probe.onopen = () => location.reload();
    probe.onclose = () => setTimeout(reloadOnceBack, RETRY_MILLISECONDS);
  };
  const socket = open();
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve));
  socket.addEventListener('close', () => {
    backend.$rejectPendingCalls(({ reject }) => reject(new UserError([problem('cancelled')])));
    emit({ type: 'disconnected' });
    setTimeout(reloadOnceBack, RETRY_MILLISECONDS);
  });
  return {
    post: (message) => void opened.then(() => socket.send(message)),
    on: (listener) => socket.addEventListener('message', ({ data }) => listener(data)),
  };
}

const { post, on } = bridge ?? socketChannel();
const backend = createBirpc<BackendFunctions, ScreenFunctions<SessionEvent>>(
  { progress: (id, state) => progressListeners.get(id)?.(state), event: emit },
  { ...RPC_OPTIONS, post, on, eventNames: ['cancel'] },
);

let lastId = 0;

export const api = createClient<Api>(async (name, input, { signal, onProgress } = {}) => {
  // With no edits to wait for, the call is sent synchronously, which keeps calls in the order they were made.
  for (let edits; (edits = editsToAwait(name)).length > 0;) await Promise.allSettled(edits);
  if (signal?.aborted) refuse('cancelled');
  const id = ++lastId;
  const cancel = () => {
    progressListeners.delete(id);
    void backend.cancel(id);
  };
  progressListeners.set(id, onProgress);
  signal?.addEventListener('abort', cancel);
  try {
    const outcome = await backend.call(id, name, input);
    // A cancelled call counts as cancelled even if its answer was already on its way.
    return fromOutcome(signal?.aborted ? { problems: [problem('cancelled')] } : outcome);
  } finally {
    progressListeners.delete(id);
    signal?.removeEventListener('abort', cancel);
  }
});

export const wasCancelled = (error: unknown): boolean => error instanceof UserError && error.is('cancelled');
