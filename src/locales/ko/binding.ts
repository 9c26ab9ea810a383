import type * as en from '../en/binding';

export const binding: typeof en.binding = {
  columnUnit: {
    seconds: '초',
    ms: '밀리초',
    minutes: '분',
    frames60: '프레임(초당 60)',
    frames30: '프레임(초당 30)',
    fraction: '0~1 비율',
    percent: '퍼센트',
    per1000: '천분율',
    per10000: '만분율',
    times: '배수',
    plain: '단위 없는 값',
  },
  reading: {
    line: '{{table}}: {{parts}}.',
    rows: '{{formula}}인 행만 사용({{all}}행 중 {{passing}}행)',
    groups: '{{name}} 칸이 비면 위와 같은 그룹',
    ranks: '{{name}} 순서는 {{names}}',
    unit: '{{name}} 단위는 {{unit}}',
    example: '{{name}}({{text}} = {{meant}})',
    asPlain: '{{text}} 값을 {{value}} 그대로 읽기',
    useDefault: '기본값 사용',
    unitFor: '{{label}} 단위',
    notANumber: '"{{text}}"은(는) 여기에 쓸 수 있는 숫자가 아닙니다.',
    invent: '예시 값으로 새로 만들기',
    chooseUnit: '단위를 고르세요',
    choose: '선택…',
    questions: '먼저 답할 질문',
    answer: '답하기…',
    dropped: '모델에서 없어진 항목이므로 저장하면 연결이 지워집니다: {{names}}.',
  },
  rowFilter: {
    label: '행',
    labelFor: '{{label}}에 쓸 행',
    all: '모든 행',
    firstGroup: '첫 번째',
    together: '전부 함께',
    oneAtATime: '{{column}} 하나씩',
    formula: '수식으로…',
    formulaFor: '{{label}}의 행을 고르는 수식',
    formulaHint: '예: Stage <= @stage',
  },
};

export const bindingProblems: typeof en.bindingProblems = {
  whichRows: '{{table}}에는 {{column}} 기준으로 여러 그룹이 있습니다({{names}}). 어느 것을 볼까요?',
  whichGroup: '{{table}}에는 {{column}} 기준으로 여러 그룹이 있습니다({{names}}). 어느 것을 굴릴까요?',
  whichUnit: '{{label}} 값이 {{value}}까지 있습니다. 어떤 단위인가요?',
  whichOrder: '{{label}} 값이 글자로 적혀 있습니다: {{names}}. 낮은 것부터 어떤 순서인가요?',
  notPlain:
    '{{label}} 항목은 단위 없는 값인데 "{{text}}"입니다. 다른 항목에 연결하거나, {{value}} 그대로 읽도록 확인해 주세요.',
  columnMisfits:
    '{{table}}의 {{names}} 열은 이름이 {{label}} 항목과 같지만 값이 맞지 않습니다. 다른 열이나 고정값을 고르세요.',
  notAUnit: '{{label}}의 단위로 "{{text}}" 값은 쓸 수 없습니다. 쓸 수 있는 단위: {{options}}.',
  notARank: '{{label}} 값은 숫자이거나 {{names}} 중 하나여야 하는데 "{{text}}"입니다.',
  notInSeconds: '{{label}} 값은 시간이어야 하는데 "{{text}}"입니다.',
  timeForOther: '{{label}} 값은 시간이 아닌데 "{{text}}"입니다.',
  rangeForOne: '{{label}} 값은 숫자 하나여야 하는데 "{{text}}" 범위입니다.',
  groupUnnamed:
    '다른 행은 {{label}} 값을 반복해 적었는데 여기는 비어 있습니다. 그룹 이름을 모든 행에 적거나 첫 행에만 적어 주세요.',
  filterParamEmpty: '행 필터에 쓰인 @{{name}}에 값이 없습니다.',
  filterFails: '행 필터 {{formula}}의 결과가 이 행에서는 참도 거짓도 아닌 {{text}}입니다.',
  noRowPasses: '{{table}}에는 필터 {{formula}}에 맞는 행이 없습니다.',
  noRowHasValue: '{{table}}에는 필터 {{formula}}에 맞는 행이 없습니다. {{column}} 값: {{names}}.',
  rowFilteredOut: '{{table}}의 {{name}} 행은 행 필터에서 빠져 있습니다.',
  noRoomInRun: '런 안에 들어가지 않습니다. 길이를 늘리거나 항목을 줄이세요.',
  rowLeavesFilter: '이 행은 필터 {{formula}}에 맞지 않아 타임라인에서 사라지게 됩니다.',
  restsOnIllustrative:
    '이 결과에는 실제 게임 값이 아닌 {{names}}의 예시 값이 쓰였습니다. 값을 바꾸거나 확정으로 표시하세요.',
};
