import { isRecord } from '../../core/diff/facts';

/** The fields in which calls name the versions that they read, and those that group such fields. */
const NAMING = ['version', 'versions', 'before', 'after'];
const GROUPING = ['sides', 'state', 'request', 'before', 'after'];

/** Every version that a call's input names. A setting that is only being saved is not looked into. */
export function versionsNamedIn(input: unknown): string[] {
  if (!isRecord(input)) return [];
  return [
    ...NAMING.flatMap((field) => input[field]).filter((name) => typeof name === 'string'),
    ...GROUPING.flatMap((field) => versionsNamedIn(input[field])),
  ];
}
