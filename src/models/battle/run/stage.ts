// A stage's rows, compiled for play.
import { say, Weighted } from 'steelyard/model';
import { Formation } from '../combat/formation';
import type { BattleSetup, RowOf } from '../declaration';
import { loadoutOf, type Loadout } from '../growth/loadouts';

export type NodeType = RowOf<'nodeType'>;

export interface SubMap {
  row: RowOf<'subMap'>;
  /** The node types to draw from: all of them, only the fights, or all but the fights. */
  nodes: Record<'any' | 'fights' | 'others', Weighted<{ type: NodeType }>>;
  patterns: Weighted<{ formation: Formation }>;
  /** The sub-map's last node, if it has a boss. */
  boss: { formation: Formation; gold: number } | null;
}

export interface Stage {
  row: RowOf<'stage'>;
  /** The stage's row index, which also selects its own part of the random streams. */
  index: number;
  subMaps: SubMap[];
  loadout: Loadout;
  goldFactor: number;
}

const byKey = <Row extends { key: string }>(rows: readonly Row[]) =>
  new Map(rows.map((row) => [row.key, row]));

export function compileStages(setup: BattleSetup, keys: readonly string[]): Stage[] {
  const { inputs, params } = setup;
  const monsters = byKey(inputs.monster);
  const patterns = byKey(inputs.pattern);
  const nodeTypes = byKey(inputs.nodeType);
  const formations = new Map<string, Formation>();
  const listed = (names: readonly string[]) => names.map((key) => monsters.get(key)!);
  const needed = <Row>(row: Row | undefined, input: string, key: string, field: string) =>
    row ??
    setup.refuse({ input, key, field }, say('This cell needs the key of a row.', '행을 지정해야 합니다.'));

  function formationOf(odds: RowOf<'patternOdds'>): Formation {
    const pattern = needed(patterns.get(odds.pattern), 'patternOdds', odds.key, 'pattern');
    const { key, front, middle, waiting } = pattern;
    needed(front[0], 'pattern', key, 'front');
    if (!formations.has(key))
      formations.set(key, new Formation([listed(front), listed(middle), listed(waiting)], setup));
    return formations.get(key)!;
  }

  function bossOf({ key }: RowOf<'subMap'>): SubMap['boss'] {
    const [boss, second] = inputs.boss.filter(({ subMap }) => subMap === key);
    if (second)
      setup.refuse(
        { input: 'boss', key: second.key, field: 'subMap' },
        say('This sub-map has a boss already.', '이 서브맵에는 이미 보스가 있습니다.'),
      );
    if (!boss) return null;
    const monster = needed(monsters.get(boss.monster), 'boss', boss.key, 'monster');
    return { formation: new Formation([[monster], listed(boss.escort), []], setup), gold: boss.gold };
  }

  function subMapOf(row: RowOf<'subMap'>): SubMap {
    const odds = inputs.nodeOdds
      .filter(({ group }) => group === row.nodeGroup)
      .map(({ key, nodeType, weight }) => ({
        weight,
        type: needed(nodeTypes.get(nodeType), 'nodeOdds', key, 'nodeType'),
      }));
    const among = (fits: (isFight: boolean) => boolean) =>
      new Weighted(odds, ({ type, weight }) => (fits(type.kind === 'fight') ? weight : 0));
    const nodes = {
      any: among(() => true),
      fights: among((isFight) => isFight),
      others: among((isFight) => !isFight),
    };
    const own = inputs.patternOdds
      .filter(({ group }) => group === row.patternGroup)
      .map((odds) => ({ ...odds, formation: formationOf(odds) }));
    const subMap = { row, nodes, patterns: new Weighted(own, ({ weight }) => weight), boss: bossOf(row) };
    const refuseGroup = (field: string) =>
      setup.refuse(
        { input: 'subMap', key: row.key, field },
        say(
          'At least one row of this group needs a weight above 0.',
          '이 그룹에는 가중치가 있는 행이 없습니다.',
        ),
      );
    if (nodes.any.items.length === 0) refuseGroup('nodeGroup');
    if (nodes.fights.items.length > 0 && subMap.patterns.items.length === 0) refuseGroup('patternGroup');
    return subMap;
  }

  if (inputs.stage.length === 0)
    setup.refuse(
      { param: 'stage' },
      say('The table of stages is empty.', '스테이지 테이블이 비어 있습니다.'),
    );
  return keys.map((key) => {
    const index = inputs.stage.findIndex((row) => row.key === key);
    const row = inputs.stage[index]!;
    const own = inputs.subMap.filter(({ stage }) => stage === key).slice(0, params.subMaps || Infinity);
    if (own.length === 0)
      setup.refuse(
        { input: 'stage', key },
        say(`Stage ${key} has no sub-map.`, `스테이지 ${key}에 서브맵이 없습니다.`),
      );
    return {
      row,
      index,
      subMaps: own.map(subMapOf),
      loadout: loadoutOf(setup, params.loadout[0] ?? row.loadout),
      goldFactor: row.goldFactor * (inputs.difficulty[0]?.gold ?? 1),
    };
  });
}

/** Compiles the stage that the `stage` parameter names, or else the first. */
export const chosenStage = (setup: BattleSetup): Stage =>
  compileStages(setup, [setup.params.stage[0] ?? setup.inputs.stage[0]?.key ?? ''])[0]!;
