// What the screens and the backend say to each other, over Electron's IPC or a socket alike.
import type { Outcome } from './problems';

export interface CallOptions<Progress> {
  signal?: AbortSignal;
  onProgress?(state: Progress): void;
}

/** Carries JSON texts both ways, in order. */
export interface Channel {
  post(message: string): void;
  on(listener: (message: string) => void): void;
}

export interface BackendFunctions {
  call(id: number, name: string, input: unknown): Promise<Outcome<unknown>>;
  cancel(id: number): void;
}

export interface ScreenFunctions<Event> {
  progress(id: number, state: unknown): void;
  event(event: Event): void;
}

/** No call times out: a long one reports progress, and can be cancelled. */
export const RPC_OPTIONS = { serialize: JSON.stringify, deserialize: JSON.parse, timeout: -1 };

/** Returns an object whose every method sends a call of the same name, so that no list of names is kept by hand. */
export function createClient<Api>(
  call: (name: string, input: unknown, options?: CallOptions<unknown>) => Promise<unknown>,
): Api {
  const method = (name: string) => (input: unknown, options?: CallOptions<unknown>) =>
    call(name, input, options);
  return new Proxy(
    {},
    { get: (_, name) => (typeof name === 'string' && name !== 'then' ? method(name) : undefined) },
  ) as Api;
}
