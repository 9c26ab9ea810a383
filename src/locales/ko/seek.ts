import type * as en from '../en/seek';
import type { Korean } from './korean';

export const seek: Korean<typeof en.seek> = {
  seek: {
    title: '목표값 찾기',
    by: '값을 바꿀 입력',
    eachRow: '행마다 따로',
    scaled: '열 전체에 같은 배율',
    fractions: '지금까지 정수였던 입력이지만 소수 허용',
    input: '입력',
    chart: '행별 결과와 목표값',
    applyNearest: '가장 가까운 값 적용',
    keep: '목표로 저장',
    kept: '목표로 저장됨',
    forTarget: '{{name}} 목표값 찾기',
    met: '입력을 {{input}}(으)로 바꾸면 결과가 {{result}}이(가) 됩니다.',
    nearest: '목표값에 맞출 수 없습니다. 가장 가까운 결과는 입력이 {{input}}일 때의 {{result}}입니다.',
    nothingNearer: '목표값에 맞출 수 없습니다. 지금의 {{result}}보다 가까운 결과가 없습니다.',
    allMet_other: '{{count}}행 모두 목표값에 맞습니다.',
    nearestWhole: '정수로 가장 가까운 결과는 입력이 {{input}}일 때의 {{result}}입니다.',
    allNearest:
      '모든 행을 정수로 가능한 만큼 목표값에 맞췄습니다. {{count}}행 중 {{missed}}행은 근삿값입니다.',
    isNearest: '근삿값',
    someMissed: '{{count}}행 중 {{missed}}행은 목표값에 맞출 수 없어 가장 가까운 값을 넣습니다.',
  },
};

export const seekProblems: typeof en.seekProblems = {
  seekNeedsCells: '목표값 찾기는 Weapons[sword].DPS=40처럼 셀이나 열에 씁니다. 이 목표에는 튜닝을 쓰세요.',
  seekNeedsColumn:
    '셀 하나로는 행마다 목표값을 맞출 수 없습니다. 바꿀 열을 고르거나, 목표로 저장한 뒤 이 셀을 튜닝하세요.',
  seekComputedInput: '수식으로 계산되는 값이어서 덮어쓰지 않습니다. 그 바탕이 되는 입력을 고르세요.',
  seekStaysWhole: '"{{name}}" 열은 정수로 지정되어 있습니다. 소수를 쓰려면 열의 타입을 바꾸세요.',
  seekNoOwnInputs: '이 열에는 행마다 따로 입력한 숫자가 없습니다. 다른 입력을 고르세요.',
  seekTooManyRows: '이런 행은 한 번에 {{most}}행까지만 찾을 수 있습니다. 행을 줄이세요.',
  seekNoOwnInput: '이 행은 입력 열에 따로 입력한 숫자가 없습니다.',
  seekNoNumber: '입력을 어떻게 바꿔도 숫자가 나오지 않습니다. 수식이나 다른 입력을 고치세요.',
  seekNoEffect: '이 입력은 결과에 영향을 주지 않습니다. 다른 입력을 고르세요.',
  seekNoWholeNumber:
    '목표값이 두 정수의 결과 사이에 있습니다. 가장 가까운 값으로 충분하면 허용 오차를 주세요.',
  seekJumps: '결과가 목표값을 한 번에 건너뜁니다. 가장 가까운 값으로 충분하면 허용 오차를 주세요.',
  seekAtBound: '목표값에 닿기 전에 입력이 한계인 {{bound}}에 이릅니다. 다른 입력을 고르세요.',
  seekOutOfReach: '결과가 목표값에 닿기 전에 멈추거나 되돌아갑니다. 다른 입력을 고르세요.',
};
