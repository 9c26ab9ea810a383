// A day on the lake: cast, reel in, and sell the catch. All of its rules and values are illustrative.
import { defineModel, outcome, say, Weighted } from 'steelyard/model';

export default defineModel({
  name: 'fishing',
  label: say('Fishing', '낚시'),
  inputs: {
    fish: {
      label: say('Fish', '물고기'),
      fields: {
        weight: { kind: 'number', label: say('Weight of its bites', '입질 가중치'), min: 0 },
        strength: { kind: 'number', label: say('Strength', '힘'), above: 0 },
        price: { kind: 'number', label: say('Price', '가격'), min: 0 },
        trophy: { kind: 'boolean', label: say('Trophy', '대물'), default: false },
      },
    },
    rod: {
      label: say('Rods', '낚싯대'),
      fields: { power: { kind: 'number', label: say('Power', '파워'), above: 0 } },
    },
  },
  params: {
    rod: { kind: 'rows', input: 'rod', max: 1, label: say('Rod', '낚싯대') },
    casts: {
      kind: 'number',
      label: say('Casts in a day', '하루 캐스팅 수'),
      whole: true,
      min: 1,
      max: 100_000,
      default: 30,
    },
    skill: {
      kind: 'number',
      label: say('Bites hooked', '챔질 성공률'),
      unit: 'share',
      min: 0,
      max: 1,
      default: 0.8,
    },
  },
  compile({ inputs, params, outputs, stream, refuse }) {
    const lake = new Weighted(inputs.fish, (fish) => fish.weight);
    if (lake.items.length === 0)
      refuse({ input: 'fish' }, say('No fish bites.', '입질하는 물고기가 없습니다.'));
    const { power } = inputs.rod[0]!;
    const [bites, fights] = [stream('bites'), stream('fights')];

    // A fish that is worth a fortune counts in the mean, even if no trial lands it.
    const rare = lake.items.map((fish, at) => outcome(fish.price, params.casts * lake.odds[at]!));
    const gold = outputs.distribution('gold', { label: say('Gold in a day', '하루 골드'), rare });
    const trophy = outputs.share('trophy', { label: say('Days with a trophy', '대물을 낚은 날') });
    const x = { label: say('Cast', '캐스팅') };
    const purse = outputs.series('purse', {
      label: say('Gold through the day', '하루 동안의 골드'),
      x,
      y: { label: say('Gold', '골드') },
      lines: [say('Gold', '골드')],
    });
    const log = outputs.events('casts', {
      label: say('Cast by cast', '캐스팅 기록'),
      x,
      columns: [say('Fish', '물고기'), say('Result', '결과')],
    });

    return {
      trial(traced) {
        let [earned, hasTrophy] = [0, false];
        for (let cast = 1; cast <= params.casts; cast++) {
          const fish = lake.pick(bites.next());
          const isLanded = fights.chance((params.skill * power) / (power + fish.strength));
          if (isLanded) earned += fish.price;
          if (isLanded && fish.trophy) hasTrophy = true;
          if (!traced) continue;
          purse.record(0, cast, earned);
          log.record(cast, [fish.key, isLanded ? say('landed', '낚음') : say('lost', '놓침')]);
        }
        gold.record(earned);
        trophy.record(hasTrophy);
        return earned;
      },
      assumptions: [
        say(
          'Every cast gets a bite. A hooked fish is landed with a chance of power ÷ (power + strength).',
          '캐스팅마다 입질이 옵니다. 챔질에 성공한 물고기는 파워 ÷ (파워 + 힘)의 확률로 낚습니다.',
        ),
      ],
    };
  },
});
