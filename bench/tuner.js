// The tuner's search against CMA-ES at equal budgets, on problems whose true readings are known.
import { registerHooks } from 'node:module';
import { median, spread } from './measure.js';

const SEEDS = 20;
/** The baseline is given the best of these for each problem, in hindsight. */
const GENERATIONS = [25, 75, 225];

/** Node runs TypeScript as it is, but does not guess the extensions that the sources leave out. */
async function loadSources() {
  const hooks = registerHooks({
    resolve(specifier, context, next) {
      const isBare = context.parentURL?.endsWith('.ts') && specifier.startsWith('.');
      return next(isBare ? `${specifier}.ts` : specifier, context);
    },
  });
  try {
    return {
      ...(await import('../src/core/tuning/search.ts')),
      ...(await import('./tuner-cma.js')),
      ...(await import('./tuner-problems.js')),
    };
  } finally {
    hooks.deregister();
  }
}

export async function tuner() {
  const { search, cmaSearch, toProblem, isVerified, worstShareOffset, ...problems } = await loadSources();
  const { bossHealth, threeIntegers, tenKnobs, thirtyKnobs } = problems;

  for (const make of [bossHealth, threeIntegers, tenKnobs, thirtyKnobs]) {
    /** @param {(problem: import('./tuner-problems.js').TuningProblem) => Promise<{ point: readonly number[] | null, spent: number }>} method */
    const attempt = async (method) => {
      const runs = [];
      for (let seed = 1; seed <= SEEDS; seed++) {
        const known = make(seed);
        const { point, spent } = await method(toProblem(known, seed));
        if (!point) throw new Error(`No answer to ${make.name} on seed ${seed}.`);
        const changed = known.dimensions.filter(({ start }, at) => start !== point[at]).length;
        runs.push({
          spent,
          changed,
          isMet: isVerified(known, point, seed),
          offset: 100 * worstShareOffset(known, point),
        });
      }
      const [met, offsets] = [runs.filter(({ isMet }) => isMet).length, runs.map(({ offset }) => offset)];
      const figures = [
        `${met} of ${SEEDS} verified`,
        `worst share ${spread(offsets, 1)} points off its middle`,
        `${spread(
          runs.map(({ spent }) => spent),
          1,
        )} full runs`,
        `${median(runs.map(({ changed }) => changed))} knobs changed`,
      ];
      return { met, offset: median(offsets), text: figures.join(', ') };
    };

    console.log(`  ${make.name}`);
    for (const aim of /** @type {const} */ (['nearest', 'middle']))
      console.log(`    ${aim}: ${(await attempt((problem) => search({ ...problem, aim }))).text}`);
    const baselines = [];
    for (const generations of GENERATIONS)
      baselines.push({ generations, ...(await attempt((problem) => cmaSearch(problem, generations))) });
    const [best] = baselines.sort((a, b) => b.met - a.met || a.offset - b.offset);
    console.log(`    CMA-ES, ${best?.generations} generations: ${best?.text}`);
  }
}
