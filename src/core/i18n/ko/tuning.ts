import type * as en from '../en/tuning';

export const tuning: typeof en.tuning = {};

export const tuningProblems: typeof en.tuningProblems = {
  wrongSum: '{{rows}}개 행의 합계가 {{wanted}}이(가) 아니라 {{sum}}입니다.',
  wrongGroupSum:
    '{{per}} 값이 "{{group}}"인 그룹({{rows}}행)의 합계가 {{wanted}}이(가) 아니라 {{sum}}입니다.',
  boundsReversed: '최솟값 {{min}}이(가) 최댓값 {{max}}보다 큽니다.',
};
