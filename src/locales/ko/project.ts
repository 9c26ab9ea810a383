import type * as en from '../en/project';
import type { Korean } from './korean';

export const project: Korean<typeof en.project> = {
  files: {
    newTitle: '프로젝트를 어디에 저장할까요?',
    openTitle: '프로젝트 열기',
    openBundleTitle: '번들 폴더 열기',
    copyTitle: '프로젝트 사본 저장',
    copySaved: '사본을 {{file}}에 저장했습니다. 작업은 계속 {{name}}에서 합니다.',
    bundleTitle: '번들을 저장할 폴더 선택',
    bundleWritten: '{{folder}}에 번들을 저장했습니다.',
    project: '열기',
    newProject: '만들기',
    tables: '선택',
    folder: '이 폴더 선택',
    wholeFolder: '여기 있는 것 모두 선택',
    path: '경로',
    up: '상위 폴더',
    projectName: '프로젝트 이름',
    nothingHere: '하위 폴더나 해당하는 파일이 없습니다.',
    dropNow: '놓으면 테이블을 가져오거나 프로젝트를 엽니다',
    code: '선택',
    newCode: '만들기',
  },
  projectFile: {
    readOnly: '읽기 전용 프로젝트입니다. 체크아웃하거나 읽기 전용을 해제하면 바로 편집할 수 있습니다.',
    noRoom: '디스크가 가득 차서 읽기 전용으로 열었습니다. 공간을 확보한 뒤 다시 여세요.',
    editCopy: '사본에서 편집…',
    replaced:
      '열려 있는 동안 {{original}} 파일이 다른 사본으로 바뀌었습니다. 작업한 내용은 지금 편집 중인 {{copy}}에 모두 남아 있습니다.',
    gone: '열려 있는 동안 {{original}} 파일이 옮겨졌거나 삭제되었습니다. 작업한 내용은 모두 남아 있으며, 지금은 Steelyard가 보관한 사본을 편집하고 있습니다.',
    notMerged: '내 작업은 {{copy}}에 있으며 아직 이 프로젝트에 병합되지 않았습니다.',
    merge: '{{original}}에 병합…',
  },
};

export const projectProblems: typeof en.projectProblems = {
  noProject: '열려 있는 프로젝트가 없습니다.',
  foreignProject: 'Steelyard 프로젝트가 아닙니다. 파일은 바꾸지 않았습니다.',
  damagedProject: '프로젝트 파일이 손상되었습니다. 파일은 그대로 두었으니 백업이나 번들에서 복원하세요.',
  newerProject:
    '더 새로운 Steelyard에서 만든 파일입니다(형식 {{version}}, 이 버전은 {{supported}}까지 지원). 파일은 그대로 두었으니 Steelyard를 업데이트한 뒤 여세요.',
  projectBusy: '다른 프로그램이 이 프로젝트를 저장하고 있습니다. 잠시 뒤 다시 시도하세요.',
  projectReadOnly:
    '읽기 전용 프로젝트입니다. 편집하려면 체크아웃하거나 파일과 폴더의 읽기 전용을 해제하세요. 사본을 저장해도 됩니다.',
  projectReplaced:
    '열려 있는 동안 이 파일이 다른 사본으로 바뀌었습니다. 내 작업은 {{copy}}에 있습니다. 둘을 병합하세요.',
  projectGone: '열려 있는 동안 이 파일이 옮겨졌거나 삭제되었습니다. 내 작업은 {{copy}}에 있습니다.',
  notABundle:
    '이 폴더에는 steelyard.json이 없어 번들이 아닙니다. 안의 테이블을 쓰려면 프로젝트로 가져오세요.',
  outsideBundle: '"{{name}}"이(가) 있어야 할 폴더 밖에 있습니다.',
  unknownExample: '"{{name}}" 예제가 없습니다.',
  notFound: '파일이나 폴더가 없습니다.',
  notAFolder: '폴더가 필요한데 이 경로는 파일입니다.',
  isAFolder: '파일이 필요한데 이 경로는 파일이 아닙니다.',
  alreadyExists: '이미 있는 파일입니다. Steelyard는 프로젝트를 덮어쓰지 않습니다. 다른 이름을 고르세요.',
  noPermission: '읽기 전용이거나 권한이 없습니다.',
  fileLocked: 'Excel 같은 다른 프로그램에서 열려 있거나 읽기 전용입니다. 닫은 뒤 다시 시도하세요.',
  fileOpenElsewhere:
    'Excel이나 LibreOffice에서 열려 있습니다. 닫은 뒤 다시 시도하세요. 열려 있지 않다면 옆에 남은 "{{mark}}" 파일을 지우세요.',
  nameTooLong: '파일 이름이 너무 깁니다.',
  diskFull: '디스크가 가득 찼습니다. 공간을 확보한 뒤 다시 시도하세요.',
};
