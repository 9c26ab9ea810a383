// A model plays one trial of your game. Steelyard runs it many times, and does the statistics.
// This one opens chests until the gold is enough. Change it, and save: it is loaded again.
import { defineModel } from 'steelyard/model';

export default defineModel({
  name: 'template',
  label: 'template',
  // The tables that it reads. A scenario says which table and column feeds each field.
  inputs: {
    chest: {
      label: 'Chests',
      fields: {
        gold: { kind: 'number', label: 'Gold', above: 0 },
        chance: { kind: 'number', label: 'Chance of gold', unit: 'share', above: 0, max: 1, default: 1 },
      },
      // Illustrative rows, for a project that has no such table yet.
      starter: { name: 'Chests', key: 'id', rows: [{ id: 'Wooden', gold: 10, chance: 0.5 }] },
    },
  },
  // The settings beside a result.
  params: {
    chest: { kind: 'rows', input: 'chest', max: 1, label: 'Chest' },
    goal: { kind: 'number', label: 'Gold wanted', above: 0, default: 100 },
  },
  // Called once, with rows that are already checked. Ask for streams and outputs here.
  compile({ inputs, params, outputs, stream }) {
    const chest = inputs.chest[0]!;
    const rolls = stream('chests');
    const opened = outputs.distribution('opened', { label: 'Chests opened' });
    const log = outputs.events('log', {
      label: 'Chest by chest',
      x: { label: 'Chest' },
      columns: ['Gold so far'],
    });
    return {
      // Returns a score, by which the worst, median and best trials are picked for replay.
      trial(traced) {
        let [count, gold] = [0, 0];
        while (gold < params.goal) {
          count++;
          if (rolls.chance(chest.chance)) gold += chest.gold;
          if (traced) log.record(count, [gold]);
        }
        opened.record(count);
        return -count;
      },
    };
  },
});
