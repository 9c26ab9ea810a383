import type { Params } from '../project/settings';

/** A case is a scenario together with the segment and the parameters that it is played with. */
export interface Case {
  scenario: string;
  segment?: string;
  params?: Params;
}

/** Describes a case as in `fight · novice · laps 2`. */
export const describeCase = ({ scenario, segment, params = {} }: Partial<Case>): string =>
  [scenario, segment, ...Object.entries(params).map(([name, value]) => `${name} ${value}`)]
    .filter(Boolean)
    .join(' · ');
