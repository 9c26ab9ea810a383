import type * as en from '../en/merge-problems';

export const mergeProblems: typeof en.mergeProblems = {
  mergeWithItself: '"{{name}}" 변형은 사용 중이므로 자기 자신에 병합할 수 없습니다.',
  notOnBothSides: '해당 버전과 현재 프로젝트 중 한쪽에만 있습니다. 행이나 테이블 전체를 복원하세요.',
  waiverDropped: '대상이 사라져 예외 "{{reason}}"은(는) 제외했습니다.',
};
