import { joined, percent, say, type Simulation, type Text } from 'steelyard/model';
import { compileCatalog, type Catalog } from './account/catalog';
import { luckyDropsOf } from './account/lucky-drops';
import { AccountSimulation } from './account/simulation';
import { newAccount, presetAccount, savedAccount } from './account/starts';
import { Stats } from './account/stats';
import { params as declared, type ProgressionSetup } from './declaration';
import { CURRENCIES } from './declaration/common';
import { poolPlayed, termsOf } from './gacha/terms';
import { statMetrics, statRules } from './report/account-stats';
import { accountTracer } from './report/account-trace';
import { costSheet, milestones } from './report/milestones';
import { spending } from './report/spending';

function firstAccount(setup: ProgressionSetup, catalog: Catalog) {
  const { inputs, params } = setup;
  const preset = inputs.preset.find(({ key }) => key === params.start[0]);
  if (preset && params.save)
    setup.refuse(
      { param: 'start' },
      say(
        'Start from a save file or from a given account, not both.',
        '세이브 파일과 예시 계정 중 하나에서만 시작할 수 있습니다.',
      ),
    );
  if (params.save) return savedAccount(setup, catalog);
  return preset ? presetAccount(setup, catalog, preset) : newAccount(setup, catalog);
}

function assumptions(setup: ProgressionSetup, { banner }: AccountSimulation): Text[] {
  const { inputs, params } = setup;
  const aside = percent(params.currency === 'gold' ? params.goldShare : params.gemShare);
  const currency = CURRENCIES[params.currency];
  const policy = joined([declared.policy.label, declared.policy.options[params.policy]], ': ');
  const priorities = params.policy === 'priority' ? ` (${params.priority})` : '';
  const savesUp = say(
    'The player saves up for the next purchase, even when something else is affordable.',
    '다른 것을 살 수 있어도 다음 목표를 위해 모읍니다.',
  );
  const fusion = joined([declared.fusion.label, declared.fusion.options[params.fusion]], ': ');
  const failure = params.forging
    ? say('A failed fusion loses its copies.', '융합에 실패하면 재료를 잃습니다.')
    : say('It never fails.', '실패하지 않습니다.');
  const lines: (Text | false)[] = [
    joined([policy, priorities, '. ', savesUp], ''),
    say(
      'Each day that is played brings its income, then its pulls, then its purchases. Days to a milestone count only the accounts that reach it.',
      '접속한 날마다 수입, 뽑기, 구매 순으로 진행합니다. 마일스톤 일수는 도달한 계정 기준입니다.',
    ),
    inputs.promotion.length > 0 &&
      say(
        'A promotion’s row is the cost of going from its star to the next, so the last row is never paid.',
        '승급 행의 비용은 그 성급에서 다음 성급으로 가는 비용이므로 마지막 행은 내지 않습니다.',
      ),
    inputs.item.length > 0 &&
      say(
        'The highest grade is worn in each slot, and only what is worn is upgraded.',
        '부위마다 가장 높은 등급을 착용하고, 착용한 장비만 강화합니다.',
      ),
    inputs.item.length > 0 && joined([fusion, failure], '. '),
    inputs.shop.length > 0 &&
      say(
        'The shop is used only for an item that would be worn. Its entries for goods are not bought.',
        '상점에서는 착용할 장비만 삽니다. 재화 상품은 사지 않습니다.',
      ),
    banner !== null &&
      say(
        `${aside} of ${currency.en.toLowerCase()} earned goes to pulls. Each pull rolls an option of its grade, and an item keeps its highest.`,
        `${currency.ko} 수입의 ${aside}를 뽑기에 씁니다. 뽑을 때마다 그 등급의 옵션이 붙고, 장비는 가장 높은 옵션을 유지합니다.`,
      ),
    params.save !== '' &&
      say(
        'The save’s HeroLevelExp counts as gold paid toward the next level, and GachaPityCount as pulls since the last top grade. It brings no currency and no options.',
        '세이브의 HeroLevelExp는 다음 레벨에 이미 낸 골드로, GachaPityCount는 마지막 최고 등급 이후의 뽑기 횟수로 봅니다. 재화와 옵션은 없습니다.',
      ),
  ];
  return [
    ...poolPlayed(setup),
    ...lines.filter((line) => line !== false),
    ...(banner ? termsOf(banner, setup) : []),
    ...statRules(setup),
  ];
}

export function account(setup: ProgressionSetup): Simulation {
  const { outputs, params } = setup;
  const catalog = compileCatalog(setup);
  const stats = new Stats(setup, catalog);
  const simulation = new AccountSimulation(setup, firstAccount(setup, catalog), stats);
  const level = outputs.distribution('level', { label: say('Hero level', '영웅레벨') });
  const recordStats = statMetrics(setup, stats, catalog.stats, { luckyDrops: luckyDropsOf(simulation) });
  const reached = milestones(setup, simulation);
  const spent = spending(setup, simulation);
  const tracer = accountTracer(setup, simulation, stats);

  return {
    trial(traced) {
      simulation.start();
      tracer.follow(traced);
      for (let day = 0; day <= params.days; day++) {
        if (day > 0) spent.endDay(day, simulation.playDay());
        reached.checkDay(day);
        if (traced) tracer.endDay(day);
      }
      reached.record();
      spent.record();
      level.record(simulation.account.level);
      return recordStats(simulation.account);
    },
    trialsPerChunk: 128,
    tracedTrials: 100,
    assumptions: assumptions(setup, simulation),
    sheets: [costSheet(catalog)],
  };
}
