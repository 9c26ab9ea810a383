export const timelineProposalProblems = {
  hpMayScale:
    'HP is read as {{formula}}. These columns seem to change it too, in a way that only the game’s code knows: {{names}}. Check the formula before you trust a total of HP.',
  readAsMs: '{{name}} goes up to {{value}}, so it is read as milliseconds.',
  lengthAssumed:
    'No table says when the stage ends, so it is taken to last {{length}}. Enter its real length.',
  timelineNeedsTable: 'This timeline needs a table of waves or spawns. Choose one.',
  noSpawnsFound:
    'No column of {{table}} seems to say which enemies come, how many or when. Say what its columns are.',
  notATimelineModel: 'The model {{name}} does not play timelines.',
};
