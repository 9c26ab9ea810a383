// Runs what a report needs, and writes it as a document that begins with the verdicts.
import { uniqueBy } from '../../core/base/lists';
import { findNamed } from '../../core/base/problems';
import { diffBlocks } from '../../core/diff/document';
import type { Block, Document } from '../../core/documents/document';
import { titleOf } from '../../core/history/describe';
import { baselineOf, WORKING } from '../../core/history/graph';
import { gitVersion, shortId } from '../../core/history/revision';
import type { Translator } from '../../core/i18n/translator';
import { measuredSides } from '../../core/proposals/line-state';
import type { CurrentValue } from '../../core/proposals/read-lines';
import { labelAddress } from '../../core/studies/labels';
import { lineTable } from '../../core/studies/result-tables';
import { flippedFirst } from '../../core/studies/results';
import { describeCase } from '../../core/targets/case';
import { modelsOf } from '../own-models/trust';
import { catchUserError } from '../runs/async-helpers';
import { runScenario } from '../runs/run';
import type { RunState, ScenarioRunner } from '../runs/scenario-runner';
import { resolveCase, stateForScenarios } from '../studies/cases';
import { checkTargets } from '../studies/check';
import { compare } from '../studies/compare';
import { measureImpact } from '../studies/impact';
import { histogramChart } from './charts';
import {
  assumptionSection,
  heading,
  impactSection,
  paragraph,
  problemList,
  runSection,
  targetSection,
} from './sections';

/** A report lists at most this many changed rows of each table. */
const LISTED_ROWS = 200;
/** A proposal's report draws before-and-after histograms for at most this many scenarios. */
const OVERLAID_CASES = 3;

interface ReportRequest {
  projectName: string;
  state: RunState;
  proposal?: string;
  /** The version that changes are counted from, in place of the last that was saved. */
  since?: string;
}

type Progress = (share: number) => void;

async function describeVersion(
  runner: ScenarioRunner,
  state: RunState,
  words: Translator,
): Promise<string[]> {
  const revision = runner.project.revision(state.version ?? WORKING);
  if (revision)
    return [words.t('report.version', { title: revision.subject, id: gitVersion(shortId(revision)) })];
  const { history } = runner.project;
  const variant = (state.version ?? WORKING) === WORKING ? history.current : history.variant(state.version!);
  const version = variant
    ? baselineOf(history.byId(variant.head), (id) => history.byId(id))
    : history.find(state.version!);
  const { count } = (await runner.task('answerQuery', {
    ...runner.refOf(state),
    name: 'countChanges',
    input: { since: version.snapshot },
  })) as { count: number };
  return [
    `${words.t('versions.variant')} ${variant?.name ?? version.variant}`,
    words.t('report.version', { title: titleOf(version, words), id: version.id }) +
      (count > 0 ? ` ${words.t('versions.changes', { count })}` : ''),
  ];
}

async function describeOrigin(
  runner: ScenarioRunner,
  { projectName, state }: ReportRequest,
  words: Translator,
): Promise<Block> {
  const facts = [
    projectName,
    ...(await describeVersion(runner, state, words)),
    new Date().toLocaleDateString(words.language, { dateStyle: 'long' }),
    ...(state.assignments ?? []).map((assignment) => words.t('report.whatIf', { assignment })),
    describeCase(state),
  ];
  return paragraph(facts.filter(Boolean).join(' · '));
}

async function projectBlocks(
  runner: ScenarioRunner,
  { state, since }: ReportRequest,
  words: Translator,
  progress: Progress,
): Promise<Block[]> {
  const { project } = runner;
  const { targets } = await checkTargets(runner, state, {}, ({ share }) => progress(share * 0.3));
  const blocks = targetSection(
    targets.map((after) => ({ after })),
    words,
  );

  const earlier =
    since ?? ((state.version ?? WORKING) === WORKING ? project.history.baseline.id : state.version!);
  const changes = await runner.task('diffSnapshots', {
    ...runner.refOf(state),
    before: project.at(earlier).hash,
    view: { limit: LISTED_ROWS },
  });
  if (changes.tables.length + changes.settings.length > 0) {
    const impact = await measureImpact(
      runner,
      { before: { ...state, version: earlier }, after: state },
      ({ share }) => progress(0.3 + share * 0.3),
    );
    const isCut = changes.tables.some(({ rows, listed }) => rows.length < listed);
    blocks.push(
      heading(words.t('versions.changesSince', { name: since ?? titleOf(project.history.baseline, words) })),
      ...diffBlocks(changes, words).map((block) =>
        block.kind === 'heading' ? heading(block.text, 3) : block,
      ),
      ...(isCut ? [paragraph(words.t('report.firstRows', { rows: LISTED_ROWS }))] : []),
      heading(words.t('impact.consequences')),
      ...(impact.targets.length > 0 ? targetSection(flippedFirst(impact.targets), words).slice(1) : []),
      ...impactSection(impact, words),
    );
  }

  const snapshot = runner.snapshotOf(state);
  const scenarios = snapshot.all('scenarios');
  const assumptions: [string, string[]][] = [];
  for (const [at, { name, description }] of scenarios.entries()) {
    const request = { ...state, ...resolveCase(snapshot, name, state), omitTargets: true };
    const report = ({ trials, plannedTrials }: { trials: number; plannedTrials: number }) =>
      progress(0.6 + (0.4 * (at + trials / plannedTrials)) / scenarios.length);
    const outcome = await catchUserError(() => runScenario(runner, request, { progress: report }));
    blocks.push(
      heading(words.t('subject.scenarios', { name })),
      ...(description ? [paragraph(words.text(description))] : []),
      ...('value' in outcome ? runSection(outcome.value, words) : problemList(outcome.problems, words)),
    );
    if ('value' in outcome) assumptions.push([name, outcome.value.assumptions.map(words.text)]);
  }
  return [...blocks, ...assumptionSection(assumptions, words)];
}

