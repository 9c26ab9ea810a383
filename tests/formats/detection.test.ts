import { describe, expect, test } from 'vitest';
import { openFile } from '../support/files';
import { refusalOf } from '../support/memory';

const csv = (text, choices) => openFile('a.csv', text, choices);

describe('the table is found', () => {
  const BODY = '1,Imp,10\n2,Ogre,45\n';

  test.each([
    ['plain', `id,name,hp\n${BODY}`],
    ['under a title', `Monster list,,\nid,name,hp\n${BODY}`, 'guessedHeader'],
    ['under a title, a date and a gap', `Monsters\nVersion,3\n\nid,name,hp\n${BODY}`, 'guessedHeader'],
    [
      'under comments with commas',
      `# Do not edit, ask first, please\n// generated\nid,name,hp\n${BODY}`,
      'guessedHeader',
    ],
    [
      'under a comment that lists the columns',
      `# Imps\n# Fields: id,name,hp\n\nid,name,hp\n${BODY}`,
      'guessedHeader',
    ],
    [
      'under several such comments',
      `// id,name,hp\n// key,shown name,health\nid,name,hp\n${BODY}`,
      'guessedHeader',
    ],
    ['under a sentence with commas', `Monsters, as of March, draft\nid,name,hp\n${BODY}`, 'guessedHeader'],
    ["under Excel's sep line", 'sep=|\nid|name|hp\n1|Imp|10\n2|Ogre|45\n', 'guessedHeader'],
    ['away from A1', ',,,,\n,,id,name,hp\n,,1,Imp,10\n,,2,Ogre,45\n'],
    ['with a type row below', `id,name,hp\nint,string,int\n${BODY}`],
    ['with a type row above', `int,string,int\nid,name,hp\n${BODY}`],
    ['with descriptions below', `id,name,hp\n번호,이름,체력\n${BODY}`, 'guessedDescription'],
    ['with descriptions above', `번호,이름,체력\nid,name,hp\n${BODY}`, 'guessedHeader'],
    [
      'with descriptions above and types below',
      `编号,名字,生命\nid,name,hp\nint,string,int\n${BODY}`,
      'guessedHeader',
    ],
    [
      'with English descriptions and types',
      `id,name,hp\nThe id,Shown name,Hit points\nint,string,int\n${BODY}`,
    ],
    [
      'with a row that says who reads each column',
      `id,name,hp\nint,string,int\nall,client,all\n${BODY}`,
      'guessedDescription',
    ],
    [
      'with comment and blank rows among the data',
      'id,name,hp\n#0,Old,1\n1,Imp,10\n\n,,\n// bosses\n2,Ogre,45\n',
      'skippedComments',
    ],
    ['with a row of units', `id,name,hp\n-,,-\n${BODY}`, 'guessedDescription'],
    ['with a space after each comma', 'id, name, hp\n1, Imp, 10\n2, Ogre, 45\n'],
    ['with a delimiter after every row', 'id,name,hp,\n1,Imp,10,\n2,Ogre,45,\n'],
    ['with semicolons and old Mac line ends', 'id;name;hp\r1;Imp;10\r2;Ogre;45'],
    ['with tabs and mixed line ends', 'id\tname\thp\r\n1\tImp\t10\n2\tOgre\t45\r\n'],
    ['with spaces around quotes', 'id, "name" , hp\n1, "Imp",10\n2,"Ogre" ,45\n'],
  ])('%s', (_, text, remark) => {
    const file = csv(text);
    expect([file.names(), file.values(), file.key()]).toEqual([
      ['id', 'name', 'hp'],
      [
        [1, 'Imp', 10],
        [2, 'Ogre', 45],
      ],
      ['id'],
    ]);
    expect(file.remarks).toEqual(remark ? [remark] : []);
    expect(file.set('T[2].hp=46').text()).toBe(text.replace('45', '46'));
  });

  test('prefixes declare the types, and the second row describes even a table that is all TBD', () => {
    const file = csv(
      'n_Star,l_Cost,f_Bonus,s_Code,e_Kind\n성급,비용,보너스,코드,종류\n0,TBD,TBD(P3-B1),12,A\n',
    );
    expect([file.types(), file.values(), file.remarks]).toEqual([
      ['integer', 'long', 'decimal', 'text', 'enum'],
      [[0, 'TBD', 'TBD(P3-B1)', '12', 'A']],
      [],
    ]);
    expect(file.table().columns[1].description).toBe('비용');
  });

  test('a prefixed table with no description row keeps its first record', () => {
    expect(csv('n_Id,s_Name\n1,임프\n2,Ogre\n').rows()).toHaveLength(2);
  });

  test("Luban's marked rows", () => {
    const file = csv(
      '##var,id,cost,tags\n##type,int,float,"list,int"\n##group,,c,\n##,编号,价格,标签\n,1,2,"3,4"\n##,2,2,5\n',
    );
    expect([file.key(), file.values(), file.table().columns[2].description]).toEqual([
      ['id'],
      [[null, 1, 2, [3, 4]]],
      '价格',
    ]);
  });

  test('a first row of quantities is data, and words above them describe them', () => {
    expect(csv('id,time\n번호,시간\na,1:30\nb,0:45\n').rows()[0]).toEqual(['a', '1:30']);
    expect(csv('id,hp\nhero,1.2K\na,900\nb,800\nc,700\nd,600\n').rows()[0]).toEqual(['hero', '1.2K']);
  });

  test.each([
    ['name,price\n#1 Fan,10\n# cheap ones\nC#,4\nAxe,3\n', ['#1 Fan', 'C#', 'Axe']],
    ['tag,price\n#fire,10\n#ice,45\nnone,3\n', ['#fire', '#ice', 'none']],
    ['colour,price\n#F00,10\nteal,3\n', ['#F00', 'teal']],
  ])('a # in data is no comment: %j', (text, firsts) => {
    expect(
      csv(text)
        .rows()
        .map(([first]) => first),
    ).toEqual(firsts);
  });

  test('a header that starts with #, under a title that does too', () => {
    const file = openFile('a.txt', '#\tWeapons\t\n#\tId\tPower\n#\tint\tfloat\n#\t编号\t威力\n\t7\t3\n');
    expect([file.names(), file.rows(), file.key()]).toEqual([['#', 'Id', 'Power'], [['', '7', '3']], ['Id']]);
  });

  test('a file with no header keeps its first row, and a header of numbers is still a header', () => {
    expect([csv(BODY).names(), csv(BODY).rows().length, csv(BODY).remarks]).toEqual([
      ['Column A', 'Column B', 'Column C'],
      2,
      ['guessedNoHeader'],
    ]);
    expect(csv('class,1,2,3\nmage,10,8,15\nrogue,7,9,9\n').names()).toEqual(['class', '1', '2', '3']);
  });

  test.each([
    ['a placeholder', 'name,hp,mp\nGhost,N/A,-\nImp,10,2\n'],
    ['one word in a column of numbers', 'name,hp\nBoss,lots\nImp,10\n'],
    ['only text', 'key,text\ngreeting,Hello\nfarewell,Bye\n'],
    ['Korean text beside a key', 'key,text\ngreeting,안녕\nfarewell,Bye\n'],
    ['words that could be types', 'field,kind\ntitle,text\nwhen,date\n'],
    ['lengths that could be types', 'id,blade,grip\nsword,long,short\nbow,short,long\n'],
    ['types as its data', 'key,type,stored\nhp,int,int\nname,string,string\n'],
    ['one such row', 'id,range,reach\nsword,short,short\nbow,far,far\n'],
    ['an id that looks prefixed', 'skill,power\ns_slash,10\nbow,3\n'],
    ['only such ids', 'skill,effect\ns_slash,e_cut\ns_bolt,e_burn\n'],
    ['colours', 'colour,name\n#FF0000,red\nteal,teal\n'],
    ['a single column', 'name\nImp, the small\nOgre\n'],
  ])('a first row with %s is data', (_, text) => {
    expect(csv(text).rows()).toHaveLength(2);
  });

  test('a type row may name types of its own', () => {
    expect(csv('id,kind,rate\nint,ItemKind,float\n1,Bow,2\n').types()).toEqual([
      'integer',
      'text',
      'decimal',
    ]);
  });

  test('a header of two rows gives each column the name of its group too', () => {
    const file = csv('id,Base,,Growth,\n,hp,atk,hp,atk\n1,10,2,3,1\n');
    expect([file.names(), file.rows()]).toEqual([
      ['id', 'Base hp', 'Base atk', 'Growth hp', 'Growth atk'],
      [['1', '10', '2', '3', '1']],
    ]);
  });

  test('a placeholder does not turn a column of numbers into text', () => {
    const file = csv('id,hp\nboss,미정\nimp,10\n');
    expect([file.types(), file.remarks]).toEqual([['text', 'integer'], ['cellOfOtherType']]);
  });

  test('ragged rows, and repeated or empty headers, lose nothing', () => {
    const file = csv('id,hp,,hp\n1,2\n2,3,x,4,extra\n');
    expect([file.names(), file.rows()]).toEqual([
      ['id', 'hp', 'Column C', 'hp_2', 'Column E'],
      [
        ['1', '2', '', '', ''],
        ['2', '3', 'x', '4', 'extra'],
      ],
    ]);
    expect(file.remarks).toEqual(['cellsPastHeader', 'repeatedHeaders']);
  });

  test('a file with no known delimiter says so', () => {
    expect(csv('id hp\n1 x\n').remarks).toEqual(['noDelimiter']);
    expect(csv('id hp\n1 5\n', { delimiter: ' ' }).values()).toEqual([[1, 5]]);
  });

  test('each guess can be overruled', () => {
    const file = csv('a;b\nid,name,hp\n번호,이름,체력\n#1,Imp,10\n', {
      delimiter: ',',
      headerRow: 2,
      dataRow: 3,
      comment: '',
      key: ['name'],
      types: [{ column: 'hp', type: 'text' }],
    });
    expect([file.values(), file.key(), file.remarks]).toEqual([
      [
        ['번호', '이름', '체력'],
        ['#1', 'Imp', '10'],
      ],
      ['name'],
      [],
    ]);
  });

  test('a quote that never closes is refused at its place, and a stray one is reported', () => {
    expect(refusalOf(() => csv('id,name\n1,Imp\n2,"Ogre\n3,Elf\n'))).toMatchObject([
      { code: 'unclosedQuote', details: { line: 3, column: 2 } },
    ]);
    const file = csv('id,name\n1,"Big" Ogre\n2,5" nail\n');
    expect([file.rows(), file.remarks]).toEqual([
      [
        ['1', '"Big" Ogre'],
        ['2', '5" nail'],
      ],
      ['strayQuote'],
    ]);
  });
});

