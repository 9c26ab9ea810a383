import type * as en from '../en/verdicts';

export const verdicts: typeof en.verdicts = {
  doubt: {
    fewValues: '값이 너무 적음',
    rareOutcomes: '드물고 큰 결과가 좌우할 수 있음',
    heavyTail: '소수의 극단값이 좌우할 수 있음',
    linkedFigures: '가져온 값이 불확실함',
  },
  sampling: {
    exact: '정확한 값',
    simulated: '시뮬레이션',
    mayMiss: '{{odds}}번에 1번보다 드문 일은 놓칠 수 있음',
    missable:
      '값 {{count}}개의 평균입니다. 약 {{odds}}번에 1번보다 드문 결과는 아무리 커도 여기에 빠져 있을 수 있습니다.',
  },
};

export const verdictProblems: typeof en.verdictProblems = {
  fewValues:
    '이 값을 기록한 시행이 너무 적어 판정할 수 없습니다. 몇 개뿐인 값은 우연히 모두 같거나 낮을 수 있습니다. 시행 횟수를 늘리세요.',
  rareOutcomes:
    '이 모델에는 평균을 좌우할 수 있는 드물고 큰 결과가 있는데, 이번 시행에서는 판정할 만큼 나오지 않았습니다. 시행 횟수를 늘리세요.',
  heavyTail:
    '소수의 극단값이 평균의 큰 몫을 차지하므로, 더 극단적인 값이 아직 나오지 않았을 수 있습니다. 시행 횟수를 늘리거나 목표를 백분위로 정하세요.',
  linkedFigures:
    '다른 시나리오에서 가져온 추정값에 기대고 있으며, 그 값의 구간 안에서 결과가 달라집니다. 이 시나리오의 시행을 늘려도 판정되지 않습니다.',
  playUnread: '“{{text}}”을(를) {{label}} 값으로 읽을 수 없어, 이 플레이는 그 수치에서 뺐습니다.',
  morePlaysUnread: '같은 이유로 {{label}}에서 뺀 플레이가 {{count}}건 더 있습니다.',
};
