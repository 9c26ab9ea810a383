import { say, type Question } from 'steelyard/model';

export const questions: Question[] = [
  {
    label: say('Can the player win this fight?', '플레이어가 이 전투를 이길 수 있을까?'),
    help: say(
      'A hero or a party against monsters. HP and attack are enough.',
      '영웅 또는 파티와 몬스터의 전투. 체력과 공격력만 있으면 됩니다.',
    ),
    params: { play: 'fight' },
  },
  {
    label: say('Who beats whom?', '누가 누구를 이길까?'),
    help: say(
      'Every hero against each monster, as a table of win rates.',
      '모든 영웅과 각 몬스터의 승률표입니다.',
    ),
    params: { play: 'matchups' },
    trials: 2000,
  },
  {
    label: say('What do players draft?', '플레이어는 어떤 카드를 뽑게 될까?'),
    help: say('Cards and the weights of their grades.', '카드와 등급별 가중치가 필요합니다.'),
    params: { play: 'draft' },
    needs: ['grade', 'card'],
  },
  {
    label: say('How far does a run get?', '런은 어디까지 갈까?'),
    help: say(
      'A stage of nodes, with HP, EXP and cards carried along.',
      '체력·경험치·카드를 이어 가며 스테이지의 노드를 돕니다.',
    ),
    params: { play: 'run' },
    trials: 5000,
  },
];
