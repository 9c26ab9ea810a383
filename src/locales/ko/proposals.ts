import type * as en from '../en/proposals';
import type { Korean } from './korean';

export const proposals: Korean<typeof en.proposals> = {
  proposal: {
    defaultName: '제안',
    export: '제안서 내보내기',
    rationaleHint: '현재 무엇이 문제이고, 이 제안으로 무엇을 이루려는지',
    lines: '변경 항목',
    open: '{{count}}건 미결정',
    decided: '모두 결정됨',
    acceptRest: '나머지 수락',
    rejectRest: '나머지 거절',
    decision: '결정',
    accepted: '{{name}} 수락',
    rejected: '{{name}} 거절',
    reasonFor: '{{name}}의 근거',
    gone: '더 이상 없음',
    overtaken: '현재 {{text}}',
    inPlace: '테이블에 반영됨',
    help: '수락하면 제안값이 프로젝트에 반영됩니다. 이미 반영된 항목을 거절하면 원래 값으로 돌아갑니다.',
    impact: '플레이어 유형별 영향',
    noFormula: '수식 없음',
    noRow: '행 없음',
    emptyRow: '빈 행',
    computed: '{{text}} (수식 결과)',
    chooseLine: '{{name}} 선택',
    chooseAll: '모든 항목 선택',
    sharedReason: '여러 항목에 한꺼번에 적을 근거',
    giveToChosen_other: '선택한 항목 {{count}}개에 적기',
    giveToRest: '근거가 없는 항목에 모두 적기',
    overtakenCount: '수락 후 수정된 항목 {{count}}개',
    isRemoved: '테이블에서 삭제됨',
    current: '현재값',
    proposed: '제안값',
    rationale: '근거',
    tunedFor: '다음 목표에 맞춰 튜닝한 값입니다: {{targets}}.',
  },
  status: {
    open: '미결정',
    accepted: '수락',
    overtaken: '수락 후 수정됨',
    rejected: '거절',
  },
};

export const proposalProblems: typeof en.proposalProblems = {
  unknownProposal: '"{{name}}" 제안이 없습니다.',
  nothingToPropose: '달라진 값, 수식, 행이 없어 제안할 것이 없습니다.',
  notProposed:
    '제안에는 값, 수식, 행이 담깁니다. 새 테이블, 열, 시나리오 같은 다른 변경 {{changes}}건은 포함되지 않았습니다.',
  lineIsGone:
    '이 항목이 바꾸려는 값이 프로젝트에 더 이상 없습니다. 항목을 거절하거나 삭제된 값을 복원하세요.',
  lineOvertaken: '제안 이후 "{{text}}"(으)로 바뀌었습니다. 이 항목은 따로 수락하거나 거절하세요.',
};
