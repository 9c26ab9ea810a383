import { blockChanges } from './blocks';
import { cellChanges } from './cells';
import { columnChanges } from './columns';
import { proposalChanges } from './proposals';
import { rowChanges } from './rows';
import { ruleChanges } from './rules';
import { settingChanges } from './settings';
import { addStarterTables } from './starter-tables';
import { tableChanges } from './tables';
import { timelineChanges } from './timelines';

export const changes = {
  ...cellChanges,
  ...blockChanges,
  ...rowChanges,
  ...columnChanges,
  ...tableChanges,
  ...proposalChanges,
  ...ruleChanges,
  ...settingChanges,
  ...timelineChanges,
  addStarterTables,
};

export type ChangeName = keyof typeof changes;
