// How surprising each character is in each language, in nats. The figures are rough: they only have to tell real
// text from the noise that a wrong encoding makes of it.

export interface Language {
  encoding: string;
  script: 'latin' | 'alphabet' | 'cjk';
  /** Before any text is seen. */
  prior: number;
  /** `code` is the character's bytes as one number. */
  surprise(char: string, code: number): number;
}

const UNLIKELY = 16;
const PUNCTUATION = new Set('’‘“”„–—…•°×±€£©®™«»·§½¼²³µ№\u00a0');

const FREQUENT_HANGUL = new Set(
  '가각간갈감갑값강같개객거건검것게겨격견결경계고곡골곱공과관광괴교구국군궁권귀규균그극근글금급기길나난날남내너넘네년노놀농높누눈는늘능니닉다단달담당대댐더던덤데덱도독돌동되된될두둔뒤드득든들등디딜때떤라락란람랑래랜램랭략량러런럼레렉렙려력련렬렴령례로록론롱료룡루룬류률르른를름리릭린릴림립링마막만많말망매맥맵머먹멀메면멸명모목몬몹못무문물미민밀바박반받발방배백밸버번벌범법베벤벨벽변별병보복본볼봉부북분불브블비빈빙빛빠사산살삼상새색생샷서석선설성세센셋소속손솔송쇄수숙순술숨숲쉬스슬습승시식신실심십싱쓰아악안않알암압앙애액야약양어언얻얼엄업없었에엔엘여역연열염영예오옥온올옵와완왕외요용우운울웃움웅워원월웨위유육율으은을음응의이익인일임입있자작잔잠장재저적전절점접정제젠젤젬조족존종좌주죽준줄중즈즉증지직진질집징차착참창채책처척천철첫청체초총최추축출충취츠치칙친칠침칭카칼캐커컨컬케켓코콘콤쿠쿨퀘크큰클키킬킹타탄탈탐탑태택터턴테텍템토톤통퇴투트특티틱틴팀파판팔패퍼페펫편평포폭폰표풀품풍프플피픽필하학한할함합항해행향허험헬혁현혈협형호혼홀화확환활황회획효후훈휘흑흡희히힌힐힘',
);

const FREQUENT_HANZI = new Set(
  '的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用道行所然家种事成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心本前开但因只从想实日军者意无力它与长把机十民第公此已工使情明性知全三又关点正业外将两高间由问很最重并物手应战向头文体政美相见被利什二等产或新己制身果加西月话合回特代内信表化老给世位次度门任常先海通教原东声提立及比员解水名真论处走义各入几口认条平系气题活更别打女变四神总何电数安少报才结反受目太量再感建务做接必场件计管期市直资命山金指克许统区保至队形社便空决治展马科司五基眼书非则听白却界达光放强即像难且权思王象完设式色路记南品住告类求据程北边死张该交规万取拉格望觉术领共确传师观清今切院让识候带导争运步改收根干造言联持组每车极林服快办元英士近失转令布始呢存未远台单影具字爱击流备兵连调深商算质团集百需价花华城石级整离亚请技际约示复病息究线似官火断精满支视消越器容照须九增研写称八功包片史查轻易早曾除找装广显标图念引历首医局突专费号尽另周较注语仅考落青随选列武红响虽推势参希古众构房半节土投某案黑维划敌致律足态护七兴派孩验责营星够章音跟志底站严例防族供效续施留讲型料终答紧黄绝奇察母京段依批群项故按河米围江织害双境客纪采举杀攻父密低朝友止细愿千值仍男钱破网热助育属坐帝限船职速刻乐否刚威毛状率甚独球般普弹校创假久错承印晚兰试股拿脑预益阳若微尼继送急血伤素药适波夜省初喜卫源食险待述陆习置居财环排福纳雷警获模充负云停木游龙树层冷射略范简异激村策免编怪魔剑甲盾币奖励御暴闪宝兽冰毒弓枪刀恢描描耗掉卡敏捷骑炮序',
);

