import { defineModel } from 'steelyard/model';
import { assumptions } from './assumptions';
import { inputs, params } from './declaration';
import { Fight } from './fight';
import { Fighter } from './fighter';
import { paperEstimate } from './paper';
import { metrics, tracer } from './report';

export const battle = defineModel({
  name: 'battle',
  version: 1,
  label: { en: 'Battle', ko: '전투' },
  inputs,
  params,
  compile({ inputs, params, outputs, stream }) {
    const rows = [...inputs.hero, ...inputs.monster];
    const cast = rows.map((row, index) => new Fighter(row, index, stream(`attack ${index}`)));
    const [hero, monsters] = [cast[0]!, cast.slice(1)];
    const fight = new Fight(hero, monsters, params, stream);
    const record = metrics(outputs, fight, hero, monsters);
    const startTrace = tracer(outputs, hero, monsters);
    return {
      trial: (traced) => record(fight.play(traced ? startTrace() : null)),
      trialsPerChunk: 49_152,
      assumptions: assumptions(rows, params),
      estimate: paperEstimate(hero, monsters, params),
    };
  },
});
