import { problemsOf, type Problem } from '../../core/base/problems';
import { wasCancelled } from '../backend/api';

const SHOWN_MILLISECONDS = 6000;

interface Notice {
  id: number;
  level: 'done' | 'warning' | 'error';
  message?: string;
  problems?: Problem[];
  action?: { label: string; run(): unknown };
}

export const notices = $state<Notice[]>([]);
let lastId = 0;

export function dismissNotice(id: number): void {
  const index = notices.findIndex((notice) => notice.id === id);
  if (index >= 0) notices.splice(index, 1);
}

export const dismissAllNotices = (): void => void notices.splice(0);

export const dismissErrors = (): void =>
  notices.filter(({ level }) => level === 'error').forEach(({ id }) => dismissNotice(id));

/**
 * Shows a notice, which usually fades. An error stays until dismissed or an edit succeeds. A message with problems
 * stays until dismissed.
 */
export function notify(notice: Omit<Notice, 'id'>): void {
  const id = ++lastId;
  const twin = notices.find(
    (shown) => JSON.stringify({ ...shown, id: 0 }) === JSON.stringify({ ...notice, id: 0 }),
  );
  if (twin) dismissNotice(twin.id);
  notices.splice(0, notices.length - 2);
  notices.push({ ...notice, id });
  if (notice.level !== 'error' && !(notice.message && notice.problems?.length))
    setTimeout(() => dismissNotice(id), SHOWN_MILLISECONDS);
}

export function notifyFailure(error: unknown): void {
  if (!wasCancelled(error)) notify({ level: 'error', problems: problemsOf(error) });
}

/** Runs a user's action. If it throws, the error is shown as a notice and the result is undefined. */
export async function tryOrNotify<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    notifyFailure(error);
    return undefined;
  }
}
