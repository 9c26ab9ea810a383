import type * as en from '../en/import-export';
import type { Korean } from './korean';

export const importExport: Korean<typeof en.importExport> = {
  import: {
    title: '테이블 가져오기',
    action_other: '테이블 {{count}}개 가져오기',
    done_other: '테이블 {{count}}개를 가져왔습니다.',
    unreadable_other: '파일 {{count}}개는 읽을 수 없어 제외됩니다.',
    reading: '읽는 중',
    found: '찾은 테이블',
    sample: '처음 몇 행',
    updates: '내 수정과 병합',
    replaces: '테이블 교체',
    overwrite: '내 수정을 버리고 덮어쓰기',
    include: '이 테이블 가져오기',
    detectAgain: '내 선택 지우기',
    guess: '추정',
    comma: '쉼표',
    tab: '탭',
    semicolon: '세미콜론',
    bar: '세로줄',
    space: '공백',
    headerHelp: '머리글이 없으면 0',
    apostrophesOff: '제거',
    apostrophesKept: '텍스트로 유지',
    noComments: '없음',
    keyFor: '{{name}} 열을 키로 사용',
    typeFor: '{{name}} 열의 타입',
    headerRow: '머리글',
  },
  leftOut: {
    ignored: 'git이 무시하는 파일',
    cache: '캐시와 빌드',
    package: '패키지와 플러그인',
    settings: '에디터와 도구 설정',
    art: '아트와 사운드',
    map: '맵과 이벤트',
    prose: '일반 텍스트',
    unsupported: '읽을 수 없는 형식',
    excluded: '직접 제외함',
  },
  importState: {
    unreadable: '읽을 수 없음',
    check: '확인 필요',
    skipped: '제외',
  },
  export: {
    title: '테이블 내보내기',
    folder: '내보낼 폴더',
    browse: '찾아보기…',
    goesTo: '파일은 {{folder}}에 저장됩니다',
    format: '형식',
    all: '전체',
    onlyEdited: '수정한 것만',
    done_other: '{{folder}}에 파일 {{count}}개를 저장했습니다.',
    faithful: '가져온 파일 그대로 쓰고 수정한 부분만 바꿉니다. 게임의 폴더 구조도 유지됩니다.',
    converted: '다른 형식에서 온 테이블은 새 파일로 만듭니다.',
    overwrite_other: '다른 사람의 변경이 든 파일 {{count}}개를 덮어쓰기 (그 변경은 사라집니다)',
    overwriteHelp: '그 변경을 살리려면 먼저 동기화하거나 가져오세요: {{names}}',
    apostrophes_other: '=, +, -, @로 시작하는 텍스트 {{count}}개 앞에 작은따옴표 붙이기',
    apostrophesHelp: 'Excel이 텍스트를 수식으로 실행하지 않게 합니다. 게임이 읽을 파일이라면 끄세요.',
    describe: '열 설명 행이 없는 파일에 설명 행 추가',
    asImported: '가져온 형식 그대로',
  },
  exportState: {
    new: '새 파일',
    same: '변경 없음',
    changed: '바뀜',
    unseen: '외부에서 변경됨',
  },
};

export const importExportProblems: typeof en.importExportProblems = {
  emptyFolder: '이 폴더에는 테이블 파일이 없습니다.',
  nothingImported: '가져올 테이블이 없습니다.',
  fileSkipped: '이 파일은 가져오지 않았습니다.',
  unknownSheet: '"{{name}}" 시트가 없습니다.',
  nameTaken: '{{wanted}} 테이블이 이미 있어 이 테이블의 이름을 {{name}}(으)로 정했습니다.',
  replacesEdits: '이 파일이 Steelyard에서 {{name}}에 한 수정을 덮어씁니다.',
  replacesColumns: '파일에 없는 열은 {{name}}에서도 빠집니다: {{columns}}.',
  leftBehind:
    '{{name}} 테이블은 더 이상 이 파일에서 읽지 않습니다. 파일과의 연결만 끊기고 프로젝트에는 남습니다.',
  keptAsOverrides: '{{name}}에서 수식 결과와 다른 파일의 값 {{cells}}개를 직접 입력한 값으로 남겼습니다.',
  unknownExportFormat: '"{{name}}" 형식으로는 내보낼 수 없습니다. 가능한 형식: {{formats}}.',
  apostrophesAdded:
    '=, +, -, @로 시작하는 텍스트는 스프레드시트가 수식으로 실행하지 않도록 앞에 작은따옴표가 붙습니다. 해당 셀: {{cells}}개.',
  resultsCleared:
    '수정 때문에 맞지 않게 된 수식 결과({{cells}}개)를 비웠습니다. 게임에서 읽기 전에 Excel에서 열어 저장하세요.',
  staleExported: '갱신이 필요한 Excel 수식 결과 {{cells}}개를 그대로 내보냈습니다.',
  misfitsExported:
    '열의 타입에 맞지 않는 셀 {{cells}}개를 그대로 내보냈습니다. 게임이 읽지 못할 수 있습니다.',
  tbdExported: '아직 TBD인 셀 {{cells}}개를 그대로 내보냈습니다.',
  errorsExported: '수식 오류가 있는 셀 {{cells}}개를 오류 그대로 내보냈습니다. 게임에서 읽을 수 없습니다.',
  writtenTwice: '서로 다른 두 파일의 저장 위치가 같습니다. 하나씩 다른 폴더로 내보내세요.',
  folderTooLarge:
    '이 폴더에는 한도인 {{limit}}개보다 많은 파일과 폴더가 있습니다. 게임 데이터가 있는 폴더를 고르세요.',
  tooManyFiles:
    '이 폴더에는 한도인 {{limit}}개보다 많은 테이블 파일이 있습니다. 더 작은 폴더를 고르거나 일부를 제외하세요.',
  sameDataTwice:
    '{{name}}의 데이터는 {{file}}의 {{other}}와(과) 같습니다. 한쪽이 다른 쪽에서 생성된 파일이라면 원본만 수정하세요. 한쪽의 수정은 다른 쪽에 반영되지 않습니다.',
  fileWouldBeDeleted:
    '행이 삭제되었거나 파일 이름이 바뀌어, 쓰면 {{name}} 파일이 삭제됩니다. 삭제를 확인하거나 변경을 되돌리세요.',
};
