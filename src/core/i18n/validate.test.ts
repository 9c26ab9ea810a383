import { expect, test } from 'vitest';
import { z } from 'zod';
import { problemsOf } from '../base/problems';
import { nameSchema, scenarioSchema, targetSchema, trialsSchema } from '../project/settings';
import { choicesSchema } from '../sources/choices';
import { explain } from './explain';
import { translator } from './translator';
import { validate, validateFile } from './validate';

const languages = [translator('en'), translator('ko')];

function messages(check) {
  try {
    return check();
  } catch (error) {
    return problemsOf(error).flatMap((found) => languages.map((words) => explain(found, words)));
  }
}

const knobs = z.object({ knobs: z.array(z.object({ address: z.string(), step: z.number().positive() })) });
const scenario = { name: 'boss', model: 'battle', binding: {} };

test.each([
  [
    knobs,
    { knobs: [{ address: 'Units[orc].hp', step: 0 }] },
    'Step (values to vary › Units[orc].hp) must be more than 0.',
    '조절할 값 › Units[orc].hp의 간격은 0보다 커야 합니다.',
  ],
  [
    knobs,
    { knobs: [{ step: 1 }] },
    'Cell or parameter (values to vary › no. 1) is missing.',
    '조절할 값 › 1번째의 셀 또는 파라미터가 빠져 있습니다.',
  ],
  [
    z.object({ proposal: z.object({ name: nameSchema }) }),
    { proposal: { name: '  ' } },
    'Name (proposal) cannot be blank.',
    '제안의 이름은 비워 둘 수 없습니다.',
  ],
  [
    scenarioSchema,
    { ...scenario, name: 'x'.repeat(201) },
    'Name can have at most 200 characters.',
    '이름은 200자까지 쓸 수 있습니다.',
  ],
  [
    z.object({ trials: trialsSchema }),
    { trials: 1e30 },
    'Trials must be at most 2,000,000,000.',
    '시행 횟수는 2,000,000,000 이하여야 합니다.',
  ],
  [
    scenarioSchema,
    { ...scenario, seed: 1.5 },
    'Seed must be a whole number.',
    '시드에는 정수만 쓸 수 있습니다.',
  ],
  [
    scenarioSchema,
    { ...scenario, params: { seed: null } },
    'seed (parameter) must be text, a number, or true or false.',
    '파라미터의 seed에는 텍스트, 숫자 또는 참/거짓만 쓸 수 있습니다.',
  ],
  [targetSchema, { name: 'fair', min: ' ' }, 'Lowest cannot be blank.', '최솟값은 비워 둘 수 없습니다.'],
  [
    choicesSchema,
    { delimiter: '::' },
    'Delimiter must be one character, and not a quotation mark or a line break.',
    '구분자는 한 글자여야 하며, 큰따옴표나 줄 바꿈은 쓸 수 없습니다.',
  ],
])('an error names its field and says what is allowed (%#)', (schema, value, english, korean) => {
  expect(messages(() => validate(schema, value))).toEqual([english, korean]);
});

test('in a file, a field goes by the name that it is written under', () => {
  const file = z.object({ targets: z.array(targetSchema) });
  const targets = [{ name: 'a' }, { name: 'b', statistic: 'median', colour: 'red' }];
  expect(messages(() => validateFile(file, { targets })).filter((_, at) => at % 2 === 0)).toEqual([
    '"targets[1].statistic" must be one of: mean, p10, p50, p90, p99.',
    '"targets[1]" has parts that Steelyard does not know: colour.',
  ]);
});
