export const documents = {
  diffDocument: {
    title: '변경 내용',
    working: '작업 중인 상태',
    table: '테이블',
    row: '행',
    column: '열',
    change: '변경',
    percent: '변화율(%)',
    changed: '변경된 셀',
    filled: '새 열의 셀',
    respelled: '표기만 다른 셀',
    added: '추가된 행',
    removed: '삭제된 행',
    moved: '이동한 행',
    from: '이전 위치',
    to: '새 위치',
  },
};
