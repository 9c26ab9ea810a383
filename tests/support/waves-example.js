// The example's tables as the model gets them.
import { readExampleFile, readExampleTable } from './example-tables.js';

/** @param {string} scenarioName */
export function exampleInput(scenarioName, segmentName = 'average') {
  const { scenarios, segments } = JSON.parse(readExampleFile('waves', 'steelyard.json'));
  const named = (/** @type {any[]} */ items, /** @type {string} */ name) =>
    items.find((item) => item.name === name);
  const { binding, params } = named(scenarios, scenarioName);
  // The first row of each table is of descriptions.
  const read = (/** @type {string} */ input) =>
    readExampleTable('waves', binding[input].table, { shake: 0 }).slice(1);
  const constant = (/** @type {string} */ name) => named(read('director'), name).value;
  const director = {
    key: '',
    fps: constant('FPS'),
    hardCap: constant('MAX_ENEMIES_HARD_CAP'),
    swarmBatch: constant('MAX_SWARM_BATCH'),
    swarmGapFrames: constant('SWARM_SPAWN_GAP'),
    boostSec: constant('EXP_BOOST_SEC'),
    fillerSec: constant('BASE_SPAWN_SEC'),
    unitsPerDensity: constant('UNITS_PER_DENSITY'),
  };
  return {
    inputs: {
      stage: read('stage').filter(({ key }) => key === params.stage),
      phases: read('phases'),
      triggers: read('triggers'),
      enemies: read('enemies'),
      player: read('player'),
      levels: read('levels'),
      director: [director],
    },
    params: { ...params, ...named(segments, segmentName).params },
  };
}
