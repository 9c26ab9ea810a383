// The sentences about the enemies' table, and about how HP, speed, EXP and gold follow from it.
import { sourceText } from '../../binding/field-sources';
import type { FieldSource } from '../../project/settings';
import { isPlaceColumn } from '../../tables/family';
import { parseNumber } from '../../tables/numbers';
import { isNumeric, type TableShape } from '../../tables/table';
import { fieldAt, sourceAt, UNCHOSEN, withSource, withTyping, type ReadingDraft } from './draft';
import { newStep, PLACES, readRecipe, STEPS, writeRecipe, type Recipe, type StepKind } from './recipe';
import { GAP, tableOf, tablesUnder, textOfSentence, wordSentence } from './sentence';
import type { Option, ReadingContext, Sentence, Slot, Wording } from './sentence';
import { spellPath } from './slots';
import { sentenceOf } from './variants';

export const FIGURES = ['hp', 'speed', 'exp', 'gold'] as const;
export type Figure = (typeof FIGURES)[number];

type Operand = [formula: string, label: string];

const numbersIn = (table?: TableShape) =>
  (table?.columns ?? []).filter((column) => isNumeric(column) || column.formula).map(({ name }) => name);

function operandsOf(context: ReadingContext): Operand[] {
  const { words, draft } = context;
  const isOneTable = draft.binding.triggers?.table === draft.binding.waves?.table;
  const of = (owner: 'wave' | 'group' | 'stage', input: string) =>
    numbersIn(tableOf(context, input)).map((name): Operand => [
      `${owner}.${spellPath(name)}`,
      words.t(`operand.${owner}`, { name }),
    ]);
  const { columns } = tableOf(context, 'enemies')!;
  return [
    // A column with a unit or a typo in it is text, and may still be the one that is meant.
    ...columns
      .toSorted((a, b) => Number(isNumeric(b)) - Number(isNumeric(a)))
      .map(({ name }): Operand => [spellPath(name), name]),
    // A Godot scene keeps its figures on child nodes, which are rows of a child table.
    ...tablesUnder(context.tables, tableOf(context, 'enemies')).flatMap(({ table, path }) =>
      numbersIn({ ...table, columns: table.columns.filter((column) => !isPlaceColumn(column)) }).map(
        (name): Operand => {
          const [values, label] = [`${spellPath(path)}.${spellPath(name)}`, `${path}.${name}`];
          return table.parent?.kind === 'map'
            ? [`max(${values})`, label]
            : [`sum(${values})`, words.t('operand.total', { name: label })];
        },
      ),
    ),
    ...of('wave', 'waves'),
    ...(isOneTable ? [] : of('group', 'triggers')),
    ...of('stage', 'stage'),
    ...Object.entries(PLACES).map(([name, formula]): Operand => [
      formula,
      words.t(`operand.${name as keyof typeof PLACES}`),
    ]),
  ];
}

/** For each child table of the enemies that has two columns of numbers, those columns. */
const lootTables = (context: ReadingContext): Operand[][] =>
  tablesUnder(context.tables, tableOf(context, 'enemies'))
    .map(({ table, path }) =>
      numbersIn({ ...table, columns: table.columns.filter((column) => !isPlaceColumn(column)) }).map(
        (name): Operand => [`${spellPath(path)}.${spellPath(name)}`, `${path}.${name}`],
      ),
    )
    .filter((columns) => columns.length > 1);

function operandSlot(
  { words }: ReadingContext,
  label: string,
  offered: Operand[],
  operand: string,
  change: (operand: string) => ReadingDraft,
): Slot {
  const isNumber = parseNumber(operand) !== null;
  const isOffered = isNumber || operand === UNCHOSEN || offered.some(([formula]) => formula === operand);
  const all: Operand[] = isOffered ? offered : [[operand, operand], ...offered];
  const options = (): Option[] => [
    ...all.map(([id, text]) => ({ id, label: text, choose: () => change(id) })),
    { id: '#', label: words.t('setup.typedNumber'), choose: () => change(isNumber ? operand : '1') },
  ];
  const enter = (text: string) => change(String(parseNumber(text) ?? operand));
  return {
    label,
    text: isNumber ? operand : (all.find(([formula]) => formula === operand)?.[1] ?? GAP),
    isOpen: operand === UNCHOSEN,
    list: { value: isNumber ? '#' : operand, options },
    typed: isNumber ? { kind: 'number', text: operand, enter } : undefined,
  };
}

export function recipeOf(source: FieldSource): Recipe | undefined {
  if (typeof source === 'string') return { base: [source && spellPath(source)], steps: [] };
  return readRecipe(sourceText(source));
}

