import type * as en from '../en/formats';
import type { Korean } from './korean';

export const formats: Korean<typeof en.formats> = {
  choice: {
    name: '테이블 이름',
    encoding: '인코딩',
    delimiter: '구분자',
    decimal: '숫자 표기',
    headerRow: '머리글 행',
    apostrophes: '앞의 작은따옴표',
    dataRow: '데이터 시작 행',
    comment: '주석 시작 기호',
  },
  encoding: {
    'utf-8': 'UTF-8',
    'utf-16le': 'UTF-16',
    'utf-16be': 'UTF-16, 빅 엔디언',
    cp949: '한국어 (CP949)',
    cp932: '일본어 (Shift-JIS)',
    gbk: '중국어 (GBK)',
    'windows-1250': '중부 유럽 (1250)',
    'windows-1251': '키릴 문자 (1251)',
    'windows-1252': '서유럽 (1252)',
    'windows-1253': '그리스어 (1253)',
    'windows-1254': '튀르키예어 (1254)',
    'windows-1255': '히브리어 (1255)',
    'windows-1256': '아랍어 (1256)',
    'windows-1257': '발트어 (1257)',
    'windows-1258': '베트남어 (1258)',
  },
  syntaxFault: {
    comma: '쉼표가 빠졌습니다',
    colon: '콜론이 빠졌습니다',
    name: '큰따옴표로 감싼 이름이 빠졌습니다',
    value: '값이 빠졌습니다',
    unclosed: '괄호, 텍스트 또는 주석이 닫히지 않았습니다',
    number: '숫자가 완전하지 않습니다',
    indent: '들여쓰기가 맞지 않습니다',
    repeated: '같은 이름이 두 번 나옵니다',
    undefinedName: '정의되지 않은 이름입니다',
    endTag: '닫는 태그가 맞지 않습니다',
    other: '여기에 올 수 없는 내용입니다',
  },
};

