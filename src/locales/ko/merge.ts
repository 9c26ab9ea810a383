import type * as en from '../en/merge';
import type { Korean } from './korean';

export const merge: Korean<typeof en.merge> = {
  merge: {
    title: '{{name}}을(를) {{into}}에 병합',
    run: '병합',
    done: '{{name}}을(를) 병합했습니다.',
    upToDate: '{{name}}의 내용이 이미 모두 반영되어 있어 병합할 것이 없습니다.',
    result: '병합으로 바뀌는 내용',
    safe: '먼저 버전이 저장되며, 실행 취소로 되돌릴 수 있습니다.',
    theirs: '상대 것 ({{name}})',
    fromVariant: '{{name}}에서 사용 중인 "{{variant}}" 변형이 병합됩니다.',
    ownVariants: '내 다른 변형이 있으면 변형 그대로 함께 옮겨집니다.',
    chooseCopy: '동료의 프로젝트 사본 선택',
    open_other: '선택이 필요한 충돌 {{count}}건',
    allSettled: '모든 충돌을 해결했습니다',
    settled: '해결됨',
    restMine: '나머지는 내 것',
    restTheirs: '나머지는 상대 것',
    kept: '유지',
    other: '다른 값',
    otherFor: '{{name}}의 다른 값',
    bothHint: '두 행의 키가 같아지므로, 하나를 바꿀 때까지 문제 목록에 표시됩니다.',
  },
  conflict: {
    base: '공통 원본',
    mine: '내 것',
    theirs: '상대 것',
    both: '둘 다 유지',
    renumbered:
      '이 열이 가리키는 행의 번호가 파일에서 바뀌었습니다. 열이 이미 새 번호를 쓰고 있으면 내 것을, 새 번호를 따라가게 하려면 상대 것을 고르세요.',
    takenBack:
      '파일이 예전 값으로 돌아갔습니다. 누군가 오래된 사본을 저장하면 이렇게 됩니다. 내 수정을 지키려면 내 것을, 버리려면 상대 것을 고르세요. 파일의 다른 변경은 어느 쪽이든 반영됩니다.',
    whole:
      '이 파일을 가져오면 따로 작업한 테이블이 교체됩니다. 파일을 빼려면 내 것을, 테이블을 교체하려면 상대 것을 고르세요.',
    file: '이 테이블은 이름이 같은 다른 파일에서 왔고 수정한 내용이 있습니다. 새 파일을 별도 테이블로 가져오려면 내 것을 고르세요. 같은 파일의 사본이라면 상대 것을 고르세요. 그러면 내용이 병합되고 테이블은 원래 파일에 계속 연결됩니다.',
    bothChanged: '양쪽에서 변경됨',
    deleted: '한쪽은 삭제, 다른 쪽은 수정',
    bothAdded: '양쪽에서 같은 키로 추가됨',
    unsureRow: '한쪽에서 변경된 행입니다. 다른 쪽에서는 어느 행인가요?',
    candidate: '{{side}}, {{row}}행',
    keepApart: '따로 남기기',
    keepApartHint: '수정한 행을 별도의 행으로 남기고, 위 행들은 바꾸지 않습니다.',
    dropChange_mine: '내 수정 버리기',
    dropChange_theirs: '상대 수정 버리기',
    dropChangeHint_mine: '내 수정을 반영하지 않고, 위 행들은 바꾸지 않습니다.',
    dropChangeHint_theirs: '상대의 수정을 반영하지 않고, 위 행들은 바꾸지 않습니다.',
    deleteNone: '삭제하지 않기',
    deleteNoneHint: '위 행들을 모두 남깁니다.',
    formulas:
      '양쪽에서 이 통합 문서를 변경했지만 프로젝트에는 하나만 남길 수 있습니다. 셀 값은 양쪽 모두 병합되지만, 선택하지 않은 쪽의 아래 수식은 사라집니다.',
    frozen: '"{{side}}" 쪽을 선택하면 다음 셀은 수식을 잃고 일반 값이 됩니다: {{cells}}',
    gone: '삭제됨',
    absent: '없음',
  },
};

export const mergeProblems: typeof en.mergeProblems = {
  mergeWithItself: '"{{name}}" 변형은 사용 중이므로 자기 자신에 병합할 수 없습니다.',
  answerWrongType:
    '"{{text}}"은(는) 이 열의 타입({{type}})에 맞지 않습니다. 다른 값을 입력하거나 한쪽을 고르세요.',
  unrelatedProject:
    '공통된 이전 버전이 없어, 이 프로젝트의 사본이 아닌 다른 프로젝트로 보입니다. 테이블은 새로 추가되며, 양쪽에 같은 테이블과 행이 있으면 그 차이는 모두 충돌이 됩니다.',
  waiverDropped: '대상이 사라진 예외 처리 "{{reason}}"은(는) 제외했습니다.',
  nameShared:
    '양쪽에 "{{wanted}}"(이)라는 항목이 있습니다. 둘 다 유지하고, 하나는 이름을 "{{name}}"(으)로 바꿨습니다.',
  renameNotFollowed:
    '"{{from}}"의 이름이 "{{to}}"(으)로 바뀌었지만, 다른 대상을 읽게 되므로 이를 참조하는 곳은 바꾸지 못했습니다. 이 이름을 쓰는 수식과 시나리오를 확인하세요.',
  rowKeptApart:
    '이 행이 다른 쪽의 어느 행인지 확실하지 않아 별도의 행으로 남겼습니다. 테이블에 같은 행이 두 번 들어 있지 않은지 확인하세요.',
  rowNotDeleted:
    '삭제한 이 행이 다른 쪽의 어느 행인지 확실하지 않아 아무 행도 삭제하지 않았습니다. 아직 남아 있다면 다시 삭제하세요.',
  mergeByHand:
    '양쪽의 변경을 셀 단위로 합칠 수 없습니다. 내 파일은 그대로입니다. 직접 또는 엔진에서 병합하세요.',
  outsideDropped: '테이블 셀 바깥에서 양쪽이 바꾼 내용을 합칠 수 없어 일부가 빠졌습니다. 결과를 확인하세요.',
  formulasFrozen:
    '다음 셀의 수식은 남기지 않는 쪽의 통합 문서에만 있어 일반 값이 되며, 최신 값이 아닐 수 있습니다: {{cells}}. Excel에서 수식을 다시 입력하세요.',
  ancestorsDisagree:
    '두 브랜치가 서로를 병합한 적이 있어 어느 쪽이 무엇을 바꿨는지 알 수 없습니다. 내 파일은 그대로입니다. git difftool로 두 버전을 비교한 뒤 직접 병합하세요.',
  gitFailed: '"{{command}}" 명령이 실패했습니다: {{reason}}',
  lfsFailed:
    '이 파일은 Git LFS에 보관되어 있는데, 버전 하나를 가져오거나 저장하지 못했습니다({{reason}}). 내 파일은 그대로입니다. Git LFS가 설치되어 있는지 확인하고 "git lfs fetch --all"을 실행한 뒤 다시 병합하세요.',
  notInConflict:
    'Git에는 이 파일의 두 버전 사이에 충돌이 없습니다. 충돌이 있는 파일은 "git status"로 볼 수 있습니다. 한 브랜치가 파일을 삭제했다면 "git add"로 남기거나 "git rm"으로 삭제하세요.',
  notRecords: '항목이 객체가 아닌 목록이 들어 있어 테이블로 병합할 수 없습니다.',
};
