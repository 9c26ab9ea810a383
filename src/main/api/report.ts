import { z } from 'zod';
import { toHtml } from '../../core/documents/html';
import { toMarkdown } from '../../core/documents/markdown';
import { translator } from '../../core/i18n/translator';
import { writeReport } from '../report/report';
import { Lab, stateSchema } from '../studies/lab';
import { handler, type Context } from './handler';

export const reportHandlers = {
  /** The bytes of one file: about a proposal, or else the whole project. */
  writeReport: handler(
    z.object({
      format: z.enum(['html', 'md']),
      language: z.enum(['en', 'ko']),
      state: stateSchema.default({}),
      proposal: z.string().optional(),
      since: z.string().optional(),
    }),
    ({ format, language, ...request }, { session, signal, progress }: Context<number>) =>
      Lab.use(session, { signal }, async (lab) => {
        const document = await writeReport(
          lab,
          { ...request, projectName: session.opened!.name },
          translator(language),
          progress,
        );
        return {
          base64: Buffer.from((format === 'html' ? toHtml : toMarkdown)(document)).toString('base64'),
        };
      }),
  ),
};
