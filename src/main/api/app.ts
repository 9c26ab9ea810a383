import { z } from 'zod';
import { LIMITS, MEGABYTE } from '../../formats/common/limits';
import { models } from '../../models';
import type { ModelInfo } from '../../sdk';
import { describeExamples } from '../bundles/examples';
import { screenPreferencesSchema } from '../session/preferences';
import { handler, loadFormats } from './handler';

export const appHandlers = {
  describeApp: handler(z.void(), async (_, { session }) => ({
    examples: describeExamples(),
    author: session.author,
    recent: session.preferences.recent,
    preferences: screenPreferencesSchema.parse(session.preferences.read()),
    models: models.map(({ compile, ...info }): ModelInfo => info),
    extensions: (await loadFormats()).EXTENSIONS,
    exportFormats: (await loadFormats()).EXPORT_FORMATS,
    maxFileMegabytes: LIMITS.fileBytes / MEGABYTE,
    hasNativeDialogs: session.host.choosePaths !== undefined,
  })),

  savePreferences: handler(screenPreferencesSchema, (changes, { session }) => {
    session.preferences.update(changes);
    session.emit({ type: 'preferences' });
  }),
};
