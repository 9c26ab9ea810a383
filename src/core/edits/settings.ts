// The changes that save or delete a setting: a scenario, segment, target, study or proposal.
import { z } from 'zod';
import { checkKnobSpecs } from '../project/field-problems';
import { scenarioSchema, segmentSchema, targetSchema } from '../project/settings';
import { proposalSchema, studySchema } from '../project/study';
import { change } from './change';
import { addScenario } from './new-timeline';
import { deleteSetting, saveScenario, saveSegment, saveSetting, saveTarget } from './scenario-edits';
import { languageSchema } from './starter-tables';

/** `id` names the setting to replace. Without it, the setting is added. */
const saveSchema = z.object({ id: z.int().optional() });

export const settingChanges = {
  saveScenario: change(
    'save',
    saveSchema.extend({ scenario: scenarioSchema, language: languageSchema }),
    (draft, { id, scenario, language }, { models }) => {
      if (id === undefined) addScenario(draft, models, scenario, language);
      else draft.apply(saveScenario(draft.snapshot, models, scenario, id));
      return { name: scenario.name };
    },
  ),

  saveSegment: change(
    'save',
    saveSchema.extend({ segment: segmentSchema }),
    (draft, { id, segment }, { models }) => {
      draft.apply(saveSegment(draft.snapshot, models, segment, id));
      return { name: segment.name };
    },
  ),

  saveTarget: change('save', saveSchema.extend({ target: targetSchema }), (draft, { id, target }) => {
    draft.apply(saveTarget(draft.snapshot, target, id));
    return { name: target.name };
  }),

  saveStudy: change(
    'save',
    saveSchema.extend({ study: studySchema }),
    (draft, { id = draft.snapshot.nextId('studies'), study }) => {
      checkKnobSpecs(study.knobs);
      draft.apply(saveSetting(draft.snapshot, 'studies', study, id));
      return { name: study.name, id };
    },
  ),

  saveProposal: change(
    'save',
    saveSchema.extend({ proposal: proposalSchema }),
    (draft, { id = draft.snapshot.nextId('proposals'), proposal }) => {
      draft.apply(saveSetting(draft.snapshot, 'proposals', proposal, id));
      return { name: proposal.name, id };
    },
  ),

  deleteSetting: change(
    'delete',
    z.object({
      kind: z.enum(['scenarios', 'segments', 'targets', 'studies', 'proposals', 'models']),
      id: z.int(),
    }),
    (draft, { kind, id }) => {
      const name = draft.snapshot.byId(kind, id)?.name;
      draft.apply(deleteSetting(draft.snapshot, kind, id));
      return { name };
    },
  ),
};
