import path from 'node:path';
import { z } from 'zod';
import { diffViewSchema, type DiffView } from '../../core/diff/project';
import { titleOf } from '../../core/history/describe';
import { WORKING } from '../../core/history/graph';
import { titleOfRevision } from '../../core/history/revision';
import { translator, type Translator } from '../../core/i18n/translator';
import { choicesSchema } from '../../core/sources/choices';
import type { DiffJob } from '../reports/tasks';
import type { Session } from '../session/session';
import type { Diff } from '../versions/tasks';
import { handler, type Context } from './handler';

/** Two files, or two states of the open project: by default its last version and the working state. */
const sidesSchema = z.union([
  z.strictObject({
    files: z.tuple([z.string().min(1), z.string().min(1)]),
    choices: choicesSchema.optional(),
  }),
  z.strictObject({ before: z.string().optional(), after: z.string().optional() }),
]);
export type Sides = z.infer<typeof sidesSchema>;

function jobFor(sides: Sides, view: DiffView, session: Session): DiffJob {
  if ('files' in sides) {
    const files = sides.files.map((file) => path.resolve(file)) as [string, string];
    return { files, choices: sides.choices ?? {}, view };
  }
  const { project } = session;
  const before = project.at(sides.before ?? project.history.current.head).hash;
  return { ...session.refTo(sides.after), before, view };
}

async function diff(sides: Sides, view: DiffView, { session, signal }: Context): Promise<Diff> {
  const job = jobFor(sides, view, session);
  if (!('files' in job)) return session.pool.run('diffSnapshots', job, { signal });
  if (session.host.origin === 'app') return session.pool.run('diffFiles', job, { signal });
  // The command line has no window to freeze, so it saves the time of starting a worker.
  const { diffFiles } = await import('../sources/compare-files');
  return diffFiles(job);
}

function namesOf(sides: Sides, session: Session, words: Translator): [string, string] {
  if ('files' in sides) {
    const names = sides.files.map((file) => path.basename(file)) as [string, string];
    return names[0] === names[1] ? sides.files : names;
  }
  const { history } = session.project;
  const nameOf = (version: string) => {
    const revision = session.project.revision(version);
    if (revision) return titleOfRevision(revision);
    return version === WORKING
      ? words.t('diffDocument.working')
      : (history.variant(version)?.name ?? titleOf(history.find(version), words));
  };
  return [nameOf(sides.before ?? history.current.head), nameOf(sides.after ?? WORKING)];
}

export const diffHandlers = {
  diff: handler(diffViewSchema.extend({ sides: sidesSchema }), ({ sides, ...view }, context) =>
    diff(sides, view, context),
  ),

  /** The bytes of a file that holds the whole diff. */
  exportDiff: handler(
    diffViewSchema.pick({ unchanged: true }).extend({
      sides: sidesSchema,
      format: z.enum(['md', 'html', 'xlsx']),
      language: z.enum(['en', 'ko']),
    }),
    ({ sides, format, language, ...view }, { session, signal }) => {
      const job = {
        diff: jobFor(sides, view, session),
        names: namesOf(sides, session, translator(language)),
      };
      return session.pool.run('exportDiff', { ...job, format, language }, { signal });
    },
  ),
};
