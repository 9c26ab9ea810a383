import type * as en from '../en/quantities';

export const quantities: typeof en.quantities = {};

export const quantityProblems: typeof en.quantityProblems = {
  unclearM:
    '{{table}}.{{column}}의 "{{text}}"은(는) 분, 백만, 미터 중 어느 것인지 알 수 없습니다. 이 열의 m이 무엇인지 정해 주세요.',
};
