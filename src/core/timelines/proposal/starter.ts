// The kinds of player that a first timeline comes with.
import type { Text } from '../../../sdk';
import type { Params } from '../../project/settings';

export const DEFAULT_SEGMENT = 'average';

export const STARTER_SEGMENTS: { name: string; description: Text; params: Params }[] = [
  {
    name: 'novice',
    description: {
      en: 'Is hit often, and leaves gems lying (illustrative).',
      ko: '자주 맞고 젬을 많이 놓칩니다(예시).',
    },
    params: { avoid: 0.6, collect: 0.7 },
  },
  {
    name: DEFAULT_SEGMENT,
    description: { en: 'The usual player (illustrative).', ko: '보통의 플레이어입니다(예시).' },
    params: { avoid: 0.7, collect: 0.8 },
  },
  {
    name: 'expert',
    description: {
      en: 'Avoids most hits, and takes most gems (illustrative).',
      ko: '대부분 피하고 젬도 거의 다 줍습니다(예시).',
    },
    params: { avoid: 0.8, collect: 0.9 },
  },
];
