import type * as en from '../en/format-problems';

export const formatProblems: typeof en.formatProblems = {
  cannotEncode:
    '파일의 인코딩({{encoding}})으로는 "{{character}}"을(를) 쓸 수 없습니다. 글자를 바꾸거나 다른 형식으로 내보내세요.',
  nullCharacter:
    '"{{text}}"에 보이지 않는 널 문자(␀)가 있어 텍스트 파일에 쓸 수 없습니다. 그 셀을 다시 입력하거나 다른 형식으로 내보내세요.',
  apostrophesTakenOff:
    '=, +, -, @ 앞의 작은따옴표는 내용이 아니라 스프레드시트가 수식으로 실행하지 않게 하는 표시로 보았습니다. 파일에는 그대로 남습니다.',
  shapeCannotHold:
    '{{table}}의 원본 JSON 구조에는 지금의 열 구성을 담을 수 없습니다. 변경을 되돌리거나 다른 형식으로 내보내세요.',
  partOfArray: '배열 수식의 일부입니다. Excel에서 전체를 한꺼번에 바꿔야 합니다.',
  cellTooLong: '통합 문서의 셀에는 {{limit}}자까지만 들어갑니다.',
  tooManyRows: '시트에는 {{limit}}행까지만 들어갑니다.',
  outsideDropped: '테이블 셀 바깥에서 양쪽이 바꾼 내용을 합칠 수 없어 일부가 빠졌습니다. 결과를 확인하세요.',
  notRecords: '항목이 객체가 아닌 목록이 들어 있어 테이블로 병합할 수 없습니다.',
};
