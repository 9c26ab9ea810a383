import type * as en from '../en/format-problems';

export const formatProblems: typeof en.formatProblems = {
  cannotEncode:
    '파일의 인코딩({{encoding}})으로는 "{{character}}"을(를) 쓸 수 없습니다. 글자를 바꾸거나 다른 형식으로 내보내세요.',
  nullCharacter:
    '"{{text}}"에 보이지 않는 널 문자(␀)가 있어 텍스트 파일에 쓸 수 없습니다. 그 셀을 다시 입력하거나 다른 형식으로 내보내세요.',
  apostrophesTakenOff:
    '=, +, -, @ 앞의 작은따옴표는 내용이 아니라 스프레드시트가 수식으로 실행하지 않게 하는 표시로 보았습니다. 파일에는 그대로 남습니다.',
  shapeCannotHold:
    '{{table}}의 원본 JSON 구조에는 지금의 열 구성을 담을 수 없습니다. 변경을 되돌리거나 다른 형식으로 내보내세요.',
  partOfArray: '배열 수식의 일부입니다. Excel에서 전체를 한꺼번에 바꿔야 합니다.',
  cellTooLong: '통합 문서의 셀에는 {{limit}}자까지만 들어갑니다.',
  tooManyRows: '시트에는 {{limit}}행까지만 들어갑니다.',
  outsideDropped: '테이블 셀 바깥에서 양쪽이 바꾼 내용을 합칠 수 없어 일부가 빠졌습니다. 결과를 확인하세요.',
  ancestorsDisagree:
    '두 브랜치가 서로를 병합한 적이 있고 공통 조상끼리 셀 이외의 부분도 달라서, 누가 무엇을 바꿨는지 알 수 없습니다. 내 파일은 그대로입니다. git difftool로 두 버전을 비교한 뒤 직접 병합하세요.',
  gitFailed: '"{{command}}" 명령이 실패했습니다: {{reason}}',
  lfsFailed:
    '이 파일은 Git LFS에 보관되어 있는데, 버전 하나를 가져오거나 저장하지 못했습니다({{reason}}). 내 파일은 그대로입니다. Git LFS가 설치되어 있는지 확인하고 "git lfs fetch --all"을 실행한 뒤 다시 병합하세요.',
  notInConflict:
    'Git에는 이 파일의 두 버전 사이에 충돌이 없습니다. 충돌이 있는 파일은 "git status"로 볼 수 있습니다. 한 브랜치가 파일을 삭제했다면 "git add"로 남기거나 "git rm"으로 삭제하세요.',
  notRecords: '항목이 객체가 아닌 목록이 들어 있어 테이블로 병합할 수 없습니다.',
};