export const formatProblems: typeof en.formatProblems = {
  unknownFormat: 'Steelyard는 {{extensions}} 파일을 읽습니다. 이 중 하나로 저장하세요.',
  noTable: '이 파일에는 테이블이 없습니다.',
  fileTooLarge: '파일이 {{limit}} MB 제한을 넘습니다.',
  tooManyCells: '셀 수가 {{limit}}개 제한을 넘습니다.',
  tooManyColumns: '열 수가 {{limit}}개 제한을 넘습니다.',
  ambiguousNumber:
    '{{column}} 열의 "{{text}}"에서 기호가 소수점인지 확정할 수 없습니다. {{value}}(으)로 읽었습니다.',
  listOrNumber:
    '{{column}} 열의 "{{text}}"은(는) 목록일 수도, 숫자 하나일 수도 있습니다. 이 열은 {{type}}(으)로 읽었습니다.',
  cellOfOtherType: '"{{text}}"은(는) {{column}} 열의 타입({{type}})에 맞지 않습니다. 그대로 두고 표시합니다.',
  keyNotHere: '키로 쓸 "{{name}}" 열이 없어 키를 자동으로 골랐습니다.',
  keyRepeats: '키 {{text}}이(가) 여러 행에 있습니다.',
  notText:
    'NUL 바이트가 들어 있어 손상되었거나 텍스트 파일이 아닙니다. 통합 문서라면 확장자를 .xlsx로 바꾸고, UTF-16 텍스트라면 그 인코딩을 고르세요.',
  unknownEncoding: '"{{name}}" 인코딩은 지원하지 않습니다.',
  brokenText:
    '{{line}}번째 줄에 {{encoding}} 문자가 아닌 바이트가 있어, 이 파일을 손상 없이 쓸 수 없습니다. 그 줄을 고치거나 올바른 인코딩으로 다시 가져오세요.',
  guessedEncoding:
    '파일에 인코딩 표시가 없어 {{encoding}}(으)로 읽었습니다: "{{example}}". 글자가 깨져 보이면 다른 인코딩을 고르세요.',
  cannotEncode:
    '파일의 인코딩({{encoding}})으로는 "{{character}}"을(를) 쓸 수 없습니다. 글자를 바꾸거나 다른 형식으로 내보내세요.',
  noSuchRow: '{{row}}행이 없습니다. 파일은 {{rows}}행까지입니다.',
  dataAboveHeader: '머리글이 {{header}}행이면 데이터가 {{data}}행에서 시작할 수 없습니다.',
  guessedHeader: '{{row}}행을 머리글로 읽었습니다. 그 위의 내용은 파일에 남지만 데이터로 읽지는 않습니다.',
  guessedNoHeader: '첫 행이 데이터처럼 보여 머리글이 없는 파일로 읽었습니다.',
  guessedDescription: '{{row}}행({{text}})을 데이터가 아닌 열 설명으로 보았습니다.',
  skippedComments: '{{marker}}(으)로 시작하는 행을 주석으로 보았습니다: {{rows}}. 파일에는 그대로 남습니다.',
  rowsSetAside:
    '다음은 레코드가 아닌 합계, 구분 제목 또는 메모로 보았습니다: {{places}}. 파일에는 그대로 남습니다.',
  headingsKept:
    '다음은 구분 제목으로 보입니다: {{places}}. 서로 다른 구분에 이름이 같은 행이 있어 행으로 남겼습니다. 이 행들을 구별하려면 파일에 구분 열을 추가하세요.',
  sheetHasNoTable:
    '{{sheet}} 시트에는 제목과 설명만 있어 테이블로 가져오지 않습니다. 파일에는 그대로 남습니다.',
  cellsLeftOut:
    '다음 셀은 어느 테이블에도 속하지 않습니다: {{ranges}}. 파일에는 그대로 남습니다. 데이터라면 영역을 지정하세요.',
  sidesJoined:
    '{{left}} 범위와 {{right}} 범위를 한 테이블로 읽었습니다. 행을 삭제하면 양쪽에서 모두 삭제됩니다. 서로 다른 테이블이라면 영역을 따로 지정하세요.',
  sidesParted:
    '{{left}} 범위와 {{right}} 범위를 서로 다른 테이블로 읽었습니다. 한쪽에서 행을 삭제하거나 정렬해도 다른 쪽은 그대로입니다. 한 행이 하나의 레코드라면 한 영역으로 지정하세요.',
  regionsOverlap:
    '{{other}} 영역과 {{range}} 영역이 겹칩니다. 셀은 한 테이블에만 속할 수 있으니 한쪽을 줄이세요.',
  regionIsEmpty: '{{range}} 범위가 비어 있습니다. 헤더를 포함한 테이블의 셀을 영역으로 지정하세요.',
  regionNeedsSheet:
    '이 통합 문서에는 시트가 여러 개 있습니다. {{sheet}}!{{range}}처럼 {{range}} 범위가 있는 시트를 지정하세요.',
  cellsPastHeader:
    '마지막 열 이름 뒤에도 셀이 있는 행이 있습니다: {{rows}}. 이름 없는 열에 담았습니다. 텍스트 파일이라면 따옴표가 빠진 셀이 있을 수 있습니다.',
  repeatedHeaders: '중복된 열 이름이 있습니다. 여기서는 {{names}}(으)로 부르고, 파일의 이름은 그대로 둡니다.',
  unclosedQuote: '{{line}}번째 줄 {{column}}번째 열에서 시작한 따옴표가 닫히지 않았습니다.',
  strayQuote: '{{line}}번째 줄의 따옴표가 셀 전체를 감싸지 않아 일반 문자로 읽었습니다.',
  ambiguousDelimiter:
    '"{{delimiter}}"와(과) "{{other}}" 모두 행을 고르게 나눕니다. "{{delimiter}}"을(를) 구분자로 보았습니다.',
  noDelimiter: '구분자를 찾지 못해 한 줄을 셀 하나로 읽었습니다.',
  nullCharacter:
    '"{{text}}"에 보이지 않는 널 문자(␀)가 있어 텍스트 파일에 쓸 수 없습니다. 그 셀을 다시 입력하거나 다른 형식으로 내보내세요.',
  apostrophesTakenOff:
    '=, +, -, @ 앞의 작은따옴표는 Excel이 수식으로 읽지 않게 하는 표시이므로 빼고 읽었습니다. 파일에는 그대로 남습니다.',
  damagedWorkbook: 'Excel 통합 문서가 아니거나 손상되었습니다.',
  lockedWorkbook: '암호가 걸린 통합 문서입니다. 암호 없는 사본을 저장해 가져오세요.',
  textAsWorkbook:
    '이름만 통합 문서이고 내용은 텍스트나 웹 페이지입니다. 한 줄에 한 행씩 적힌 파일이면 확장자를 .csv로 바꾸고, 아니면 Excel에서 .xlsx로 저장하세요.',
  readOnlyFormat:
    '이 형식의 통합 문서는 읽을 수만 있고 쓸 수는 없습니다. 편집한 내용은 .xlsx로 내보내세요. 원본에 반영하려면 Excel에서 .xlsx로 저장한 파일을 사용하세요.',
  notWrittenBack:
    '이 형식의 통합 문서에는 쓸 수 없어 편집한 내용이 파일에 반영되지 않았습니다. 편집은 프로젝트에 남아 있습니다. .xlsx로 내보내거나, Excel에서 .xlsx로 저장한 뒤 그 파일로 다시 연결하세요.',
  exportedAsXlsx:
    '이 형식의 통합 문서는 쓸 수 없어 {{name}}(으)로 내보냅니다. 값, 수식, 표시 형식, 열 너비는 들어가지만 글꼴, 색, 테두리, 메모, 유효성 검사, 차트, 매크로는 빠집니다. 모두 유지하려면 Excel에서 .xlsx로 저장한 뒤 다시 연결하세요.',
  readOnlyMerge:
    '양쪽이 모두 이 통합 문서를 바꿨지만 이 형식에는 쓸 수 없습니다. 내 파일은 그대로입니다. 직접 병합하세요. .xlsx로 바꿔 두면 셀 단위로 병합됩니다.',
  workbookTooLarge: '압축을 푼 크기가 {{limit}} MB 제한을 넘습니다.',
  noSavedResult:
    '파일에 이 수식의 결과가 없고 Steelyard에서 계산할 수도 없어({{reason}}) {{cells}}개 셀이 빈칸으로 보입니다. Excel에서 열어 저장한 뒤 다시 가져오세요.',
  partOfArray: '배열 수식의 일부입니다. Excel에서 전체를 한꺼번에 바꿔야 합니다.',
  regionIsFixed: '{{table}}에서는 값만 바꿀 수 있습니다. 행과 열은 파일에서 바꾼 뒤 변경을 반영하세요.',
  excelTableCut:
    '이대로 쓰면 Excel 표 "{{table}}"의 구조가 깨집니다. 변경을 되돌리거나, Excel에서 그 표를 범위로 변환한 뒤 파일의 변경을 가져오세요.',
  excelColumnName:
    'Excel 표 "{{table}}"에는 "{{name}}" 열을 둘 수 없습니다. 열 이름은 대소문자만 달라서는 안 되고 {{limit}}자까지입니다. 열 이름을 바꾸세요.',
  pairsHaveNoHeader:
    '{{table}} 표는 머리글 없이 이름 옆에 값을 적은 형태라서 열의 이름을 바꾸거나 열을 추가, 재배치할 수 없습니다. 그 편집을 되돌리거나 보조 수식을 쓰세요.',
  cellIsGone: '{{name}} 셀을 고쳤지만, 이 셀은 삭제한 열과 함께 사라집니다. 두 편집 중 하나를 되돌리세요.',
  labelHasNoCell:
    '{{name}} 열을 삭제하면 "{{text}}" 이름표를 둘 셀이 없습니다. 열을 그대로 두거나, 파일에서 이름표를 옮긴 뒤 변경을 반영하세요.',
  rangeWouldTear:
    '이 수식은 {{range}} 범위를 읽는데, 이 편집은 그중 일부 셀만 옮깁니다. 편집을 되돌리거나, Excel에서 범위를 나눈 뒤 변경을 반영하세요.',
  mergeWouldTear:
    '이 병합된 셀은 편집한 표 밖까지 걸쳐 있어, 이 편집을 하면 갈라집니다. 편집을 되돌리거나, Excel에서 병합을 푼 뒤 변경을 반영하세요.',
  lookUpWouldBreak:
    '이 편집을 하면 ={{formula}} 수식이 전과 같은 셀을 찾지 못합니다. 검색하는 열을 범위의 맨 앞에 두고 값을 가져오는 열도 남겨 두거나, Excel에서 수식을 고친 뒤 변경을 반영하세요.',
  tooManySheetColumns: '시트에는 열을 {{limit}}개까지만 담을 수 있습니다.',
  cellTooLong: '통합 문서의 셀에는 {{limit}}자까지만 들어갑니다.',
  tooManyRows: '시트에는 {{limit}}행까지만 들어갑니다.',
  badJson: '{{line}}번째 줄 {{column}}번째 글자에서 JSON 문법이 틀렸습니다({{reason}}).',
  badSyntax: '{{line}}번째 줄 {{column}}번째 칸이 올바른 {{format}} 형식이 아닙니다({{reason}}).',
  valueIsFixed:
    '이 값은 게임 파일에 적힌 그대로 보여 줄 뿐, 여기서는 바꿀 수 없습니다. 그 파일에서 바꾸세요.',
  listIsInherited:
    '{{name}}의 이 목록을 물려받는 레코드({{heir}})가 있어 여기서는 값만 고칠 수 있습니다. 행 추가, 삭제, 이동은 게임 파일에서 한 뒤 변경을 반영하세요.',
  fileIsInUse:
    '{{user}}에서 아직 {{name}} 파일을 참조하므로 여기서는 이름을 바꾸거나 삭제할 수 없습니다. 그 편집을 되돌리고 엔진에서 하세요.',
  valueNotHeld:
    '파일의 {{name}}에 "{{text}}" 값을 쓰면 게임이 다른 값으로 읽게 됩니다. 다른 값을 입력하세요.',
  aliasUnknown:
    '{{line}}번째 줄에서 *{{name}} 별칭을 쓰지만, 그 위에 &{{name}} 표시가 붙은 완결된 값이 없습니다. 파일에서 이름을 고치세요.',
  aliasesTooLarge:
    '{{line}}번째 줄까지의 별칭(*이름)이 가리키는 값이 너무 많아 읽을 수 없습니다. 파일을 나누거나 제외하세요.',
  aliasBreaks:
    '파일의 다른 값이 &{{name}}에서 값을 가져오므로, 이 값은 그보다 위에 있어야 합니다. 그 행이나 값을 원래 자리에 두거나 파일에서 직접 바꾸세요.',
  parentsTooLarge: '이 파일의 레코드가 상속하는 값이 너무 많아 읽을 수 없습니다. 파일을 나누거나 제외하세요.',
  inheritsItself:
    '{{name}} 항목이 부모를 거쳐 자기 자신을 상속합니다. 게임 파일에서 그 부모 중 하나를 빼세요.',
  inheritsUnknown:
    '{{heir}} 항목이 상속하는 {{name}} 항목을 찾지 못해 그 값이 비어 있습니다. 둘 다 들어 있는 폴더를 가져오세요.',
  parentStillNamed:
    '{{heir}} 항목이 상속하고 있어 {{name}} 항목은 지우거나 이름을 바꿀 수 없습니다. 게임 파일에서 먼저 부모를 바꾸세요.',
  needsTwoDocuments:
    '이 파일은 문서 하나가 한 행이라, 두 개보다 적으면 목록으로 읽을 수 없습니다. 두 행을 남기거나 파일에서 직접 지우세요.',
  keyNotHeld: '파일에 "{{name}}" 이름을 쓰면 게임이 다르게 읽게 됩니다. 다른 이름을 쓰세요.',
  templateName: '템플릿의 이름만 ^ 기호로 시작합니다. "{{name}}" 이름을 바꾸거나 다른 테이블에 넣으세요.',
  staysInherited:
    '{{name}} 값은 부모에게서 상속되므로 여기서는 지울 수 없습니다. 다른 값을 입력하거나 부모에서 지우세요.',
  partlyUnknown:
    '{{line}}번째 줄은 {{name}}에서도 값을 가져오는데, 이 값은 게임을 실행해야 알 수 있습니다. 여기에는 표시되지 않으며, 그 앞에 적힌 값을 덮어쓸 수 있습니다.',
  reworkedByCode:
    '표시된 목록이나 레코드를 코드가 다시 가공하므로, 게임의 행이나 값은 다를 수 있습니다. 다음 줄을 확인하세요: {{lines}}.',
  rowsMadeByCode:
    '코드가 만드는 행 {{total}}개는 표시되지 않으며, 파일에 그대로 남습니다. 바꾸려면 다음 줄을 직접 고치세요: {{lines}}.',
  valuesNotShown:
    '코드 안에 있는 큰 목록이나 레코드 {{total}}개는 여기서 편집할 수 없습니다. 바꾸려면 파일의 다음 줄을 직접 고치세요: {{lines}}.',
  changedByCode:
    '{{line}}번째 줄의 코드가 {{name}} 값을 바꿀 수 있어, 게임은 여기 보이는 것과 다른 값을 쓸 수 있습니다. 그 줄을 확인하세요.',
  codeNotRecreated:
    '이 파일은 코드이므로 원래 위치에 다시 만들지 않습니다. 테이블을 폴더로 내보낸 뒤 그 파일을 옮기세요.',
  codeCannotHold:
    '"{{name}}" 주변 코드의 구조 때문에 여기서는 추가, 이동, 이름 변경, 삭제를 할 수 없습니다. 변경을 실행 취소하고 파일에서 직접 바꾸세요.',
  codeNeedsName:
    '파일의 다른 코드가 {{name}}을(를) 지금 위치에서 쓰고 있어, 여기서는 옮기거나 이름을 바꾸거나 삭제할 수 없습니다. 변경을 실행 취소하고 파일에서 직접 바꾸세요.',
  notAVariable:
    '"{{name}}"은(는) 이 파일에서 변수 이름이 되는데, 변수 이름으로 쓸 수 없습니다. 영문자로 시작하고 영문자, 숫자, _만 쓰세요.',
  keyNotDeclared:
    '이 테이블의 키는 게임 코드에 정의된 이름인데, 이 파일에는 {{name}} 선언이 없습니다. 파일에서 직접 행을 추가하세요.',
  nestedTooDeep: '목록과 객체의 중첩이 {{limit}}단계 제한을 넘습니다.',
  itemIsEmpty:
    '{{name}} 목록에 빈 항목이 있는데, 이 파일에는 빈 항목을 담을 수 없습니다. 값을 채우거나 항목을 지우세요.',
  badXmlName:
    '"{{name}}"은(는) XML 파일에서 이름으로 쓸 수 없습니다. 글자로 시작하고 공백과 기호가 없는 이름으로 바꾸세요.',
  expandsTooFar:
    '이 파일의 엔티티나 부모를 펼치면 너무 커서 읽을 수 없습니다. 파일을 나누거나 가져오기에서 빼세요.',
  parentsAbsent:
    '일부 레코드의 부모({{names}})가 이 폴더에 없습니다. 그 부모에게서 상속하는 값은 알 수 없어 셀을 비워 두었습니다.',
  unityNotText:
    '텍스트 형식의 Unity 에셋이 아닙니다. Unity의 Edit > Project Settings > Editor에서 Asset Serialization을 Force Text로 바꾼 뒤 다시 가져오세요.',
  unityNoScript: '이 파일에는 게임의 자체 스크립트가 없어서 여기서 편집할 값이 없습니다.',
  unityTooManyParts:
    '이 파일의 원본 프리팹에서 오는 컴포넌트나 목록 항목이 {{limit}}개 제한을 넘습니다. 이 파일은 제외하세요.',
  unityBaseMissing:
    '이 배리언트의 원본 프리팹(guid {{guid}})을 찾지 못해 오버라이드만 보여 줍니다. 나머지도 보려면 프로젝트 폴더 전체를 가져오세요.',
  unityManagedUnread:
    '이 배리언트가 추가하거나 바꾼 [SerializeReference] 객체는 표시되지 않습니다. Unity에서 편집하세요.',
  unityMayBePacked:
    '{{name}}을(를) 숫자 {{text}}(으)로 읽었지만, Unity는 정수 하나짜리 목록도 같은 모양으로 저장합니다. 확실히 하려면 C# 스크립트와 함께 프로젝트를 가져오세요.',
  unityUnknownAsset:
    '{{name}}이(가) 참조할 수 있는 에셋 중에 "{{text}}"이(가) 없습니다. 에셋의 파일 이름을 확장자 없이 입력하거나 Unity에서 지정하세요.',
  unityWrongAsset:
    '{{name}}에는 {{type}}이(가) 필요한데 "{{text}}"은(는) 그 종류가 아닙니다. 다른 에셋의 이름을 입력하세요.',
  unityUnknownScript:
    '"{{name}}" 스크립트를 쓰는 다른 행이 없습니다. 원하는 스크립트의 행을 복제하거나 Unity에서 에셋을 만드세요.',
  unityNoComponent:
    '이 프리팹에는 {{name}} 컴포넌트가 없습니다. 해당 셀을 비우거나 Unity에서 컴포넌트를 추가하세요.',
  unityNoField:
    '이 행의 스크립트에는 인스펙터에 표시되는 {{name}} 필드가 없습니다. 셀을 비우거나 스크립트에 필드를 추가하세요.',
  unityPartsAreFixed:
    '{{name}}의 항목은 여기서 편집할 수는 있지만 추가, 삭제, 이동할 수는 없습니다. 변경을 되돌리고 Unity에서 바꾸세요.',
  valueIsRequired: '게임이 {{name}}의 모든 행에 값을 요구합니다. 0 같은 값을 입력하세요.',
  commaMissing:
    '{{line}}번째 줄 앞에 쉼표가 빠져 있고, 그 뒤에도 더 있을 수 있습니다. 파일은 그대로 읽었습니다. 게임이 이 파일을 읽지 못하면 쉼표를 넣으세요.',
  repeatedProperty: '{{line}}번째 줄의 객체에 "{{name}}"이(가) 두 번 있습니다. 마지막 값을 씁니다.',
  rowsAreLists: '행이 객체가 아닌 목록이어서 한 행을 셀 하나로 읽었습니다.',
  shapeCannotHold:
    '{{table}}의 원본 파일 구조에는 지금의 열 구성을 담을 수 없습니다. 변경을 되돌리거나 다른 형식으로 내보내세요.',
  needsWholeNumber:
    '{{name}}에는 정수만 들어가므로 "{{text}}"을(를) 쓸 수 없습니다. 범위 안의 정수를 입력하세요.',
  notAChoice: '{{name}}에 "{{text}}"을(를) 쓸 수 없습니다. 다음 중 하나를 입력하세요: {{choices}}.',
  notExported:
    '이 레코드의 스크립트가 {{name}}을(를) export하지 않아 게임이 이 값을 무시합니다. 셀을 비우거나, 스크립트에서 export한 뒤 변경을 반영하세요.',
  partMissing: '{{name}}이(가) 비어 있지만, 파일에는 옆의 값과 함께 있어야 합니다. 숫자를 입력하세요.',
  pointsOutOfOrder: '{{name}}의 점은 x가 작은 것부터 놓여야 합니다. x를 바꾸거나 행을 옮기세요.',
  resourceUnknown:
    '{{name}}에 맞는 "{{text}}" 리소스가 게임에 없습니다. 폴더와 확장자를 뺀 파일 이름을 입력하세요. 새 파일이라면 먼저 파일에 쓴 뒤 변경을 반영하세요.',
  resourceRepeats:
    '{{name}}의 "{{text}}"이(가) {{first}}인지 {{second}}인지 알 수 없습니다. 하나의 이름을 바꾸거나 Godot에서 고르세요.',
  resourceIsShared:
    '{{name}}은(는) {{first}}와(과) 같은 리소스입니다. 그쪽에서 고치거나 Godot에서 유일하게 만들기(Make Unique)를 쓰세요.',
  nodeIsHeld:
    '{{name}} 노드는 상속받은 것이거나 씬의 다른 부분이 쓰고 있습니다. 이 변경을 되돌리고, 노드의 복사, 이동, 이름 변경, 삭제는 Godot에서 하세요.',
  badNodePath:
    '"{{name}}"은(는) 새 노드가 될 수 없습니다. 씬에 있는 노드 아래에, 아직 없는 이름을 . : @ " % 없이 지으세요.',
  sceneNotFound: '이 씬이 상속하는 {{name}}을(를) 읽지 못했습니다. 거기서 오는 값은 비워 두었습니다.',
  tooManyTables:
    '이 파일은 한도인 {{limit}}개보다 많은 테이블이 됩니다. 중첩 값을 셀 하나로 읽도록 가져오세요.',
  entryNeedsKey: '{{table}}에 키가 없는 행이 있습니다. 파일은 각 행을 키로 저장하므로 키를 채우세요.',
  entryRepeats:
    '{{table}}의 두 행이 모두 "{{key}}"(으)로 저장되어 게임에는 하나만 보이게 됩니다. 하나의 이름을 바꾸세요.',
  badFileName:
    '"{{name}}"은(는) 파일 이름으로 쓸 수 없습니다. 행의 키나 파일 칸을 \\ : * ? " < > | 없이 채우세요.',
  fieldIsGone:
    '파일에 "{{name}}" 항목을 가진 레코드가 더 이상 없어 {{table}}의 행을 쓸 수 없습니다. 행을 보관하려면 테이블을 복제한 뒤 삭제하세요.',
  notOneRecord: '이 파일은 더 이상 레코드 하나가 아닙니다.',
};
