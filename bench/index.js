// Runs the benchmarks that are named on the command line, or all of them.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fight } from './fight.js';
import { grid } from './grid.js';
import { hour } from './hour.js';
import { importing } from './import.js';
import { manyFiles } from './many-files.js';
import { goals } from './measure.js';
import { progression } from './progression.js';
import { race } from './race.js';
import { runs } from './runs.js';
import { open, start } from './start.js';
import { longRuns, studies } from './studies.js';
import { timeline } from './timeline.js';
import { tuner } from './tuner.js';
import { unity } from './unity.js';
import { verdicts } from './verdicts.js';
import { diff, versions } from './versions.js';
import { waves } from './waves.js';
import { workbook } from './workbook.js';

const BENCHMARKS = {
  start,
  open,
  fight,
  runs,
  waves,
  race,
  progression,
  import: importing,
  files: manyFiles,
  unity,
  workbook,
  grid,
  timeline,
  diff,
  versions,
  tuner,
  studies,
  verdicts,
  memory: longRuns,
  hour,
};

const names = process.argv.slice(2);
console.log(
  `Node ${process.versions.node}, ${os.cpus()[0]?.model}, ${os.availableParallelism()} cores. Medians, with their range.`,
);
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (names.length > 0 && !names.includes(name)) continue;
  console.log(`\n${name}`);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'steelyard-bench-'));
  try {
    await benchmark(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
console.log('\n| What | Figure | Goal | |\n| --- | --- | --- | --- |');
for (const { name, figure, goal, isMet } of goals)
  console.log(`| ${name} | ${figure} | ${goal} | ${isMet ? 'met' : '**missed**'} |`);
