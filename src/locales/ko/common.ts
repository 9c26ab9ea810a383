import type * as en from '../en/common';
import type { Korean } from './korean';

export const common: Korean<typeof en.common> = {
  common: {
    name: '이름',
    save: '저장',
    cancel: '취소',
    close: '닫기',
    dismiss: '알림 닫기',
    delete: '삭제',
    more: '더 보기',
    andMore: '… 외 {{count}}개',
    didYouMean: '혹시 "{{name}}"인가요?',
    progress: '{{label}} {{percent}}%',
    timeLeft: '약 {{time}} 남음',
    seconds: '초',
    range: '{{from}}~{{to}}',
    atMost: '{{bound}} 이하',
    atLeast: '{{bound}} 이상',
    tooFewTrials: '시행이 적어 신뢰구간을 구할 수 없음',
    apply: '적용',
    choices: '선택 항목',
    typeToSearch: '입력해서 찾기',
  },
};

export const commonProblems: typeof en.commonProblems = {
  unexpected: 'Steelyard 내부에서 문제가 생겼습니다: {{message}}',
  invalid: '{{reason}}',
  cancelled: '취소했습니다.',
  nameNeeded: '이름을 입력하세요.',
  nameInUse: '"{{name}}"은(는) 이미 사용 중인 이름입니다. 다른 이름을 입력하세요.',
  changedSince: '그사이 바뀐 내용이 있어 아무것도 하지 않았습니다. 현재 상태를 확인한 뒤 다시 시도하세요.',
};
