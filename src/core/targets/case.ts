import type { Params } from '../project/settings';

/** A scenario, as one kind of player and with some parameters. */
export interface Case {
  scenario: string;
  segment?: string;
  params?: Params;
}

/** `fight · novice · laps 2` */
export const describeCase = ({ scenario, segment, params = {} }: Partial<Case>): string =>
  [scenario, segment, ...Object.entries(params).map(([name, value]) => `${name} ${value}`)]
    .filter(Boolean)
    .join(' · ');
