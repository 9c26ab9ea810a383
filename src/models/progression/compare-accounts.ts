import { inTable, joined, percent, say, type Simulation, type Text } from 'steelyard/model';
import type { Account } from './account/account';
import { compileCatalog } from './account/catalog';
import { newAccount, presetAccount, savedAccount } from './account/starts';
import { reductionOf, Stats } from './account/stats';
import type { ProgressionSetup } from './declaration';
import { statMetrics, statRules } from './report/account-stats';

const STEPS = 20;
const [SHARED, SEPARATE] = [say('Shared cap', '상한 공유'), say('Separate factor', '별도 곱연산')];

/** Compares a shared defence cap with a separate factor, for `permanent` defence from promotion. Nothing is random. */
function defenceMetrics(
  { outputs, inputs, params }: ProgressionSetup,
  key: string,
  title: Text,
  permanent: number,
) {
  const { defenceCap: cap } = inputs.rules[0]!;
  const toughness = (inRun: number, isShared: boolean) =>
    1 / (1 - reductionOf(inRun, permanent, cap, isShared));
  const fixed = (name: string, place: ReturnType<typeof inTable>, value: number, unit?: 'share') => ({
    value,
    metric: outputs.distribution(`${key}.${name}`, { ...place, unit, keeps: 'mean' }),
  });
  const figure = (name: string, row: Text, value: number) =>
    fixed(name, inTable(say('Defence, either way', '방어 방식 비교'), row, title), value, 'share');
  const now = params.runDefence;
  const figures = [
    figure('defence', say('From promotion', '승급 방어'), permanent),
    figure(
      'shared',
      say('Reduction with a shared cap', '상한 공유 시 피해 감소'),
      reductionOf(now, permanent, cap, true),
    ),
    figure(
      'separate',
      say('Reduction as a separate factor', '별도 곱연산 시 피해 감소'),
      reductionOf(now, permanent, cap, false),
    ),
    figure(
      'switch',
      say('Effective HP, switching to separate', '별도 곱연산 전환 시 유효 체력 변화'),
      toughness(now, false) / toughness(now, true) - 1,
    ),
    figure(
      'worthlessFrom',
      say('With a shared cap, in-run defence stops helping at', '공유 시 인게임 방어가 무의미해지는 지점'),
      Math.max(0, cap - permanent),
    ),
    figure(
      'switchHurtsBelow',
      say('Switching is a loss below an in-run defence of', '전환이 손해인 인게임 방어 상한'),
      permanent > 0 ? Math.max(0, (cap - permanent) / (1 - permanent)) : 0,
    ),
  ];
  const label = joined([title, say('effective HP by in-run defence', '인게임 방어에 따른 유효 체력')], ': ');
  const chart = {
    kind: 'line',
    x: say('Defence gained in a run', '인게임에서 얻는 방어'),
    y: say('Times HP', '체력 대비 배수'),
  } as const;
  const curves = Array.from({ length: permanent > 0 ? STEPS + 1 : 0 }, (_, step) => step / STEPS).flatMap(
    (inRun) =>
      [true, false].map((isShared) =>
        fixed(
          `${isShared ? 'shared' : 'separate'}At${Math.round(inRun * 100)}`,
          inTable(label, percent(inRun), isShared ? SHARED : SEPARATE, { chart }),
          toughness(inRun, isShared),
        ),
      ),
  );
  return [...figures, ...curves];
}

/** Reports the stats of the given accounts and of any save file, without playing any days. */
export function compareAccounts(setup: ProgressionSetup): Simulation {
  const { inputs, params } = setup;
  const catalog = compileCatalog(setup);
  const stats = new Stats(setup, catalog);
  const given: [key: string, title: Text, account: Account][] = inputs.preset.map((row) => [
    row.key,
    row.name || row.key,
    presetAccount(setup, catalog, row),
  ]);
  if (params.save)
    given.push(['saveFile', say('The save file', '세이브 파일'), savedAccount(setup, catalog)]);
  if (given.length === 0) given.push(['new', say('A new account', '신규 계정'), newAccount(setup, catalog)]);
  const accounts = given.map(([key, title, account]) => {
    stats.measure(account);
    return {
      account,
      record: statMetrics(setup, stats, catalog.stats, { prefix: `${key}.`, title }),
      defence: defenceMetrics(setup, key, title, stats.defence),
    };
  });
  return {
    trial() {
      for (const { account, record, defence } of accounts) {
        record(account);
        for (const { metric, value } of defence) metric.record(value);
      }
      return 0;
    },
    assumptions: [
      say('These figures involve no chance.', '여기에는 확률 요소가 없습니다.'),
      ...statRules(setup),
    ],
  };
}
