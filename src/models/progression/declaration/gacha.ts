import { say, type Input } from 'steelyard/model';
import { grade, item, prices, share, whole, WITH_PULLS } from './common';

const optionalGrade = { ...whole, rankedBy: 'grades', default: 0, mayBeEmpty: true } as const;

export const gachaInputs = {
  pool: {
    label: say('Gacha pool', '가챠 풀'),
    aliases: ['gacha', 'gachaPool', 'survivalMetaGachaPool'],
    starter: {
      name: 'GachaPool',
      key: 'id',
      rows: [900, 90, 10].map((weight, at) => ({ id: at + 1, grade: at + 1, weight })),
    },
    when: WITH_PULLS,
    optional: true,
    fields: {
      pool: { kind: 'text', isGroup: true, label: say('Pool', '풀'), default: '', aliases: ['poolId'] },
      item: { ...item, default: '', aliases: [...item.aliases, 'equipment', 'reward'] },
      grade,
      weight: { kind: 'number', label: say('Weight', '가중치'), min: 0, max: 1e15, aliases: ['chance'] },
      featured: {
        kind: 'boolean',
        label: say('Featured', '픽업'),
        default: false,
        mayBeEmpty: true,
        aliases: ['픽업'],
      },
    },
  },
  pity: {
    label: say('Pity tier', '천장'),
    aliases: ['gachaPity', 'survivalMetaGachaPity', '천장'],
    when: WITH_PULLS,
    optional: true,
    fields: {
      pulls: {
        ...whole,
        min: 1,
        max: 100_000,
        label: say('Guaranteed on pull', '확정 회차'),
        aliases: ['pullsNeed'],
      },
      grade: { ...grade, aliases: ['guaranteedGrade'] },
      softFrom: {
        ...whole,
        default: 0,
        mayBeEmpty: true,
        label: say('Soft pity from pull', '확률 상승 시작 회차'),
      },
      softStep: {
        ...share,
        usualMax: 0.5,
        mayBeEmpty: true,
        label: say('Soft pity per pull', '회차당 확률 상승'),
      },
    },
  },
  ticket: {
    label: say('Ticket', '뽑기권'),
    aliases: ['gachaTicket', 'survivalMetaGachaTicket', '뽑기권'],
    when: WITH_PULLS,
    optional: true,
    fields: {
      ...prices,
      pulls: { ...whole, min: 1, max: 1000, default: 1, label: say('Pulls', '뽑기 횟수') },
      minGrade: { ...optionalGrade, label: say('Lowest grade', '최저 등급') },
      sureGrade: { ...optionalGrade, label: say('Grade that one of its pulls reaches', '1개 확정 등급') },
    },
  },
} as const satisfies Record<string, Input>;
