// A banner's rules in words, for its designer and for the table that players get.
import { onlyTheFirst, percent, say, type Text } from 'steelyard/model';
import type { ProgressionSetup } from '../declaration';
import type { Banner, Tier } from './banner';

export function gradeName(grade: number, { params }: ProgressionSetup) {
  const words = params.grades.split(/[,;|]/).filter((any) => any.trim());
  const word = words[grade - 1]?.trim();
  return word ? say(word, word) : say(`Grade ${grade}`, `${grade}등급`);
}

/** Says which pool is played, where there are several and none is chosen. */
export function poolPlayed({ inputs, params }: ProgressionSetup): Text[] {
  const [first = '', ...others] = new Set(inputs.pool.map(({ pool }) => pool));
  return params.pool ? [] : onlyTheFirst(say('pool', '풀'), first, others);
}

function tierTerms(
  { pulls, grade, softFrom, softStep, rank }: Tier,
  { top }: Banner,
  hasOneCounter: boolean,
): Text[] {
  const hard =
    hasOneCounter && rank < top
      ? say(
          `Every ${pulls} pulls since the last top grade, one is grade ${grade} or better.`,
          `마지막 최고 등급 이후 ${pulls}회마다 ${grade}등급 이상이 나옵니다.`,
        )
      : say(
          `After ${pulls - 1} pulls in a row below grade ${grade}, the next is grade ${grade} or better.`,
          `${pulls - 1}회 연속으로 ${grade}등급 미만이면 다음 뽑기는 ${grade}등급 이상입니다.`,
        );
  const step = Number((softStep * 100).toPrecision(10));
  const soft = say(
    `From pull ${softFrom} of that count, each pull adds ${step} points to the chance of grade ${grade} or better.`,
    `${softFrom}회째부터는 ${grade}등급 이상 확률이 매회 ${step}%p씩 오릅니다.`,
  );
  return softFrom > 0 && softStep > 0 ? [hard, soft] : [hard];
}

export function termsOf(banner: Banner, { params }: ProgressionSetup): Text[] {
  const { ticket, tiers, featured, featuredShare } = banner;
  const { pulls, minGrade, sureGrade } = ticket;
  const share = percent(Number(featuredShare.toPrecision(6)));
  const misses = params.featuredAfter;
  const terms: (Text | false)[] = [
    ...tiers.flatMap((tier) => tierTerms(tier, banner, params.pity === 'singleCounter')),
    minGrade > 0 &&
      say(
        `This ticket gives nothing below grade ${minGrade}.`,
        `이 뽑기권에서는 ${minGrade}등급 미만이 나오지 않습니다.`,
      ),
    sureGrade > 0 &&
      say(
        `Of a ticket’s ${pulls} pulls, at least one is grade ${sureGrade} or better.`,
        `뽑기권 ${pulls}회 중 1개 이상은 ${sureGrade}등급 이상입니다.`,
      ),
    (tiers.length > 0 || sureGrade > 0) &&
      (params.pity === 'lift'
        ? say(
            'A guaranteed pull is rolled as usual, and a lower result is raised to the guaranteed grade.',
            '확정 뽑기는 평소대로 뽑은 뒤 낮은 결과를 보장 등급으로 올립니다.',
          )
        : say(
            'A guaranteed pull is drawn among the grades that it allows, in proportion to their base rates.',
            '확정 뽑기는 보장 등급 이상 중에서 기본 확률에 비례해 뽑습니다.',
          )),
    featured.items.length > 0 &&
      say(`${share} of top grades are featured.`, `최고 등급 중 ${share}가 픽업 아이템입니다.`),
    featured.items.length > 0 &&
      misses > 0 &&
      say(
        `After ${misses} in a row that are not, the next one is.`,
        `${misses}회 연속으로 픽업이 아니면 다음 최고 등급은 픽업입니다.`,
      ),
  ];
  return terms.filter((term) => term !== false);
}
