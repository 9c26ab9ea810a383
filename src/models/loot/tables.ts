// Compiles drop rows into nested loot tables.
import { say, Weighted } from 'steelyard/model';
import type { DropRow, LootSetup } from './declaration';

const NOTHING = /^(?:|nothing|none|empty|-|없음|꽝|なし|无)$/i;
const MAX_DEPTH = 100;
/** Three rows of 0.333 count as 100%. */
const SUM_TOLERANCE = 0.0011;

const IF_ITEM = say(
  'If it is just an item, say so in the settings, under “An item named like a loot table”.',
  '그냥 아이템이라면 설정의 “드롭 그룹과 이름이 같은 아이템”에서 고르세요.',
);

export interface Entry {
  /** The item's index, or -1 if the entry gives no item. */
  item: number;
  table: LootTable | null;
  /** The chance that the entry drops once it is drawn or rolled. */
  chance: number;
  min: number;
  max: number;
}

export interface LootTable {
  name: string;
  /** One of these is drawn. */
  drawn: Weighted<Entry>;
  /** Each of these is rolled. */
  rolled: Entry[];
}

/** `items` lists every reachable item with a weight or a chance above 0. One may still never drop, if the other is 0. */
export function compileTables({ inputs, params, refuse, ask }: LootSetup) {
  const groups = Map.groupBy(inputs.drop, ({ table }) => table);
  const hasOwnColumn = inputs.drop.some(({ nested }) => nested !== '');
  const nestedIn = ({ nested, item }: DropRow) =>
    hasOwnColumn ? nested : groups.has(item) && params.nesting !== 'item' ? item : '';
  const place = ({ key }: DropRow, field: string) => ({ input: 'drop', key, field });
  const [items, compiled] = [new Map<string, number>(), new Map<string, LootTable>()];

  function entryOf(row: DropRow, ancestors: string[]): Entry {
    const inner = nestedIn(row);
    const where = place(row, hasOwnColumn ? 'nested' : 'item');
    const refuseNesting = (en: string, ko: string) => refuse(where, say(en, ko));
    if (inner && !hasOwnColumn && params.nesting === 'unsaid')
      ask(
        where,
        'nesting',
        say(
          `The item “${inner}” has the name of a loot table. Does such an item roll that table, or is it just an item?`,
          `아이템 “${inner}”의 이름이 드롭 그룹과 같습니다. 이런 아이템은 그 그룹을 굴리나요, 아니면 그냥 아이템인가요?`,
        ),
      );
    if (inner && ancestors.includes(inner)) {
      const circle = [...ancestors, inner].join(' → ');
      refuseNesting(
        `This loot table contains itself: ${circle}.${hasOwnColumn ? '' : ` ${IF_ITEM.en}`}`,
        `드롭 그룹이 자기 자신을 포함합니다: ${circle}.${hasOwnColumn ? '' : ` ${IF_ITEM.ko}`}`,
      );
    }
    if (inner && !groups.has(inner))
      refuseNesting(`There is no loot table “${inner}”.`, `드롭 그룹 “${inner}”이(가) 없습니다.`);
    if (inner && ancestors.length >= MAX_DEPTH)
      refuseNesting(
        'Loot tables are nested at most 100 deep.',
        '드롭 그룹은 최대 100단계까지 중첩할 수 있습니다.',
      );
    const max = row.max === '' ? row.min : row.max;
    if (inner && max > 1000)
      refuse(
        place(row, row.max === '' ? 'min' : 'max'),
        say('A nested table is rolled at most 1,000 times.', '하위 그룹은 최대 1,000번까지 굴립니다.'),
      );
    const isItem = !inner && max > 0 && !NOTHING.test(row.item);
    if (isItem && !items.has(row.item)) items.set(row.item, items.size);
    return {
      item: isItem ? items.get(row.item)! : -1,
      table: inner && max > 0 ? tableOf(inner, ancestors) : null,
      chance: row.chance === '' ? 1 : row.chance,
      min: row.min,
      max,
    };
  }

  /** Chances that add up to 100% may be the shares of one draw, and are then played as weights. */
  function asDrawn(rows: DropRow[]): DropRow[] {
    const total = rows.reduce((sum, { chance }) => sum + Number(chance), 0);
    const mayBeOneDraw =
      rows.length > 1 && rows.every(({ weight }) => weight === '') && Math.abs(total - 1) <= SUM_TOLERANCE;
    if (!mayBeOneDraw || params.chances === 'each') return rows;
    if (params.chances === 'unsaid')
      ask(
        place(rows[0]!, 'chance'),
        'chances',
        say(
          'These chances add up to 100%. Does exactly one of the rows drop, or is each rolled by itself?',
          '확률의 합이 100%입니다. 이 중 한 행만 나오나요, 아니면 행마다 따로 굴리나요?',
        ),
      );
    return rows.map((row) => ({ ...row, weight: row.chance, chance: '' }));
  }

  function tableOf(name: string, ancestors: string[]): LootTable {
    if (compiled.has(name)) return compiled.get(name)!;
    const rows = asDrawn(
      groups.get(name)!.filter(({ weight, chance }) => Number(weight) > 0 || Number(chance) > 0),
    );
    const weights = new Map(rows.map((row) => [entryOf(row, [...ancestors, name]), row.weight]));
    const entries = [...weights.keys()];
    const table = {
      name,
      drawn: new Weighted(entries, (entry) => Number(weights.get(entry))),
      rolled: entries.filter((entry) => weights.get(entry) === ''),
    };
    return compiled.set(name, table).get(name)!;
  }

  const inner = new Set(inputs.drop.map(nestedIn).filter(Boolean));
  const outermost = [...groups.keys()].filter((name) => !inner.has(name));
  const name = params.table || (outermost[0] ?? inputs.drop[0]?.table ?? '');
  if (!groups.has(name)) {
    const known = outermost.slice(0, 20).join(', ');
    refuse(
      { param: 'table' },
      say(
        `No row belongs to the loot table “${name}”. There are: ${known}.`,
        `드롭 그룹 “${name}”에 속한 행이 없습니다. 있는 그룹: ${known}.`,
      ),
    );
  }
  const root = tableOf(name, []);
  const nested = [...compiled.keys()].filter((other) => other !== name);
  const otherTables = params.table ? [] : outermost.slice(1);
  return { root, items: [...items.keys()], nested, otherTables, firstRow: groups.get(name)![0]! };
}