describe('numbers', () => {
  test.each([
    [
      'decimal commas',
      'id;a;b\nx;1,5;1.250\ny;2;3.000,75\n',
      [
        [1.5, 1250],
        [2, 3000.75],
      ],
    ],
    [
      'thousands marks beside a point',
      'id,a,b\nx,"1,250",0.5\ny,"1,000,000",2\n',
      [
        [1250, 0.5],
        [1_000_000, 2],
      ],
    ],
    [
      'percentages',
      'id,a,b\nx,2.6%,5 %\ny,100%,0%\n',
      [
        [0.026, 0.05],
        [1, 0],
      ],
    ],
    [
      'a point with three decimals',
      'id,a,b\nx,1.250,1\ny,2.000,2\n',
      [
        [1.25, 1],
        [2, 2],
      ],
    ],
    [
      'a thousands comma that nothing confirms',
      'id,a,b\nx,"1,250",1\ny,7,2\n',
      [
        [1250, 1],
        [7, 2],
      ],
      'ambiguousNumber',
    ],
    [
      'thousands points',
      'id,a,b\nx,1.234.567,1\ny,1.500,2\n',
      [
        [1_234_567, 1],
        [1500, 2],
      ],
      'ambiguousNumber',
    ],
    [
      'a point among semicolons',
      'id;a;b\nx;1.250;1\ny;7;2\n',
      [
        [1.25, 1],
        [7, 2],
      ],
      'ambiguousNumber',
    ],
    [
      'a quoted decimal comma',
      'id,a,b\nx,"1,5",1\ny,7,2\n',
      [
        [1.5, 1],
        [7, 2],
      ],
      'ambiguousNumber',
    ],
    [
      'a pair beside a point',
      'id,a,b\nx,"1,5",0.5\ny,7,2\n',
      [
        [[1, 5], 0.5],
        [[7], 2],
      ],
      'listOrNumber',
    ],
    [
      'ids that look like millions',
      'id,a,b\nx,"101,102,103",1\ny,104,2\n',
      [
        [[101, 102, 103], 1],
        [[104], 2],
      ],
      'listOrNumber',
    ],
  ])('%s', (_, text, values, remark) => {
    expect([
      csv(text)
        .values()
        .map((row) => row.slice(1)),
      csv(text).remarks,
    ]).toEqual([values, remark ? [remark] : []]);
  });

  test('a number typed with a point follows a file of decimal commas', () => {
    expect(csv('id;a\nx;1,5\n').set('T[x].a=2.25').text()).toBe('id;a\nx;2,25\n');
  });
});

