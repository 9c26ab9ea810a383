import type * as en from '../en/timeline-gestures';

export const timelineGestureProblems: typeof en.timelineGestureProblems = {
  noColumnForField: '테이블에 "{{label}}" 열이 없어서, 바꿔도 게임이 읽지 못합니다.',
  firstPhaseStays:
    '첫 페이즈는 스테이지와 함께 시작하므로 옮길 수 없습니다. 다음 페이즈의 시작을 끌어 보세요.',
  firstWaveStays:
    '첫 웨이브는 스테이지와 함께 시작하며, 시작을 늦추는 셀이 없습니다. 대신 웨이브의 끝을 끌어 보세요.',
  waveFollows:
    '{{wave}}번 웨이브는 {{earlier}}번 웨이브가 끝나면 시작하며, 별도의 대기 시간이 없습니다. 대신 {{earlier}}번 웨이브의 끝을 끌어 보세요.',
  bossEndsStage: '마지막 보스는 스테이지가 끝날 때 나옵니다. 대신 스테이지의 끝을 끌어 보세요.',
  groupInQueue: '이 그룹은 웨이브 안에서 차례를 기다립니다. 대신 앞 그룹을 늘리거나 줄이세요.',
  groupHasNoDelay: '테이블에 그룹별 지연 시간이 없어 웨이브와 함께 시작합니다. 대신 웨이브를 끌어 보세요.',
  comesAsWaveOpens: '이 적은 웨이브가 시작될 때 나옵니다. 대신 앞 웨이브의 끝을 끌어 보세요.',
  atStageStart: '스테이지가 여기서 시작하므로 더 앞당길 수 없습니다. 대신 다른 항목을 뒤로 옮기세요.',
  atStageEnd: '스테이지가 여기서 끝납니다. 눈금자의 끝을 끌어 스테이지를 늘리세요.',
  keepsItsOrder: '이웃한 항목을 넘어갈 수 없습니다. 둘 다 선택하면 함께 옮길 수 있습니다.',
  rippleMeetsEarlier:
    '리플이 켜져 있으면 바로 앞 항목에서 멈춥니다. 리플을 끄거나 그 항목도 함께 선택하세요.',
  nextGivesNoMore: '바로 뒤에서 더 줄일 시간이 없습니다. 리플을 켜면 뒤 항목을 함께 밀 수 있습니다.',
  waveAtShortest:
    '{{wave}}번 웨이브는 더 줄일 수 없습니다. 더 앞의 웨이브를 줄이거나 {{wave}}번 웨이브를 삭제하세요.',
  noPauseLeft:
    '{{wave}}번 웨이브 앞에 남은 대기 시간이 없습니다. 더 앞당기려면 {{earlier}}번 웨이브를 줄이거나 옮기세요.',
  noDelayLeft:
    '{{wave}}번 웨이브 안에서 더 줄일 지연 시간이 없습니다. 앞당기려면 {{earlier}}번 웨이브나 그 뒤의 대기 시간을 줄이세요.',
  noDelayInFirstWave: '첫 웨이브 안에서 더 줄일 지연 시간이 없습니다. 앞에 오는 것이 있다면 그것을 줄이세요.',
  endMeetsStart: '끝이 시작보다 앞설 수 없습니다. 옮기려면 가운데를 끌고, 없애려면 Delete 키를 누르세요.',
  onlyGroupsStretch: '이 항목은 그렇게 늘릴 수 없습니다. 그룹이나 웨이브의 끝을 끌어 보세요.',
  groupComesAtOnce: '한꺼번에 나오는 적이라 늘릴 구간이 없습니다. 수량은 ↑와 ↓ 키로 바꾸세요.',
  groupSpawnsOnce: '한 번만 스폰하는 그룹이라 바꿀 간격이 없습니다. 먼저 수량을 늘리세요.',
  groupFillsTime: '이 그룹은 웨이브나 스테이지가 끝날 때까지 스폰합니다. 대신 그 끝을 끌어 보세요.',
  waveEndsWithSpawns:
    '이 웨이브는 마지막 스폰과 함께 끝나며, 스폰 간격을 정하는 셀이 없습니다. 대신 그룹을 바꾸세요.',
  listedOnce: '테이블에 수량 없이 나열된 적입니다. 하나 더 넣으려면 복제하세요.',
  mixOfOne: '여기서는 적이 한 종류만 나오므로 바꿀 비율이 없습니다.',
  notInMix: '여기에 나오지 않는 적입니다: {{name}}',
  itemHasNoEnemy: '이 항목에는 적이 따로 없습니다. 그룹을 선택하세요.',
  enemyFromRoster: '이 적들은 스테이지의 적 목록에서 옵니다. 스테이지 테이블에서 그 목록을 바꾸세요.',
  noColumnForEnemy: '테이블에 {{name}}의 수량 열이 없습니다.',
  enemyInWave:
    '{{wave}}번 웨이브에 이미 {{name}} 그룹이 있고, 이 파일은 한 웨이브에 같은 적을 한 번만 담습니다. 그 그룹을 늘리거나 다른 적 또는 웨이브를 고르세요.',
  enemyInMix: '{{wave}}번 웨이브에 이미 나오는 적입니다: {{name}}. 한 번에 나오는 수는 ↑ 키로 늘리세요.',
  groupIsWave: '이 그룹은 웨이브와 같은 행입니다. 적을 바꾸거나 웨이브 전체를 삭제하세요.',
  waveIsOneRow:
    '웨이브마다 한 행에 적이 한 종류만 들어갑니다. 웨이브를 추가하거나 이 웨이브의 적을 바꾸세요.',
  rowOfOtherStage: '지금 보고 있는 스테이지의 행이 아니어서 아무것도 바꾸지 않았습니다.',
  stageTooLong: '이 타임라인의 모델에서 스테이지 길이는 최대 {{most}}입니다.',
  addWaveFirst: '그룹은 웨이브에 속해야 합니다. 먼저 웨이브를 추가하세요.',
  noTableForItem: '이 타임라인에는 그런 항목을 담을 테이블이 없습니다.',
  oneFinalBoss: '마지막 보스는 스테이지에 하나뿐이라 복사할 수 없습니다.',
  shorterThanTail: '이 스테이지는 마지막 스폰 뒤 {{seconds}}초 동안 이어집니다. 그보다 긴 길이를 입력하세요.',
  stretchMissedLength:
    '타임라인 길이를 {{wanted}}에 맞추지 못했습니다(현재 {{length}}). 일부 시각이나 간격이 정수만 받거나 셀에 있지 않습니다.',
  stretchChangedCount:
    '적이 {{before}}마리에서 {{after}}마리로 바뀌었습니다. 일부 시각이나 간격을 반올림해야 했거나 그 값이 셀에 있지 않습니다.',
  nothingToStretch: '이 타임라인은 모든 항목이 0:00에 있어 늘릴 것이 없습니다.',
  shapeNotExported:
    '내보낸 타임라인에는 페이즈와 단발 스폰만 담기므로 {{name}}의 "{{label}}" 값이 빠지게 됩니다. 대신 변경 내용을 게임의 원본 파일에 반영하세요.',
};
