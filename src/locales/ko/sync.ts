import type * as en from '../en/sync';
import type { Korean } from './korean';

export const sync: Korean<typeof en.sync> = {
  sync: {
    button: '동기화',
    title: '게임 파일과 동기화',
    changedOutside: 'Steelyard 밖에서 변경됨: {{names}}',
    review: '변경 내용 보기',
    incoming_other:
      '파일 {{count}}개가 Steelyard 밖에서 변경되었습니다. 반영하면 여기서 한 수정과 병합됩니다.',
    outgoing_other: '파일에 쓰면 {{count}}개 파일이 다음과 같이 바뀝니다.',
    pull: '변경 반영',
    pulled_other: '파일 {{count}}개의 변경을 반영했습니다.',
    write: '파일에 쓰기',
    written_other: '파일 {{count}}개를 썼습니다.',
    inStep_other: '파일 {{count}}개가 프로젝트와 일치합니다.',
    noFiles:
      '이 컴퓨터의 파일과 연결된 테이블이 없습니다. 폴더에서 파일을 가져와 연결하거나 내보내기를 사용하세요.',
    notFound: '찾을 수 없음: {{names}}',
    missing_other:
      '파일 {{count}}개가 원래 위치에 없습니다. 옮겨졌거나 이름이 바뀌었거나 삭제되었을 수 있습니다.',
    locate: '위치 찾기…',
    locateFolder: '폴더 위치 찾기…',
    whereIs: '{{name}}의 현재 위치를 고르세요',
    relinkToXlsx: '{{name}} 대신 .xlsx에 다시 연결…',
    whereIsXlsx: '{{name}}을(를) 저장한 .xlsx 파일 선택',
    writeAgain: '다시 쓰기',
    force_other: '그래도 이 셀 {{count}}개 쓰기',
    onlyForm: '파일은 다르지만 셀의 값은 같습니다.',
    theFile: '상대 것 (파일)',
    faithful: '이 셀들만 바뀌며, 파일의 나머지는 그대로입니다.',
    deletes_other: '해당하는 행이 없어진 파일 {{count}}개가 삭제됩니다:',
    agreeToDelete_other: '이 파일 {{count}}개 삭제',
    deleteHelp: '행 삭제를 실행 취소하고 다시 쓰면 파일이 되살아납니다.',
    members: '바뀌는 파일',
  },
  memberState: {
    added: '새 파일',
    removed: '삭제',
    renamed: '이름 변경',
    changed: '수정',
  },
};

export const syncProblems: typeof en.syncProblems = {
  sourceChanged:
    '이 파일은 Steelyard 밖에서 변경되었으며, 지금 쓰면 그 변경이 사라집니다. 먼저 동기화로 변경을 반영하거나 다른 폴더로 내보내세요.',
  changedAgain: '표시된 뒤에 파일이 다시 변경되었습니다. 한 번 더 확인하세요.',
  unseenContent:
    '이 프로젝트가 읽거나 쓴 적이 없는 내용이 들어 있어 다른 사람의 작업일 수 있습니다. 먼저 가져오거나 다른 곳으로 옮기세요. 다른 위치를 골라도 됩니다.',
  editsNotWritten: '이 파일은 쓰지 못했습니다. 동기화를 열어 이유를 확인하세요.',
  writeCutOff: '쓰는 도중에 중단되었습니다. 쓴 파일: {{written}}. 쓰지 못한 파일: {{others}}.',
  earlierWriteCutOff:
    '지난번에 파일을 쓰는 도중 Steelyard가 종료되었습니다. 쓴 파일: {{written}}. 쓰지 못한 파일: {{others}}.',
  misfitNotWritten:
    '"{{text}}"은(는) 이 열의 타입에 맞지 않아 게임이 읽지 못할 수 있습니다. 고친 뒤에 쓰세요.',
  errorNotWritten: '수식 결과가 {{text}}입니다. 게임이 읽을 수 없으니 수식이나 입력값을 고친 뒤에 쓰세요.',
  writtenFromVariant:
    '이 파일에는 "{{name}}" 변형의 내용이 들어 있습니다. 지금 쓰면 그 수정은 파일에서 빠지고 해당 변형에만 남습니다.',
  partStays:
    '"{{name}}" 테이블은 프로젝트에서 빠졌지만 이 파일에는 데이터가 그대로 남습니다. 게임에 들어가면 안 된다면 파일에서 직접 지우세요.',
  sourceMissing: '파일이 원래 위치에 없습니다. 옮겨졌거나 이름이 바뀌었거나 삭제되었습니다.',
  linkMoved:
    '{{name}} 테이블은 지금까지 {{old}}에서 읽었습니다. 이제부터는 이 파일에서 읽고 이 파일에 씁니다.',
  nothingToRelink: '이 경로에 연결된 게임 파일이 없습니다.',
  notInNewPlace: '여기에서 찾지 못한 파일: {{names}}.',
  relinkToOtherFormat: '{{name}}과(와) 형식이 다른 파일입니다. 이 파일을 대신 쓰려면 가져오기를 사용하세요.',
  relinkToOtherSource: '프로젝트의 다른 테이블이 이미 이 파일을 읽고 있습니다.',
};
