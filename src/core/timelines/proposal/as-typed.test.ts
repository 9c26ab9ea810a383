// Tables of spawns as designers type them. The totals were worked out on paper.
import { describe, expect, test } from 'vitest';
import { snapshotOf, tableOf } from '../../../../tests/support/memory';
import { spawns } from '../../../models/spawns';
import { waves } from '../../../models/waves';
import { scheduleOf, totalsOf } from '../../../sdk';
import { resolveParams } from '../../binding/field-values';
import { reviewTables } from '../../binding/review';
import { modelAsBound } from '../../binding/row-filter';
import { bindScenario } from '../../spawns/bind';
import { describeEdit, setField } from '../gestures';
import { itemsOf } from '../view/items';
import { readTimeline } from '../view/read';
import { proposeTimeline } from './propose';

const MODELS = [spawns, waves];
const cellsOf = (text) => text.split(' / ').map((row) => row.split(','));

function propose(text, binding = {}, settings = 'key,value') {
  const source = { source: 1 };
  const snapshot = snapshotOf(
    { ...tableOf('Waves', cellsOf(text), [], 1), source },
    tableOf('Enemies', cellsOf('id,hp / bat,10 / rat,30 / ogre,500'), [0], 2),
    { ...tableOf('Settings', cellsOf(settings), [0], 3), source },
  );
  const draft = proposeTimeline(snapshot, MODELS, { model: 'spawns', table: 'Waves', binding, params: {} });
  const timeline = readTimeline(snapshot, MODELS, { name: 'T', ...draft });
  const schedule = scheduleOf(timeline.plan);
  const { count, hp } = totalsOf(schedule);
  const model = modelAsBound(spawns, draft.binding);
  const { questions, unread } = reviewTables(snapshot, model, draft);
  return {
    timeline,
    totals: [count, hp],
    firsts: schedule.groups.map(({ first }) => first),
    problems: [...timeline.problems, ...questions.map(({ problem }) => problem)],
    unread: unread.map(({ details }) => details.names),
    notes: () => bindScenario(snapshot, model, draft.binding, resolveParams(model, [draft.params])).notes,
  };
}

describe('every column is read', () => {
  test.each([
    ['Time (s),Enemy,Count,Interval (s) / 0,bat,4,1 / 20,rat,3,2', [7, 130], [0, 20]],
    ['Time (s),Enemy,Count,Interval (ms) / 0,bat,4,500 / 20,rat,3,800', [7, 130], [0, 20]],
    ['From,To,Enemy,Spawns per minute / 0:00,1:00,bat,40 / 1:00,3:00,rat,7', [54, 820], [0, 60]],
    ['From (s),To (s),Enemy,Enemies/min / 0,30,bat,20 / 30,90,rat,2', [12, 160], [0, 30]],
    ['시작,종료,몬스터,분당 생성 수 / 0:00,1:00,bat,40 / 1:00,3:00,rat,7', [54, 820], [0, 60]],
    ['시간,몬스터,수량,간격 / 0초,bat,4마리,1초 / 20초,rat,3 마리,2초', [7, 130], [0, 20]],
    ['time,enemy,count,interval / 0,bat,4体,1 / 20,rat,3体,2', [7, 130], [0, 20]],
    ['time,enemy,count,interval / 0,bat,x4,1 / 20,rat,x3,2', [7, 130], [0, 20]],
    ['Minute,Enemy,Enemies/sec / 0,bat,1 / 1,rat,0.5', [90, 1500], []],
    ['Time,Enemy,Count,Interval,Boss / 0:40,bat,4,1,ogre / 0:20,rat,3,2,', [8, 630], undefined],
    ['Wave,Time,Enemy,Count,Boss / 1,0,bat,4, / 1,5,rat,3,ogre / 2,30,bat,1,', [9, 640], [0, 5, 5, 30]],
    ['Time,Enemy,Count,HP x / 0,bat,4,x1 / 20,rat,3,x1.5', [7, 175], [0, 20]],
    ['Time,Enemy,Count,HP / 0,bat,4,x1 / 20,rat,3,x1.5', [7, 175], [0, 20]],
    [
      'Enemy,Count,Interval,Delay after previous / bat,4,1,0 / rat,3,2,5 / bat,1,1,6 / ogre,1,0,9',
      [9, 640],
      [0, 8, 18, 27],
    ],
    ['몬스터,수량,간격,이전 웨이브 후 대기 / bat,4,1,2 / rat,3,2,5', [7, 130], [2, 10]],
    ['Enemy,Count,Interval,Delay before next / bat,4,1,2 / rat,3,2,5', [7, 130], [0, 5]],
    ['wave,spawn_count,pool / 1,6,bat;bat;rat / 2,2,rat', [8, 160], undefined],
  ])('%s', (text, totals, firsts) => {
    const read = propose(text);
    expect(read.totals.map((total) => Number(total.toFixed(6)))).toEqual(totals);
    expect(read).toMatchObject({ problems: [], unread: [], ...(firsts && { firsts }) });
  });

  test.each(['8-10', '8~10', 'many'])('a count of %s is refused at its cell', (count) => {
    const { problems } = propose(`time,enemy,count,interval / 0,bat,${count},1 / 20,rat,${count},2`);
    expect(problems.map(({ cell }) => cell)).toEqual([1, 2].map((row) => ({ table: 1, row, column: 2 })));
  });

  test('a rate that is bound by hand has its unit, and is written in it', () => {
    const fields = { triggerSec: 'a', enemyType: 'b', rate: 'c', durationSec: 'd' };
    const triggers = { table: 'Waves', fields, units: { rate: 'perMinute' } };
    const { totals, timeline } = propose('a,b,c,d / 0,bat,30,20', { triggers });
    expect(totals).toEqual([10, 100]);
    const set = setField(itemsOf(timeline), 'rate', 2);
    expect(describeEdit(timeline, { set })).toMatchObject([{ column: 'c', after: '120' }]);
  });
});

describe('what is not read is named', () => {
  test('columns of numbers or enemies, but not labels, notes or zeros', () => {
    const read = propose(
      'id,time,enemy,count,Armor,Escort,Note,Spare / 1,0,bat,4,5%,,easy,0 / 2,20,rat,3,,ogre,hard,0',
    );
    expect(read.unread).toEqual(['Armor, Escort']);
    expect(read.notes()[0].en).toContain('Not read in Waves: Armor, Escort.');
  });

  test('a list that is spread over columns counts as one', () => {
    const read = propose('time,enemy,count,weights.0,weights.1,x.0,x.1 / 0,bat;rat,4,3,1,7,8');
    expect(read).toMatchObject({ totals: [4, 60], unread: ['x'] });
  });

  test('a unit or a plural gives a column no role', () => {
    const read = propose('wave,enemy,count,interval,Stun (sec) / 1,bat,4,1,3 / 2,rat,3,1,1');
    expect(read).toMatchObject({ totals: [7, 130], unread: ['Stun (sec)'] });
    expect(propose('Times,enemy,interval,duration / 0,bat,1,5 / 30,rat,1,5').unread).toEqual(['Times']);
  });

  test('settings beside the waves that say how they grow', () => {
    const settings = 'key,value / hp_multiplier_per_wave,0.1 / count_per_wave,2 / start_gold,50';
    expect(propose('time,enemy,count / 0,bat,4', {}, settings).unread).toEqual([
      'hp_multiplier_per_wave, count_per_wave',
    ]);
  });
});
