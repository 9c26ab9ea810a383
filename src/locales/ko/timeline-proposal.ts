import type * as en from '../en/timeline-proposal';
import type { Korean } from './korean';

export const timelineProposalProblems: Korean<typeof en.timelineProposalProblems> = {
  hpMayScale:
    '체력을 다음과 같이 읽습니다: {{formula}}. 다음 열도 체력을 바꾸는 것으로 보이지만, 계산 방식은 게임 코드에만 있습니다: {{names}}. 체력 합계를 믿기 전에 수식을 확인하세요.',
  readAsMs: '{{name}}의 값이 {{value}}까지 있어 밀리초로 읽습니다.',
  lengthAssumed:
    '스테이지가 언제 끝나는지 적힌 테이블이 없어 길이를 {{length}}(으)로 가정했습니다. 실제 길이를 입력하세요.',
  paceAssumed:
    '{{table}}에 적이 언제 나오는지 나타내는 열이 없어, 1초 간격으로 나오고 웨이브 사이에 5초 쉰다고 가정했습니다. 게임의 실제 시간을 입력하세요.',
  countsAssumed: '{{table}}의 다음 열을 적 종류별 수량으로 읽습니다: {{names}}.',
  notRead: '{{table}}에서 읽지 않은 항목: {{names}}. 이 값들의 영향은 합계에 반영되지 않습니다.',
  wavesAreListed:
    '이 스테이지는 진행할 웨이브를 목록으로 지정하며, 다른 스테이지도 같은 웨이브를 쓸 수 있습니다. 웨이브를 추가하거나 빼려면 스테이지 테이블에서 목록을 고치세요.',
  timelineNeedsTable: '이 타임라인에는 웨이브나 스폰 테이블이 필요합니다. 테이블을 고르세요.',
  noSpawnsFound:
    '{{table}}에서 어떤 적이 언제, 얼마나 나오는지 나타내는 열을 찾지 못했습니다. 각 열의 의미를 지정하세요.',
  notATimelineModel: '{{name}} 모델은 타임라인을 플레이하지 않습니다.',
};