function figureSentences(context: ReadingContext, figure: Figure): Sentence[] {
  const { draft, words } = context;
  const path = `enemies.${figure}`;
  const [source, label] = [sourceAt(draft, path), words.text(fieldAt(path)!.label)];
  const read = source === undefined ? undefined : recipeOf(source);
  const recipe = draft.typed?.includes(path) ? undefined : read;
  const bind = (chosen?: FieldSource, isTyping = false) =>
    withTyping(withSource(draft, path, chosen), path, isTyping);
  const save = (changed: Recipe) => {
    const formula = writeRecipe(changed);
    const column = tableOf(context, 'enemies')!.columns.find(({ name }) => spellPath(name) === formula);
    return bind(column?.name ?? (parseNumber(formula) === null ? { formula } : { constant: formula }));
  };
  const option = (id: Wording, choose: () => ReadingDraft): Option => ({
    id,
    label: wordSentence(words, id, (name) => (name === 'figure' ? label : undefined)),
    choose,
  });
  const [operands, loot] = [source === undefined ? [] : operandsOf(context), lootTables(context)];
  const formula = typeof source === 'string' ? read!.base[0]! : source ? sourceText(source) : '';
  const wording: Wording =
    source === undefined
      ? 'figureNone'
      : !recipe
        ? 'figureFormula'
        : recipe.base[1]
          ? 'figureExpected'
          : 'figureBase';
  const likelyLoot = loot.find((columns) => columns[0]![1].toLowerCase().includes(figure)) ?? loot[0];
  const ways = [
    option('figureBase', () => (read?.base.length === 1 && formula ? save(read) : bind(UNCHOSEN))),
    ...(likelyLoot
      ? [option('figureExpected', () => save({ base: likelyLoot.slice(0, 2).map(([id]) => id), steps: [] }))]
      : []),
    option('figureFormula', () => bind({ formula }, true)),
    option('figureNone', () => bind()),
  ];
  const first = {
    id: path,
    wording,
    about: [path],
    isRare: source === undefined && figure !== 'hp',
    // Many games raise HP from wave to wave in their code.
    isAssumed: figure === 'hp' && source !== undefined && draft.binding.waves !== undefined,
    others: () => ways.filter(({ id }) => id !== wording),
  };
  const named = { figure: { label, text: label } };
  if (source === undefined) return [{ ...first, slots: named }];
  if (!recipe) {
    const enter = (text: string) => bind({ formula: text }, true);
    const typed = { kind: 'formula', text: formula, input: 'enemies', enter } as const;
    const a = { label, text: formula, isOpen: !formula.trim(), typed };
    return [{ ...first, slots: { ...named, a }, ending: { figure, steps: () => [] } }];
  }

  const { base, steps } = recipe;
  const siblings = (operand: string) => loot.find((columns) => columns.some(([id]) => id === operand)) ?? [];
  // A value and its chance are in one table, so the chance follows the value into another.
  const chanceFor = (value: string) =>
    siblings(value) === siblings(base[0]!)
      ? base[1]!
      : (siblings(value).findLast(([id]) => id !== value)?.[0] ?? '1');
  const slots: Sentence['slots'] = base[1]
    ? {
        a: operandSlot(context, label, loot.flat(), base[0]!, (a) =>
          save({ base: [a, chanceFor(a)], steps }),
        ),
        b: operandSlot(context, words.t('setup.chanceOf', { label }), siblings(base[0]!), base[1], (b) =>
          save({ base: [base[0]!, b], steps }),
        ),
      }
    : { a: operandSlot(context, label, operands, base[0]!, (a) => save({ base: [a], steps })) };
  const stepsAt = (at: number, count: number) =>
    (Object.keys(STEPS) as StepKind[]).map((kind) =>
      option(kind, () => save({ base, steps: steps.toSpliced(at, count, newStep(kind)) })),
    );
  const later = steps.map((step, at): Sentence => {
    const slotAt = (operand: string, place: number) =>
      operandSlot(
        context,
        words.t('setup.stepOf', { label, step: at + 1, place: place + 1 }),
        operands,
        operand,
        (chosen) =>
          save({ base, steps: steps.with(at, { ...step, operands: step.operands.with(place, chosen) }) }),
      );
    return {
      id: `${path}.${at}`,
      wording: step.kind,
      slots: Object.fromEntries(step.operands.map((operand, place) => ['ab'[place], slotAt(operand, place)])),
      about: [],
      isStep: true,
      others: () => [
        ...stepsAt(at, 1).filter(({ id }) => id !== step.kind),
        ...(at > 0
          ? [
              option('moveEarlier', () =>
                save({ base, steps: steps.toSpliced(at - 1, 2, step, steps[at - 1]!) }),
              ),
            ]
          : []),
        option('remove', () => save({ base, steps: steps.toSpliced(at, 1) })),
      ],
    };
  });
  const sentences: Sentence[] = [{ ...first, slots: { ...named, ...slots } }, ...later];
  const ending = { figure, steps: () => (base[0] === UNCHOSEN ? [] : stepsAt(steps.length, 0)) };
  return sentences.with(-1, { ...sentences.at(-1)!, ending });
}

export function enemySentences(context: ReadingContext): Sentence[] {
  const table = sentenceOf(context, 'enemies', [
    { say: 'enemies', needs: ['enemies'], may: { 'enemies.id': 'key' } },
    { say: 'enemiesNone' },
  ]);
  return [
    table,
    ...(tableOf(context, 'enemies') ? FIGURES : []).flatMap((one) => figureSentences(context, one)),
  ];
}

/** How a figure is worked out, in words. It is undefined for a formula that the steps cannot express. */
export function spellFigure(context: ReadingContext, figure: Figure): string | undefined {
  const sentences = tableOf(context, 'enemies') ? figureSentences(context, figure) : [];
  if (sentences.length === 0 || sentences[0]!.wording === 'figureFormula') return undefined;
  return sentences.map((sentence) => textOfSentence(context.words, sentence)).join(' ');
}
