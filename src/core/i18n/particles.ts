// A Korean particle depends on the word before it, so a message with a name in it holds both forms: 을(를).

/** Each particle's form after a final consonant, and its form after a vowel. */
const FORMS: Record<string, [string, string]> = {
  '을(를)': ['을', '를'],
  '은(는)': ['은', '는'],
  '이(가)': ['이', '가'],
  '과(와)': ['과', '와'],
  '와(과)': ['과', '와'],
  '(으)로': ['으로', '로'],
  '(이)라는': ['이라는', '라는'],
};
const DIGIT_NAMES = '영일이삼사오육칠팔구';
const [FIRST_SYLLABLE, FINALS, RIEUL] = [0xac00, 28, 8];

const BOTH_FORMS = Object.keys(FORMS).map((both) => both.replace(/[()]/g, '\\$&'));
const WORD_AND_PARTICLE = new RegExp(`([가-힣\\d])(["”\\])]?)(${BOTH_FORMS.join('|')})`, 'g');

/** Picks the form that fits the word before it. Both stay after Latin letters, whose sound is unknown. */
export const chooseParticles = (message: string): string =>
  message.replace(WORD_AND_PARTICLE, (_, last: string, closing: string, both: string) => {
    const final = ((DIGIT_NAMES[Number(last)] ?? last).charCodeAt(0) - FIRST_SYLLABLE) % FINALS;
    const takesVowelForm = final === 0 || (final === RIEUL && both === '(으)로');
    return last + closing + FORMS[both]![Number(takesVowelForm)];
  });