async function proposalBlocks(
  runner: ScenarioRunner,
  { state, proposal: name }: ReportRequest,
  words: Translator,
  progress: Progress,
): Promise<Block[]> {
  const snapshot = runner.snapshotOf(state);
  const { id, rationale, lines } = findNamed(snapshot.all('proposals'), name!, 'unknownProposal');
  const labelling = { scenarios: snapshot.all('scenarios'), models: modelsOf(snapshot), words };
  const found = (await runner.task('answerQuery', {
    ...runner.refOf(state),
    name: 'readProposal',
    input: { proposal: id },
  })) as CurrentValue[];
  const labelled = lines.map((line, at) => ({
    ...line,
    address: [labelAddress(labelling, line.address, [line.scenario]), found[at]?.rowName]
      .filter(Boolean)
      .join(' · '),
  }));
  const { measured, ...whatIfs } = measuredSides(lines, found);
  const before = { ...state, ...whatIfs.before };
  const after = { ...state, ...whatIfs.after };
  const impact = await measureImpact(runner, { before, after, everySegment: true }, ({ share }) =>
    progress(share * 0.8),
  );

  const moved = impact.cases.filter(({ differences }) =>
    differences.some(({ isDetectable }) => isDetectable),
  );
  const usual = uniqueBy(moved, ({ scenario }) => scenario);
  const figures: Block[] = [];
  for (const { scenario, segment, params } of usual.slice(0, OVERLAID_CASES)) {
    const sides = { before: { ...before, segment, params }, after: { ...after, segment, params } };
    const compared = await compare(runner, { scenario, ...sides, trials: state.trials, seed: state.seed });
    for (const metric of compared.after.metrics.filter(({ table }) => !table)) {
      const earlier = compared.before.metrics.find((other) => other.name === metric.name);
      const caption = `${describeCase({ scenario, segment, params })}: ${words.text(metric.label)}`;
      figures.push(...histogramChart(metric, caption, words, earlier));
    }
  }
  const played = impact.cases.filter(({ failure }) => failure?.side !== 'after');
  const assumptions = await runner.map(played, async ({ scenario, segment, params }) => {
    const { outline } = await runner.prepare(after, { scenario, segment, params });
    const texts = (outline.assumptions ?? []).map(words.text);
    return [describeCase({ scenario, segment, params }), texts] satisfies [string, string[]];
  });
  return [
    ...(words.text(rationale) ? [paragraph(words.text(rationale))] : []),
    ...targetSection(flippedFirst(impact.targets), words),
    heading(words.t('proposal.lines')),
    lineTable(labelled, words, found),
    heading(words.t('proposal.impact')),
    paragraph(words.t('report.onlyLines')),
    ...(measured.length < lines.length ? [paragraph(words.t('report.onlyStanding'))] : []),
    ...impactSection(impact, words),
    ...figures,
    ...assumptionSection(assumptions, words),
  ];
}

export async function writeReport(
  runner: ScenarioRunner,
  given: ReportRequest,
  words: Translator,
  progress: Progress,
): Promise<Document> {
  const request = { ...given, state: stateForScenarios(runner.snapshotOf(given.state), given.state) };
  const writeBody = request.proposal === undefined ? projectBlocks : proposalBlocks;
  progress(0);
  const origin = await describeOrigin(runner, request, words);
  return {
    title: request.proposal ?? words.t('report.title', { name: request.projectName }),
    language: words.language,
    blocks: [origin, ...(await writeBody(runner, request, words, progress))],
  };
}
