import { z } from 'zod';
import { findNamed, refuse } from '../../core/base/problems';
import type { Document } from '../../core/documents/document';
import { toHtml } from '../../core/documents/html';
import { toMarkdown } from '../../core/documents/markdown';
import { sheetDocument } from '../../core/documents/sheets';
import { translator } from '../../core/i18n/translator';
import { runRequestSchema } from '../../core/scenarios/request';
import { writeReport } from '../reports/report';
import { ScenarioRunner, runStateSchema } from '../runs/scenario-runner';
import { handler, type Context } from './handler';

const formSchema = z.object({ format: z.enum(['html', 'md']), language: z.enum(['en', 'ko']) });

const bytesOf = (document: Document, format: 'html' | 'md') => ({
  base64: Buffer.from((format === 'html' ? toHtml : toMarkdown)(document)).toString('base64'),
});

export const reportHandlers = {
  /** Returns one of a scenario's sheets as a file. The default is the first that is meant for players. */
  writeSheet: handler(
    formSchema.extend({
      request: runRequestSchema,
      snapshot: z.string().optional(),
      sheet: z.string().optional(),
    }),
    async ({ format, language, request, snapshot, sheet: name }, { session: { project, pool }, signal }) => {
      const run = {
        file: project.database,
        snapshot: snapshot ?? project.at(request.version).hash,
        request: { ...request, omitTargets: true },
      };
      const { sheets = [] } = (await pool.run('prepare', run, { signal })).outline;
      const sheet =
        name === undefined
          ? (sheets.find(({ isPublic }) => isPublic) ??
            refuse('nothingToPublish', { name: request.scenario }))
          : findNamed(sheets, name, 'unknownFigures');
      return bytesOf(sheetDocument(sheet, translator(language)), format);
    },
  ),

  /** Returns a report as a file. It is about a proposal if one is named, and otherwise about the whole project. */
  writeReport: handler(
    formSchema.extend({
      state: runStateSchema.default({}),
      proposal: z.string().optional(),
      since: z.string().optional(),
    }),
    ({ format, language, ...request }, { session, signal, progress }: Context<number>) =>
      ScenarioRunner.use(session, { signal }, async (runner) => {
        if (request.since !== undefined) await session.current.revisions.load([request.since], signal);
        const document = await writeReport(
          runner,
          { ...request, projectName: session.project.name },
          translator(language),
          progress,
        );
        return bytesOf(document, format);
      }),
  ),
};
