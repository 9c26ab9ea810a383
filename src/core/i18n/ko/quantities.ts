import type * as en from '../en/quantities';

export const quantities: typeof en.quantities = {
  bareM: {
    label: '5m에서 m의 뜻',
    minutes: '분',
    millions: '백만',
    metres: '미터',
    unsaid: '아직 정하지 않음',
  },
};

export const quantityProblems: typeof en.quantityProblems = {
  unclearM:
    '{{table}}.{{column}}의 "{{text}}"은(는) 분, 백만, 미터 중 어느 것인지 알 수 없습니다. 이 열의 m이 무엇인지 정해 주세요.',
};
