import type * as en from '../en/findings';

export const findings: typeof en.findings = {
  finding: {
    shareDelta: '{{amount}}%p',
    secondsDelta: '{{amount}}초',
    noChange: '감지되는 변화 없음',
    current: '현재값',
    proposed: '제안값',
    rationale: '근거',
    tunedFor: '튜너가 찾은 값. 대상 목표: {{targets}}.',
    atMin: '{{address}}이(가) 최솟값 {{bound}}에 닿았습니다.',
    atMax: '{{address}}이(가) 최댓값 {{bound}}에 닿았습니다.',
    heldBy: '제약 조건 {{constraint}}에 막혔습니다.',
  },
  status: {
    open: '미결정',
    accepted: '수락',
    overtaken: '수락 후 수정됨',
    rejected: '거절',
  },
};
