import type * as en from '../en/workbooks';
import type { Korean } from './korean';

export const workbooks: Korean<typeof en.workbooks> = {
  distrust: {
    differs: 'Excel이 저장한 결과와 다른 값이 나옴',
    function: '지원하지 않는 함수 {{name}} 사용',
    volatile: '계산할 때마다 값이 달라지는 {{name}} 사용',
    circular: '순환 참조',
    otherWorkbook: '다른 통합 문서 참조',
    unreadable: '읽을 수 없는 종류의 수식',
  },
};

export const workbookProblems: Korean<typeof en.workbookProblems> = {
  notCalculated:
    '이 수식은 Steelyard에서 계산할 수 없습니다({{reason}}). 참조하는 셀을 바꾸기 전까지는 저장된 결과를 씁니다. 이 시트에 이런 수식이 {{cells}}개 있습니다.',
  staleResult:
    '갱신이 필요한 결과입니다. Steelyard에서 계산할 수 없는 {{formula}}의 수식에 의존합니다({{reason}}). 입력값 수정을 되돌리거나, 원본에 쓴 다음 Excel에서 저장하고 다시 받아 오세요.',
  headingChanged:
    '{{name}} 열의 머리글은 Excel 수식이며, 현재 결과는 “{{text}}”입니다. 열 이름은 그대로 유지됩니다.',
  excelError: 'Excel 수식의 결과가 {{text}}입니다.',
  resultsShifted:
    '옮기거나 이름만 바꿨는데 Excel 수식 결과 {{cells}}개가 달라졌습니다. 이 셀은 {{before}} → {{after}}입니다. 수식이 행 순서나 따옴표 안의 이름, 주소에 의존할 수 있습니다. 의도하지 않았다면 실행을 취소하세요.',
  resultsFrozen: '이 셀의 Excel 수식이 없어지고 결과만 값으로 남았습니다. 이런 셀이 {{cells}}개 있습니다.',
  formulasBroken:
    '삭제한 셀을 참조하던 Excel 수식 {{cells}}개가 #REF!가 되었습니다(예: ={{formula}}). 되돌리려면 실행을 취소하세요.',
  resultsCopied: '{{name}}에는 Excel 수식의 결과가 값으로만 복사되어 다시 계산되지 않습니다.',
  resultNotRestored:
    'Excel 수식의 결과가 든 셀이라 따로 복원할 값이 없습니다. 입력값을 복원하거나, 그때 수식이 달랐다면 버전 전체를 복원하세요.',
  notRecalculated: '갱신이 필요한 결과입니다. 이 통합 문서를 다음에 수정할 때 다시 계산됩니다.',
  resultNotWritten:
    '지금 쓰면 Excel에서 통합 문서를 저장할 때까지 이 결과가 빈칸이 됩니다. Steelyard에서 계산할 수 없는 {{formula}}의 수식에 의존합니다({{reason}}).',
  mergeLosesResults:
    '병합하면 Excel에서 저장할 때까지 수식 결과 {{cells}}개가 빈칸이 됩니다. 그래도 괜찮다면 --prefer를 붙여 다시 병합하세요.',
  formulasReplaced:
    '{{name}} 열의 수식이 그 열에 있던 Excel 수식을 대신합니다. 통합 문서에도 값으로 쓰입니다.',
};