const lead = (code: number) => code >> 8;
/** Within the two-byte area that the national standard itself defines. */
const inRows = (code: number, first: number, last: number) =>
  lead(code) >= first && lead(code) <= last && (code & 0xff) >= 0xa1;

const cjk = (encoding: string, surprise: Language['surprise']): Language => ({
  encoding,
  script: 'cjk',
  prior: 0,
  surprise,
});

/** `letters` are the language's letters beyond ASCII in lower case, the most frequent first. */
function alphabet(encoding: string, script: Language['script'], prior: number, letters: string): Language {
  const ordered = [...letters];
  const weights = ordered.map((_, at) => 1 / (at + 3));
  const total = weights.reduce((sum, weight) => sum + weight);
  // In a Latin language only about one letter in ten has an accent.
  const rarity = script === 'latin' ? 2 : 0;
  const costs = new Map(ordered.map((letter, at) => [letter, rarity - Math.log(weights[at]! / total)]));
  const surprise = (char: string) => {
    const lower = char === 'İ' ? 'ı' : char.toLowerCase();
    const cost = costs.get(lower);
    return cost === undefined
      ? PUNCTUATION.has(char)
        ? 7
        : UNLIKELY - 4
      : cost + (lower === char ? 0 : 1.5);
  };
  return { encoding, script, prior, surprise };
}

export const LANGUAGES: Language[] = [
  cjk('cp949', (char, code) => {
    if (FREQUENT_HANGUL.has(char)) return 6;
    return inRows(code, 0xb0, 0xc8) ? 10.5 : inRows(code, 0xa1, 0xa3) ? 9 : UNLIKELY;
  }),
  cjk('gbk', (char, code) => {
    if (FREQUENT_HANZI.has(char)) return 6.8;
    if (inRows(code, 0xa1, 0xa3)) return 8.5;
    return inRows(code, 0xb0, 0xd7) ? 9.8 : inRows(code, 0xd8, 0xf7) ? 13 : UNLIKELY;
  }),
  cjk('cp932', (char, code) => {
    if (/[ぁ-ヶー、。・]/.test(char)) return 5.5;
    // Half-width katakana take one byte, and every other encoding's text looks like a run of them.
    if (code <= 0xff) return 6.5;
    return code >= 0x889f && code <= 0x9872 ? 8.5 : lead(code) <= 0x82 || lead(code) === 0x87 ? 9 : 14;
  }),
  ...['éèàêçôîâùûœëï', 'üäöß', 'óíáéñú¿¡ü', 'ãçéáíóêõúâôà', 'àèùòéì', 'äåöøæé'].map((letters) =>
    alphabet('windows-1252', 'latin', 0, letters),
  ),
  ...['íáěéřýžčšůúňťďóľôä', 'łęążóśćńź', 'éáöóőíüúű', 'ăîţşâ', 'čšžćđ'].map((letters) =>
    alphabet('windows-1250', 'latin', 1, letters),
  ),
  alphabet('windows-1251', 'alphabet', 1, 'оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфіёъїєґ'),
  alphabet('windows-1253', 'alphabet', 3, 'αοιετσνηυρπκμλςίόάέωδγήχθύφώβξζψϊϋΐ'),
  alphabet('windows-1254', 'latin', 2, 'ıüşçğöâî'),
  alphabet('windows-1255', 'alphabet', 3, 'יוהלארתבמשנםעדקחפכןגסטצזךףץ'),
  alphabet('windows-1256', 'alphabet', 3, 'اليمونرتبةعدسفهكقأحجشطصىخإزثضذغئءظآؤ،؟پچگک'),
  ...['šėųįžąūčę', 'āēīšūņļžķģč', 'äõüöšž'].map((letters) => alphabet('windows-1257', 'latin', 3, letters)),
  alphabet('windows-1258', 'latin', 4, '\u0323\u0301đ\u0300ưôêà\u0309ơáâ\u0303ăóíúéùè'),
];
