// A Korean particle depends on the word before it, so a message with a name in it holds both forms: 을(를).

/** After a final consonant, and after a vowel. */
const FORMS: Record<string, [string, string]> = {
  '을(를)': ['을', '를'],
  '은(는)': ['은', '는'],
  '이(가)': ['이', '가'],
  '과(와)': ['과', '와'],
  '와(과)': ['과', '와'],
  '(으)로': ['으로', '로'],
};
const DIGITS = '영일이삼사오육칠팔구';
const [FIRST_SYLLABLE, FINALS, RIEUL] = [0xac00, 28, 8];

const EITHER = Object.keys(FORMS).map((both) => both.replace(/[()]/g, '\\$&'));
const OPEN_CHOICE = new RegExp(`([가-힣\\d])(["”\\])]?)(${EITHER.join('|')})`, 'g');

/** Both forms stay after Latin letters, whose sound cannot be told from their spelling. */
export const settleParticles = (message: string): string =>
  message.replace(OPEN_CHOICE, (_, last: string, closing: string, both: string) => {
    const final = ((DIGITS[Number(last)] ?? last).charCodeAt(0) - FIRST_SYLLABLE) % FINALS;
    const isOpen = final === 0 || (final === RIEUL && both === '(으)로');
    return last + closing + FORMS[both]![Number(isOpen)];
  });
