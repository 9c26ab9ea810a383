import type * as en from '../en/merge-problems';

export const mergeProblems: typeof en.mergeProblems = {
  mergeWithItself: '"{{name}}" 변형은 사용 중이므로 자기 자신에 병합할 수 없습니다.',
  answerWrongType:
    '"{{text}}"은(는) 이 열의 타입({{type}})에 맞지 않습니다. 다른 값을 입력하거나 한쪽을 고르세요.',
  unrelatedProject:
    '이 프로젝트의 사본이 아니라 다른 프로젝트로 보입니다. 공통된 버전에서 이어진 테이블이 없습니다. 그 안의 내용은 모두 새것으로 보고 테이블을 추가하며, 이름과 키가 같은 곳의 차이는 모두 충돌이 됩니다.',
  notOnBothSides: '해당 버전과 현재 프로젝트 중 한쪽에만 있습니다. 행이나 테이블 전체를 복원하세요.',
  waiverDropped: '대상이 사라져 예외 "{{reason}}"은(는) 제외했습니다.',
  nameShared:
    '양쪽에 "{{wanted}}"(이)라는 항목이 있습니다. 둘 다 유지하고, 하나는 이름을 "{{name}}"(으)로 바꿨습니다.',
  renameNotFollowed:
    '"{{from}}"의 이름이 "{{to}}"(으)로 바뀌었지만, 다른 대상을 읽게 되므로 이를 참조하는 곳은 바꾸지 못했습니다. 이 이름을 쓰는 수식과 시나리오를 확인하세요.',
  rowKeptApart:
    '이 행이 어느 행이 되었는지 확실하지 않아 별도의 행으로 남겼습니다. 테이블에 같은 행이 두 번 들어 있지 않은지 확인하세요.',
  rowNotDeleted:
    '삭제한 이 행이 어느 행이 되었는지 확실하지 않아 아무 행도 삭제하지 않았습니다. 아직 남아 있다면 다시 삭제하세요.',
};
