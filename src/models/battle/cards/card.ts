import { say } from 'steelyard/model';
import type { BattleSetup, FighterRow, RowOf } from '../declaration';
import { ACTIONS, CONDITIONS, TRIGGERS } from '../declaration/cards';
import { toMilliseconds } from '../fighters/time';
import { numbered, STAT } from '../growth/stats';
import { worthOf } from './worth';

/**
 * `beforeBlow` is internal: conditions on defensive stats are checked before a blow at the hero, others before it
 * attacks.
 */
export const TRIGGER = numbered({ beforeBlow: '', ...TRIGGERS });
const DEFENSIVE = ['dodgeMelee', 'dodgeRanged', 'defence', 'healing'];

export const CONDITION = numbered(CONDITIONS);
export const ACTION = numbered(ACTIONS);

const SHORTEST_TIMER = 0.1;

type CardRow = RowOf<'card'>;

/** A row compiled for play. */
export class Card {
  readonly row: CardRow;
  readonly index: number;
  /** `grade` and `archetype` are row indexes in their tables. `archetype` is -1 for a card that has none. */
  readonly grade: number;
  readonly archetype: number;
  readonly trigger: number;
  readonly condition: number;
  readonly action: number;
  readonly stat: number;
  readonly count: number;
  /** In milliseconds. */
  readonly every: number = NaN;
  readonly chance: number = NaN;
  readonly threshold: number = NaN;
  readonly value: number = NaN;
  readonly paperDps: number = NaN;
  readonly paperEhp: number = NaN;

  constructor(row: CardRow, index: number, { inputs }: BattleSetup, hero: FighterRow) {
    this.row = row;
    this.index = index;
    this.grade = inputs.grade.findIndex(({ key }) => key === row.grade);
    this.archetype = inputs.archetype.findIndex(({ key }) => key === row.archetype);
    this.trigger =
      row.trigger === 'always' && row.condition !== 'none' && DEFENSIVE.includes(row.stat)
        ? TRIGGER.beforeBlow
        : TRIGGER[row.trigger];
    this.condition = CONDITION[row.condition];
    this.action = ACTION[row.action];
    this.stat = STAT[row.stat];
    this.count = row.count;
    this.every = toMilliseconds(row.every);
    this.chance = row.chance;
    this.threshold = row.threshold;
    this.value = row.value;
    ({ dps: this.paperDps, ehp: this.paperEhp } = worthOf(row, hero));
  }
}

/** Refuses a card that has no grade, or whose fields contradict each other. */
function checkCard({ refuse }: BattleSetup, row: CardRow): void {
  const refuseField = (field: keyof CardRow, en: string, ko: string) =>
    refuse({ input: 'card', key: row.key, field }, say(en, ko));
  if (row.grade === '') refuseField('grade', 'This card has no grade.', '이 카드에는 등급이 없습니다.');
  if (row.action === 'unknown') return;

  const { trigger, condition, action, stat } = row;
  const isLasting = trigger === 'camp' || (trigger === 'always' && condition === 'none');
  if (action === 'stat' && stat === 'none')
    refuseField(
      'stat',
      'This card changes a stat, but does not say which one.',
      '능력치를 바꾸는 카드인데 능력치가 지정되지 않았습니다.',
    );
  if (trigger === 'always' && action !== 'stat')
    refuseField(
      'trigger',
      'A card with the trigger Always can only change a stat.',
      '항상 발동하는 카드는 능력치만 바꿀 수 있습니다.',
    );
  if (trigger === 'always' && row.chance < 1)
    refuseField(
      'chance',
      'A card with the trigger Always cannot have a chance.',
      '항상 발동하는 카드에는 확률을 둘 수 없습니다.',
    );
  if (trigger === 'timer' && row.every < SHORTEST_TIMER)
    refuseField(
      'every',
      `A timer needs at least ${SHORTEST_TIMER} s.`,
      `주기는 ${SHORTEST_TIMER}초 이상이어야 합니다.`,
    );
  if (
    trigger === 'camp' &&
    (['damage', 'chain', 'stun', 'missile'].includes(action) || condition.startsWith('enemy'))
  )
    refuseField(
      'trigger',
      'A card with the trigger Camp cannot act on monsters, as a camp has none.',
      '캠프에는 몬스터가 없으므로, 캠프에서 발동하는 카드는 몬스터를 대상으로 할 수 없습니다.',
    );
  if (action === 'stat' && ['hp', 'hpRatio', 'shield'].includes(stat) && !isLasting)
    refuseField(
      'stat',
      'Maximum HP and shield can only be changed for the whole run. In a fight, use the action heal or shield.',
      '최대 체력과 보호막은 런 전체에 걸쳐서만 바꿀 수 있습니다. 전투 중에는 회복이나 보호막 효과를 쓰세요.',
    );
  if (action !== 'stat' && row.value < 0)
    refuseField(
      'value',
      'The value can be negative only if the card changes a stat.',
      '음수는 능력치에만 쓸 수 있습니다.',
    );
}

export function checkCards(setup: BattleSetup): void {
  const { inputs, warn } = setup;
  for (const row of inputs.card) checkCard(setup, row);
  const unknown = inputs.card.filter(({ action }) => action === 'unknown').map(({ key }) => key);
  if (unknown.length > 0)
    warn(
      { input: 'card', key: unknown[0], field: 'action' },
      say(
        `These cards are drafted, but their effect is not simulated: ${unknown.join(', ')}.`,
        `다음 카드는 뽑히지만 효과는 시뮬레이션되지 않습니다: ${unknown.join(', ')}.`,
      ),
    );
}
