import type * as en from '../en/tuning';

export const tuning: typeof en.tuning = {
  tuning: {
    heldByRule: '"{{rule}}" 규칙 때문에 더 가까워질 수 없습니다.',
    shortOfMin: '{{address}}을(를) 하한 {{bound}}까지 더 낮춰도 뚜렷한 차이가 없습니다.',
    shortOfMax: '{{address}}을(를) 상한 {{bound}}까지 더 높여도 뚜렷한 차이가 없습니다.',
    scaled:
      '* 정수는 정확히 10%만 바꿀 수 없어, 다른 값과 비교할 수 있도록 효과를 10% 기준으로 환산했습니다.',
    perTenth: '같은 폭으로 환산',
    notLowered: '{{value}}이(가) 하한이어서 낮추지 않았습니다.',
    notRaised: '{{value}}이(가) 상한이어서 높이지 않았습니다.',
    notPlayed: '{{value}}에서는 실행할 수 없습니다. {{reason}}',
  },
};

export const tuningProblems: typeof en.tuningProblems = {
  wrongSum: '{{rows}}개 행의 합계가 {{wanted}}이(가) 아니라 {{sum}}입니다.',
  wrongGroupSum:
    '{{per}} 값이 "{{group}}"인 그룹({{rows}}행)의 합계가 {{wanted}}이(가) 아니라 {{sum}}입니다.',
  boundsReversed: '최솟값 {{min}}이(가) 최댓값 {{max}}보다 큽니다.',
  stepNotPositive: '간격은 0보다 커야 합니다.',
  nothingNearer:
    '이 범위 안에는 현재 값보다 목표에 가까운 값이 없습니다. 범위를 넓히거나 다른 값을 조절해 보세요.',
  sumKept:
    '"{{rule}}" 규칙의 합계를 유지하려고 같은 그룹의 다른 값도 비율대로 바꿨습니다. 바꿀 값을 직접 고르려면 그 값도 조절할 값에 추가하세요.',
};
