// Describes a proposal's lines for its screen, the command line and reports, and picks those to measure.
import type { Translator } from '../i18n/translator';
import type { ProposalLine, LineSide } from '../project/study';
import type { CurrentValue } from './read-lines';

/** Whether a line was accepted, but the project no longer has the value that it proposed. */
export const isOvertaken = ({ status, after }: ProposalLine, now: CurrentValue): boolean =>
  status === 'accepted' && now?.text !== after;

/** Returns two what-ifs that differ by just these lines, without any that are rejected, overtaken or gone. */
export function measuredSides(lines: readonly ProposalLine[], found: readonly CurrentValue[]) {
  const measured = lines.filter(
    (line, at) => line.status !== 'rejected' && found[at] && !isOvertaken(line, found[at]),
  );
  const sideOf = (side: LineSide) => ({ proposed: { side, lines: measured }, ignoreLocks: true });
  return { measured, before: sideOf('before'), after: sideOf('after') };
}

/** Describes `text`, which is the line's before or after, or what the project now has in its place. */
export function describeLineText(line: ProposalLine, text: string, { t }: Translator): string {
  if (line.kind === 'formula' || line.kind === 'field') return text ? `= ${text}` : t('proposal.noFormula');
  if (line.kind !== 'row')
    return line.computed && text === line[line.computed] ? t('proposal.computed', { text }) : text;
  if (text !== (line.before || line.after)) return text || t('proposal.noRow');
  const filled = line.row?.cells.filter((cell) => cell.text !== '') ?? [];
  return filled.map((cell) => `${cell.column}: ${cell.text}`).join(', ') || t('proposal.emptyRow');
}

/** Returns a note if the line's place is gone, or holds neither what the line expects nor what was decided. */
export function describeDrift(line: ProposalLine, now: CurrentValue, words: Translator): string | undefined {
  if (!now) return words.t('proposal.gone');
  if (!isOvertaken(line, now) && [line.before, line.after].includes(now.text)) return undefined;
  return words.t('proposal.overtaken', {
    text: describeLineText(line, now.text, words) || words.t('diff.empty'),
  });
}
