import type * as en from '../en/tuning';

export const tuning: typeof en.tuning = {
  tuning: {
    heldByRule: '"{{rule}}" 규칙 때문에 더 가까워질 수 없습니다.',
    shortOfMin: '{{address}}을(를) 하한 {{bound}}까지 더 낮춰도 뚜렷한 차이가 없습니다.',
    shortOfMax: '{{address}}을(를) 상한 {{bound}}까지 더 높여도 뚜렷한 차이가 없습니다.',
    scaled:
      '* 정수는 정확히 10%만 바꿀 수 없어, 다른 값과 비교할 수 있도록 효과를 10% 기준으로 환산했습니다.',
    noFormula: '수식 없음',
    noRow: '행 없음',
    emptyRow: '빈 행',
    computed: '{{text}} (수식 결과)',
    chooseLine: '{{name}} 선택',
    chooseAll: '모든 줄 선택',
    sharedReason: '여러 줄에 한꺼번에 적을 근거',
    giveToChosen_one: '선택한 줄에 적기',
    giveToChosen_other: '선택한 {{count}}줄에 적기',
    giveToRest: '근거가 없는 줄에 모두 적기',
    closeTitle: '닫기 전에 이 분석을 저장할까요?',
    closeHelp: '설정이 아직 저장되지 않았습니다. 그냥 닫으면 실행 취소로도 되살릴 수 없습니다.',
    discard: '저장하지 않고 닫기',
    notSwept: '이번 스윕에 없는 지점',
    overtaken: '수락 후 수정된 줄 {{count}}개',
    isRemoved: '테이블에서 삭제됨',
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
  nothingToPropose: '달라진 값, 수식, 행이 없어 제안할 것이 없습니다.',
  notProposed:
    '제안에는 값, 수식, 행이 담깁니다. 새 테이블, 열, 시나리오 같은 다른 변경 {{changes}}건은 포함되지 않았습니다.',
  nameNeeded: '이름을 입력하세요.',
  shareOutOfRange: '{{label}}은(는) 0%에서 100% 사이이므로 {{percent}}%를 기준으로 삼을 수 없습니다.',
  precisionNotPositive: '오차 범위는 0보다 커야 합니다.',
  budgetOutOfRange: '탐색량은 전체 실행 {{min}}회에서 {{max}}회 사이여야 합니다.',
  trialsOutOfRange: '시행 횟수는 1부터 {{max}}까지의 정수여야 합니다.',
  reasonNeeded: '--line은 근거를 적을 줄을 고릅니다. --reason으로 내용을 함께 적으세요.',
  bandReversed: '상한이 하한보다 작습니다.',
};