test('types', () => {
  const rows = ['A', 'B', 'A', 'B', 'A', 'B'].map(
    (kind, at) => `00${at},${at},5000000000,0.5,TRUE,${kind},1|2,"{""a"":1}",${at ? at : 'ten'},Ash ${at}\n`,
  );
  const file = csv(`code,count,big,rate,flag,kind,list,nested,slip,name\n${rows.toReversed().join('')}`);
  expect(file.types()).toEqual([
    'text',
    'integer',
    'long',
    'decimal',
    'boolean',
    'enum',
    'list',
    'nested',
    'integer',
    'text',
  ]);
  expect(file.values().at(-1)).toEqual(['000', 0, 5e9, 0.5, true, 'A', [1, 2], { a: 1 }, 'ten', 'Ash 0']);
  expect(file.remarks).toEqual(['cellOfOtherType']);
});

test.each([
  ['in the second column', 'name,id,hp\nImp,4,1\nOgre,5,2\n', ['id']],
  ['of two columns', 'n_ItemId,n_Level,f_Power\n1,1,5\n1,2,6\n2,1,7\n', ['n_ItemId', 'n_Level']],
  ['with a slip in it', 'id,hp\n1,1\n2,2\n2,3\n3,4\n', ['id']],
  ['absent, though one column happens to have no repeats', 'kind,x,hp\n0,1.5,1\n0,2.5,2\n', []],
])('a key %s', (_, text, key) => {
  expect(csv(text).key()).toEqual(key);
});
