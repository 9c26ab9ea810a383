import type * as en from '../en/quantities';

export const quantities: typeof en.quantities = {
  quantity: { column: '수치' },
  bareM: {
    label: '5m에서 m의 뜻',
    minutes: '분',
    millions: '백만',
    metres: '미터',
    unsaid: '아직 정하지 않음',
  },
};

export const quantityProblems: typeof en.quantityProblems = {
  rangeAsNumber:
    '{{address}}의 "{{text}}"은(는) 범위인데, 여기에는 숫자 하나가 필요합니다. 수식에서는 low({{name}}), high({{name}})로 양 끝 값을 쓸 수 있습니다.',
  formulaUnitOrName:
    '여기서 "{{name}}"은(는) 단위일 수도, 이름일 수도 있습니다. 이름이라면 앞에 *를 넣고, 단위라면 숫자로 풀어 써 주세요.',
  unclearM:
    '{{table}}.{{column}}의 "{{text}}"은(는) 분, 백만, 미터 중 어느 것인지 알 수 없습니다. 이 열의 m이 무엇인지 정해 주세요.',
};
