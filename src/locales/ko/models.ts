import type * as en from '../en/models';
import type { Korean } from './korean';

export const models: Korean<typeof en.models> = {
  ownModel: {
    title: '모델 {{name}}',
    review: '코드 확인…',
    trust: '신뢰하고 실행',
    isTrusted: '신뢰한 코드입니다. 코드가 바뀌면 다시 묻습니다.',
    linked: '{{file}} 파일을 저장할 때마다 다시 불러옵니다.',
    notLinked: '코드는 프로젝트 안에 있습니다. 고치려면 폴더에 파일로 내보내세요.',
    editing: '직접 편집 중: 저장할 때마다 신뢰',
    editingHelp: '프로젝트를 닫을 때까지 유지됩니다. 다른 사람의 변경을 반영하기 전에는 끄세요.',
    file: '파일',
    checkOut: '폴더에 내보내기…',
    checkOutTitle: '모델 파일을 둘 폴더 선택',
    add: '모델 추가',
    newTitle: '모델 파일을 어디에 둘까요?',
    addTitle: '모델 파일 선택',
    added: '{{name}} 모델을 추가했습니다. {{file}}에서 편집하세요.',
  },
};

export const modelProblems: typeof en.modelProblems = {
  codeIsAProgram:
    '모델은 프로그램입니다. 이 컴퓨터에서 사용자가 할 수 있는 모든 일을 할 수 있으니, 작성자를 믿을 수 있을 때만 신뢰하세요.',
  untrustedModel: '{{name}} 모델은 아직 신뢰하지 않은 코드여서 실행하지 않습니다.',
  untrustedFile: '모델을 추가하면 코드가 실행되는데, 아직 신뢰하지 않은 코드입니다.',
  notCode: '모델은 이름이 .ts로 끝나는 TypeScript 파일입니다.',
  codeExists: '이미 있는 파일이라 그대로 두었습니다. 다른 이름이나 폴더를 고르세요.',
  tooMuchCode: '모델과 모델이 import하는 파일은 합쳐서 {{files}}개, {{limit}} MB를 넘을 수 없습니다.',
  modelFails: '모델 코드에서 오류가 났습니다: {{message}}',
  modelNeverEnds:
    '모델이 한 단계에서 {{seconds}}초를 넘겨 중단했습니다. 끝나지 않는 반복문이 있을 수 있습니다.',
  noModelExported: '파일에서 모델 하나를 export해야 합니다: export default defineModel({ … }).',
  noTrialReturned: '모델의 compile은 trial 함수가 있는 객체를 반환해야 합니다.',
  fromModel: '{{message}}',
};
