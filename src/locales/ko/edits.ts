import type * as en from '../en/edits';
import type { Korean } from './korean';

export const edits: Korean<typeof en.edits> = {
  step: {
    editCells: '{{name}} 수정',
    paste: '{{name}}에 붙여넣기',
    clear: '{{name}} 셀 지우기',
    fill: '{{name}} 채우기',
    adjust: '일괄 계산: {{name}}',
    replace: '"{{name}}" 바꾸기',
    note: '{{name}} 메모',
    import: '가져오기',
    save: '{{name}} 저장',
    add: '{{name}} 추가',
    duplicate: '{{name}} 복제',
    move: '{{name}} 이동',
    delete: '{{name}} 삭제',
    addRows: '{{name}} 행 추가',
    duplicateRows: '{{name}} 행 복제',
    moveRows: '{{name}} 행 이동',
    deleteRows: '{{name}} 행 삭제',
    editColumn: '{{name}} 열 변경',
    editTable: '{{name}} 테이블 변경',
    lock: '{{name}} 잠금 변경',
    waive: '{{name}} 문제 예외 처리',
    unwaive: '{{name}} 예외 처리 취소',
    stretch: '{{name}} 길이 조정',
    addRules: '{{name}} 규칙 추가',
    restore: '{{name}} 복원',
    restoreAll: '버전 복원',
    merge: '{{name}} 병합',
    pull: '파일 변경 반영',
    decide: '{{name}} 결정',
    load: '모델 {{name}} 불러오기',
  },
  undoNotice: {
    undo: '{{name}}의 변경을 실행 취소했습니다.',
    redo: '{{name}}의 변경을 다시 실행했습니다.',
    show: '테이블 보기',
  },
  history: {
    hint: '단계를 클릭하면 그 시점으로 되돌리거나 다시 실행합니다.',
    none: '편집한 내용이 여기에 표시됩니다.',
    undone: '취소됨',
    start: '편집 전',
  },
};

export const editProblems: typeof en.editProblems = {
  wrongType: '"{{text}}"은(는) 이 열의 타입({{type}})에 맞지 않습니다. 입력한 그대로 둡니다.',
  computedCell: 'Excel 수식이 든 셀입니다. 값을 입력하면 수식이 사라집니다.',
  lastColumn: '테이블에는 열이 하나 이상 있어야 합니다.',
  keyDeleted: '{{name}} 열이 키였으므로 이제 {{table}}에는 키가 없습니다.',
  helperCell: '{{name}} 열은 보조 수식이어서 값을 입력할 수 없습니다. 입력값이나 수식을 바꾸세요.',
  columnLocked: '{{table}}의 {{name}} 열은 잠겨 있습니다. 바꾸려면 잠금을 푸세요.',
  rowsLocked: '{{table}}의 행은 잠겨 있어 추가·삭제하거나 키를 바꿀 수 없습니다. 먼저 잠금을 푸세요.',
  tableLocked: '{{table}} 테이블은 잠겨 있습니다. 바꾸려면 잠금을 푸세요.',
  renameConfuses:
    '이 이름으로 바꾸면 {{formula}} 수식이 같은 이름의 다른 대상을 읽게 됩니다. 다른 이름을 쓰세요.',
  keysFollowed: '{{table}}의 키가 바뀌어 {{places}}곳을 새 키로 고쳤습니다.',
  keyNotFollowed: '여기서 {{name}}을(를) 사용하지만 새 키로 자동 수정되지 않습니다. 직접 고치세요.',
  columnWidened:
    '정수만 있던 {{table}}의 {{name}} 열을 실수 열로 바꿨습니다. 게임이 정수만 읽는다면 실행을 취소하세요.',
  wholeNumbersOnly:
    '{{name}} 열은 정수로 지정되어 있어 {{text}}을(를) 넣을 수 없습니다. 아무것도 바꾸지 않았습니다. 정수를 입력하거나 열의 타입을 실수로 바꾸세요.',
  stillUsed: '여기서 {{name}}을(를) 사용합니다.',
  stillUsedMore: '그 밖에 {{places}}곳에서 {{name}}을(를) 사용합니다.',
  roundedToWhole: '정수 열이어서 {{cells}}개 셀의 결과를 반올림했습니다.',
  notAdjusted: '숫자가 아닌 {{cells}}개 셀은 그대로 두었습니다.',
  adjustFails: '이 셀의 결과가 {{text}}이(가) 되므로 아무것도 바꾸지 않았습니다.',
  nothingToScale: '합계에 맞추려면 음수가 없어야 하고, 모두 0이어서도 안 됩니다.',
  totalOffStep: '{{step}}의 배수로는 합계 {{total}}에 맞출 수 없습니다.',
  notReferable: '참조하려면 키가 열 하나로 되어 있어야 하는데 {{table}} 테이블은 그렇지 않습니다.',
  constantsNeedKey: '상수 테이블이 되려면 {{table}}의 키가 이름을 담은 열 하나여야 합니다.',
  pasteTooWide:
    '클립보드에는 열이 {{width}}개인데 자리는 {{room}}개뿐입니다. 아무것도 바꾸지 않았습니다. 더 왼쪽에 붙이거나 열을 추가하세요.',
  pasteByKeys: '메뉴에서는 클립보드를 읽을 수 없습니다. Ctrl+V(Mac은 ⌘V)를 누르세요.',
  notABlock: '행이나 열이 같은 범위끼리만 함께 복사할 수 있습니다.',
  moveWhileSorted: '정렬이나 필터가 걸려 있는 동안에는 행을 옮길 수 없습니다.',
  noSuchParent: '이 행이 속할 "{{name}}" 행이 {{table}}에 없습니다.',
  noParentRows: '{{table}}에 아직 행이 없습니다. 이 행이 속할 행을 먼저 추가하세요.',
  positionCell: '{{name}}은(는) 행 순서에 따라 자동으로 매겨집니다. 바꾸려면 행을 옮기세요.',
  placeColumn:
    '{{name}}은(는) 게임 파일에서 행의 위치를 나타내므로 삭제하거나 이름이나 타입을 바꾸거나 수식을 넣을 수 없습니다.',
  positionIsId:
    '게임이 {{table}}의 행을 위치로 찾으므로 행을 옮기거나 {{name}}을(를) 바꿀 수 없습니다. 대신 행을 복제하세요.',
  parentIsGone: '이 항목이 속한 행이나 테이블이 삭제되었습니다. 그것부터 복원하세요.',
};
