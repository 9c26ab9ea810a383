// The sentences that say which enemies a row of spawns or a keyframe brings.
import { sourceAt } from './draft';
import { isUnder, tableOf, tablesUnder, type ReadingContext, type Sentence } from './sentence';
import { sentenceOf, type Variant } from './variants';

const DRAWING = ['triggers', 'rates', 'mixKeys'] as const;
type Drawing = (typeof DRAWING)[number];

export function whoSentences(context: ReadingContext, input: Drawing): Sentence[] {
  const { draft } = context;
  const at = (field: string) => `${input}.${field}`;
  const has = (path: string) => sourceAt(draft, path) !== undefined;
  const isDrawnFromMix = (other: string) => has(`${other}.mixId`) || isUnder(context, 'mix', other);
  // The one table of mixes must stay while another input draws from it.
  const isShared = DRAWING.some((other) => other !== input && isDrawnFromMix(other));
  const may = { 'mix.weight': 'one' } as const;
  const nested = tablesUnder(context.tables, tableOf(context, input)).map(({ table }) => table.name);
  const mixes: (Variant | false)[] = isShared
    ? [{ say: 'whoSharedMix', needs: [at('mixId')] }]
    : [
        nested.length > 0 && { say: 'whoNestedMix', needs: ['mix', 'mix.enemyType'], may },
        { say: 'whoLinkedMix', needs: ['mix', 'mix.enemyType', 'mix.mixId', at('mixId')], may },
      ];
  const who = sentenceOf(context, at('who'), [
    { say: 'whoNamed', needs: [at('enemyType')] },
    { say: 'whoByRoster', needs: [at('weights')] },
    ...mixes,
    { say: 'whoUnnamed', isRare: input === 'rates' && has('mixKeys') },
  ]);
  if (who.wording === 'whoNestedMix') {
    const { list, ...slot } = who.slots.table!;
    const options = () => list!.options().filter(({ id }) => nested.includes(id));
    const table = { ...slot, isOpen: !nested.includes(list!.value), list: { ...list!, options } };
    return [{ ...who, slots: { ...who.slots, table } }];
  }
  if (who.wording !== 'whoNamed' || has(at('counts'))) return [who];

  const isList = tableOf(context, input)?.columns.some(
    ({ name, type }) => name === sourceAt(draft, at('enemyType')) && type === 'list',
  );
  const fixes = input === 'triggers' ? { 'triggers.listMeans': 'mix' } : undefined;
  const list = sentenceOf(context, at('list'), [
    { say: 'listEvenly', fixes, isRare: !isList, isAssumed: isList },
    { say: 'listFirst', needs: [at('firstShare')], fixes, isAssumed: true },
    { say: 'listWeights', needs: [at('weights')], fixes },
    fixes && { say: 'listEach', fixes: { 'triggers.listMeans': 'each' }, isAssumed: true },
  ]);
  return [who, list];
}
