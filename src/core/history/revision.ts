// A commit of the game's git repository can be read wherever a version can.

const PREFIX = 'git:';
const SHORT_DIGITS = 7;

export interface Commit {
  id: string;
  subject: string;
  author: string;
  time: string;
}

/** A commit, with the branch or tag by which it is offered. */
export interface Revision extends Commit {
  ref?: string;
}

/** The version name for what git calls `revision`. */
export const gitVersion = (revision: string): string => PREFIX + revision;

/** What git calls the version `git:main`. It is undefined for any other name. */
export const revisionIn = (version: string): string | undefined =>
  version.startsWith(PREFIX) ? version.slice(PREFIX.length) : undefined;

export const shortId = ({ id }: Commit): string => id.slice(0, SHORT_DIGITS);

export const titleOfRevision = (revision: Revision): string =>
  `${revision.ref ?? shortId(revision)} · ${revision.subject}`;
