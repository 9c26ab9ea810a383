import type * as en from '../en/desktop';
import type { Korean } from './korean';

export const desktop: Korean<typeof en.desktop> = {
  menu: {
    file: '파일',
    recent: '최근 프로젝트',
    quit: '종료',
    edit: '편집',
    cut: '잘라내기',
    copy: '복사',
    paste: '붙여넣기',
    selectAll: '모두 선택',
    view: '보기',
    zoomIn: '확대',
    zoomOut: '축소',
    resetZoom: '실제 크기',
    togglefullscreen: '전체 화면',
    projects: 'Steelyard 프로젝트',
    tables: '테이블',
    cannotOpen: '프로젝트를 열 수 없습니다',
  },
  desktop: {
    newName: '{{title}} (기존 파일은 덮어쓰지 않습니다)',
    nameTaken: '“{{name}}” 파일이 이미 있습니다. Steelyard는 프로젝트나 모델 코드를 덮어쓰지 않습니다.',
    saveBeside: '“{{name}}” 이름으로 저장',
    chooseAgain: '다른 이름 고르기…',
    saveFile: '{{name}} 저장',
    notSaved: '파일을 저장하지 못했습니다',
    notSavedWhy:
      '{{file}} 파일에 쓸 수 없습니다. Excel에서 열려 있다면 닫거나 다른 폴더를 고른 뒤 다시 저장하세요.',
    stillSaving: '마지막 변경 내용을 아직 저장하고 있습니다.',
    stillSavingDetail: '저장이 끝나면 자동으로 계속됩니다. 기다리지 않으면 변경 내용이 사라질 수 있습니다.',
    wait: '기다리기',
    doNotWait: '기다리지 않기',
    crashed: 'Steelyard 창이 계속 종료됩니다.',
    crashedDetail:
      '지금까지 편집한 내용은 프로젝트에 저장되어 있습니다. 컴퓨터의 메모리가 부족할 수 있습니다.',
    tryAgain: '다시 시도',
    noHome: 'Steelyard를 시작할 수 없습니다',
    noHomeAdvice: 'Steelyard는 이 폴더에 설정을 보관합니다. STEELYARD_HOME을 쓰기 가능한 폴더로 지정하세요.',
  },
};
