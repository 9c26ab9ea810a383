import type * as en from '../en/targets';
import type { Korean } from './korean';

export const targets: Korean<typeof en.targets> = {
  target: {
    title: '목표',
    list: '목표 목록',
    add: '목표 추가',
    edit: '목표 편집',
    elsewhere:
      '이 시나리오의 목표는 다른 파라미터나 세그먼트를 기준으로 합니다. 판정은 개요에서 볼 수 있습니다.',
    none: '아직 목표가 없습니다. 목표를 추가하면 달성 여부가 표시됩니다.',
    metric: '지표',
    statistic: '기준',
    min: '하한',
    max: '상한',
    ofMetric: '{{label}}({{statistic}})',
    summary: '{{metric}}: {{value}}, 목표 {{band}}',
    defaultName: '{{scenario}} 목표',
    about:
      '목표는 곡선을 따르는 열이나 승률 60~80%처럼 수치가 들어가야 할 범위입니다. 변경할 때마다 다시 확인합니다.',
    met: '{{count}}개 달성',
    missed: '{{count}}개 미달성',
    unsure: '{{count}}개 불확실',
    pending: '계산 중…',
    wanted: '목표 {{band}}',
    trials: '{{count}}회 시행 기준',
    dragBand: '범위의 가장자리를 끌거나 새로 그리세요',
    dragForTarget: '가로로 끌면 목표를 만듭니다',
    tuneFor: '{{name}}에 맞춰 튜닝',
    measures: '측정 대상',
    rowsMet_other: '{{count}}행 중 {{met}}행',
    cells: '셀',
    rows: '대상 행',
    row: '행',
    everyRow: '모든 행',
    oneRow: '행 하나',
    someRows: '조건에 맞는 행',
    condition: '조건',
    goal: '목표값',
    goalHint: '예: 120, 40시간',
    curveHint: '숫자, 열 이름 또는 수식',
    tolerance: '허용 오차',
    toleranceHint: '비우면 정확히 맞춤 (예: 2 또는 5%)',
    useBand: '범위로 입력',
    useGoal: '값 하나로 입력',
    oneMetric: '지표 하나',
    formula: '수식',
    formulaHelp:
      'sum(Items.Price)처럼 테이블을 읽을 수 있고, 지표는 시나리오.지표로 씁니다. 예: geared.dps / anchor.dps - 1. 백분위수는 .p90을 붙입니다.',
    unit: '표시 단위',
    plain: '일반 숫자',
    share: '백분율',
    seconds: '초',
    precision: '충분한 정밀도 ±',
    precisionHelp: '판정이 불확실하더라도 이 오차에 이르면 시행을 멈춥니다.',
    params: '다른 파라미터로',
    across: '{{label}}별 목표',
    acrossHint: '막대는 목표 범위, 점은 결과와 그 신뢰구간입니다.',
  },
  verdict: {
    met: '달성',
    missed: '미달성',
    unsure: '불확실',
  },
  doubt: {
    fewValues: '값이 너무 적음',
    rareOutcomes: '드물고 큰 결과가 좌우할 수 있음',
    heavyTail: '소수의 극단값이 좌우할 수 있음',
    linkedFigures: '가져온 값이 불확실함',
  },
};

export const targetProblems: typeof en.targetProblems = {
  unknownTarget: '"{{name}}" 목표가 없습니다.',
  waveIsGone: '"{{target}}"의 대상 웨이브가 삭제되었습니다. 다른 웨이브를 고르거나 이 항목을 삭제하세요.',
  namedWaveDeleted:
    '"{{name}}"의 대상인 웨이브 {{wave}}이(가) 삭제되었습니다. 실행을 취소하거나 다른 웨이브를 고르세요.',
  unknownMetric: '목표 "{{target}}"의 지표 "{{name}}"은(는) 이 시나리오에 없습니다.',
  targetUnknownName: '"{{name}}"(이)라는 시나리오, 테이블, 상수가 없습니다.',
  targetOfNothing:
    '"{{target}}" 목표는 측정하는 것이 없습니다. 셀, 시나리오와 지표, 또는 fight.win처럼 지표나 테이블을 쓰는 수식이 필요합니다.',
  targetSkipped: '이 설정에서는 지표를 측정하지 않으므로 "{{name}}" 목표를 판정하지 않습니다.',
  noPercentiles: '"{{target}}" 목표의 지표는 승률 같은 비율이어서 백분위수가 없습니다. 평균을 쓰세요.',
  badBand: '목표 "{{target}}"에는 하한이나 상한이 필요하고, 하한이 상한보다 클 수 없습니다.',
  badCellBand: '목표값이나 범위가 필요하고, 하한이 상한보다 클 수 없습니다.',
  badTolerance: '"{{text}}"은(는) 허용 오차가 아닙니다. 2, 10분, 5%처럼 양이나 비율로 쓰세요.',
  targetOfNoCells: '값과 목표값이 모두 있는 행이 없습니다. 조건과 목표 수식을 확인하세요.',
  timeUnitUnclear:
    '"{{name}}" 열에는 단위가 적혀 있지 않고, 초로 보기에는 값이 너무 작습니다. {{text}} 대신 열의 값처럼 숫자만 쓰거나, "소요(시간)"처럼 열 이름에 단위를 적으세요.',
  bandReversed: '상한이 하한보다 작습니다.',
  shareOutOfRange: '{{label}}은(는) 0%에서 100% 사이이므로 {{percent}}%를 기준으로 삼을 수 없습니다.',
  precisionNotPositive: '오차 범위는 0보다 커야 합니다.',
  stillUnsure: '{{trials}}회 시행 후에도 판정이 불확실합니다.',
  tooFewToJudge:
    '{{trials}}회 시행으로는 결과가 목표 범위 안인지 밖인지 알 수 없습니다. 약 {{needed}}회면 판정할 수 있습니다.',
  onTheEdge:
    '목표 범위의 경계에 너무 가까워 {{trials}}회 시행으로는 판정할 수 없고, 훨씬 늘려도 어려울 수 있습니다.',
  fewValues:
    '이 값을 기록한 시행이 너무 적어 판정할 수 없습니다. 몇 개뿐인 값은 우연히 모두 같거나 낮을 수 있습니다. 시행 횟수를 늘리세요.',
  rareOutcomes:
    '이 모델에는 평균을 좌우할 수 있는 드물고 큰 결과가 있는데, 이번 시행에서는 판정할 만큼 나오지 않았습니다. 시행 횟수를 늘리세요.',
  heavyTail:
    '소수의 극단값이 평균을 크게 좌우하며, 더 극단적인 값이 아직 나오지 않았을 수 있습니다. 시행 횟수를 늘리거나 목표를 백분위수로 정하세요.',
  linkedFigures:
    '다른 시나리오에서 가져온 값의 오차 범위 안에서 판정이 달라집니다. 이 시나리오의 시행을 늘려도 판정할 수 없습니다.',
};
