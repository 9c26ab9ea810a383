import type * as en from '../en/cli';

export const cliProblems: typeof en.cliProblems = {
  unknownCommand: '"{{name}}"은(는) 명령도 프로젝트도 아닙니다.',
  portInUse: '{{port}} 포트를 쓸 수 없습니다. 다른 포트를 고르거나 --port를 빼세요.',
  badAssignment: '"{{text}}"은(는) 테이블[키].열=값 형식이 아닙니다.',
  badAddress: '"{{text}}"은(는) 테이블[키].열 형식이 아닙니다.',
  badList: '"{{text}}"은(는) 쉼표로 구분한 목록이 아닙니다.',
  badRange: '"{{text}}"의 등호 뒤에는 최소:최대 또는 최소:최대:간격 형식의 범위가 필요합니다.',
  badTarget:
    '"{{text}}"은(는) fight.win=0.6:0.8처럼 시나리오.지표=최소:최대 형식이거나 Weapons[sword].DPS=40처럼 주소=목표값 형식이어야 합니다.',
  whichScenario: '@{{name}} 파라미터가 어느 시나리오의 것인지 --scenario로 지정하세요.',
  twoTables:
    '입력 "{{name}}"은(는) 테이블 하나만 읽는데 {{first}}와(과) {{second}}이(가) 함께 지정되었습니다.',
  linkOfNothing: '"{{name}}"이(가) 값을 가져올 시나리오를 --link {{name}}=SCENARIO로 지정하세요.',
  unknownConflict: '"{{name}}" 충돌이 없습니다.',
  answerDoesNotFit:
    '"{{name}}" 충돌에 맞지 않는 답입니다. "both"는 새 행 두 개에만, 값은 셀에만, 행 번호는 어느 행인지 불확실한 충돌의 후보에만 쓸 수 있습니다.',
  noSuchFinding: '"{{name}}" 규칙에 해당하는 문제가 없습니다.',
  notATuning: '"{{name}}" 분석은 튜닝이 아닙니다.',
  onlyWorking: '이전 버전의 튜닝은 적용하거나 저장할 수 없습니다. 먼저 그 버전을 복원하세요.',
  appliedUnmet: '모든 목표를 달성하지는 못하지만 값을 적용했습니다.',
  unknownLine: '제안에 "{{name}}" 항목이 없습니다.',
  reasonNeeded: '--line은 근거를 적을 항목을 고르는 옵션입니다. --reason으로 내용도 함께 적으세요.',
  copyNotKept:
    '{{name}}은(는) 번들이나 예제여서 바꿀 수 없습니다. 먼저 프로젝트를 만드세요: steelyard new FILE --from {{name}}',
};
