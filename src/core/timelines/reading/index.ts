// Puts a timeline's binding into plain sentences. The set-up screen offers their choices, and the rest only print them.
import type { Text } from '../../../sdk';
import { describeUnit } from '../../binding/describe-reading';
import type { ScenarioDraft } from '../../binding/questions';
import { statedUnit, unitsFor } from '../../binding/units';
import { everyTranslator } from '../../i18n/translator';
import type { ColumnUnit } from '../../project/settings';
import type { Snapshot } from '../../project/snapshot';
import { fieldAt, INPUTS, sourceAt, splitPath, withSource, withTable } from './draft';
import { enemySentences } from './enemies';
import { keyframeSentences } from './keyframes';
import { SECTIONS, tableOf, textOfSentence, wordSentence } from './sentence';
import type { ReadingContext, Section, Sentence } from './sentence';
import { sourceSlot, tableSlot } from './slots';
import { spawnSentences } from './spawns';
import { stageSentences } from './stages';
import { waveSentences } from './waves';

const SENTENCES = {
  waves: waveSentences,
  spawns: spawnSentences,
  keyframes: keyframeSentences,
  enemies: enemySentences,
  stages: stageSentences,
};

/** The unit of a field's column, if the field has several to choose from. */
function unitSentence(context: ReadingContext, path: string): Sentence[] {
  const { draft, words, units } = context;
  const [[input, name], field] = [splitPath(path), fieldAt(path)];
  const column = tableOf(context, input)?.columns.find((any) => any.name === sourceAt(draft, path));
  if (!column || field?.kind !== 'number' || !field.unit) return [];
  const bound = draft.binding[input]!;
  const choice = units?.find((any) => any.input === input && any.field === name);
  const unit = bound.units?.[name!] ?? statedUnit(field, column) ?? unitsFor(field)[0]!;
  const labelOf = (any: ColumnUnit) =>
    choice ? describeUnit(field, any, choice.example, words) : words.t(`columnUnit.${any}`);
  const options = () =>
    unitsFor(field).map((id) => {
      const changed = { ...bound, units: { ...bound.units, [name!]: id } };
      return {
        id,
        label: labelOf(id),
        choose: () => ({ ...draft, binding: { ...draft.binding, [input]: changed } }),
      };
    });
  const label = words.t('reading.unitFor', { label: column.name });
  const slots = {
    column: { label, text: column.name },
    unit: { label, text: labelOf(unit), list: { value: unit, options } },
  };
  const isRare = unit === unitsFor(field)[0];
  return [{ id: `${path} unit`, wording: 'unit', slots, about: [], isRare, isStep: true, others: () => [] }];
}

/** A bound table or field that no sentence names still has its effect, so it is shown by its label. */
function otherFields(context: ReadingContext, said: Set<string>): Sentence[] {
  const { draft, words } = context;
  return Object.entries(INPUTS)
    .flatMap(([input, { fields }]) => [input, ...Object.keys(fields).map((field) => `${input}.${field}`)])
    .filter((path) => sourceAt(draft, path) !== undefined && !said.has(path))
    .map((path) => {
      const isTable = path in INPUTS;
      const value = (isTable ? tableSlot : sourceSlot)(context, path);
      const label = wordSentence(words, 'remove', () => undefined);
      return {
        id: `${path} other`,
        wording: 'otherField',
        slots: { field: { label: value.label, text: value.label }, value },
        about: [path],
        others: () => [
          { id: 'remove', label, choose: () => (isTable ? withTable : withSource)(draft, path) },
        ],
      };
    });
}

/** Every sentence that applies to a draft, by section. */
export function readingOf(context: ReadingContext): { section: Section; sentences: Sentence[] }[] {
  const sections = SECTIONS.map((section) => ({ section, sentences: SENTENCES[section](context) }));
  const said = new Set(sections.flatMap(({ sentences }) => sentences).flatMap(({ about }) => about));
  return sections.map(({ section, sentences }) => ({
    section,
    sentences: [...sentences, ...(section === 'spawns' ? otherFields(context, said) : [])].flatMap(
      (sentence) => [sentence, ...sentence.about.flatMap((path) => unitSentence(context, path))],
    ),
  }));
}

/** The reading as plain text, without the sentences that only say that something uncommon is absent. */
export const spellReading = (context: ReadingContext): string[] =>
  readingOf(context)
    .flatMap(({ sentences }) => sentences)
    .filter(({ isRare }) => !isRare)
    .reduce<string[]>((lines, sentence) => {
      const text = textOfSentence(context.words, sentence);
      return sentence.isStep ? lines.with(-1, `${lines.at(-1)} ${text}`) : [...lines, text];
    }, []);

export function describeTimelineReading(snapshot: Snapshot, draft: ScenarioDraft): Text[] {
  const tables = snapshot.all('tables');
  const [english, korean] = everyTranslator().map((words) => spellReading({ tables, draft, words }));
  return english!.map((en, at) => ({ en, ko: korean![at] }));
}
