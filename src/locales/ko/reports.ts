import type * as en from '../en/reports';
import type { Korean } from './korean';

export const reports: Korean<typeof en.reports> = {
  report: {
    title: '{{name}} 밸런스 보고서',
    version: '버전 "{{title}}" ({{id}})',
    whatIf: '{{assignment}} 가정',
    wanted: '목표 기준',
    verdict: '판정',
    trialsAndSeed: '{{trials}}회 시행, 시드 {{seed}}',
    assumptions: '가정',
    bullets: '초록 띠는 목표 범위, 점은 결과, 선은 95% 신뢰구간입니다.',
    bulletsBefore: '초록 띠는 목표 범위, 빈 원은 변경 전, 점은 변경 후 결과이며 선은 95% 신뢰구간입니다.',
    firstRows: '테이블마다 바뀐 행은 처음 {{rows}}개만 실었습니다.',
    onlyLines: '변경 전과 후 모두 현재 프로젝트를 기준으로 하며, 위 항목만 다릅니다.',
    onlyStanding: '거절했거나, 수락한 뒤 다시 수정했거나, 셀이 사라진 항목은 측정하지 않았습니다.',
  },
  share: {
    diff: '공유',
    diffName: '변경 내용',
    publish_ko: '한국어로 공개',
    publish_en: '영어로 공개',
    copy_md: 'Markdown으로 복사',
    copy_html: '서식과 함께 복사',
    save_md: 'Markdown으로 저장',
    save_html: 'HTML로 저장',
    save_xlsx: 'Excel 파일로 저장',
    copied: '복사했습니다.',
    report: '보고서',
  },
};

export const reportProblems: typeof en.reportProblems = {
  reportFormat: '보고서는 .html 또는 .md 파일이어야 합니다.',
  nothingToPublish: '시나리오 "{{name}}"에는 플레이어에게 공개할 표가 없습니다.',
  unknownFigures: '이 시나리오에는 정확한 값을 담은 "{{name}}" 표가 없습니다.',
};
