export const timelineProposalProblems = {
  hpMayScale:
    'HP is read as {{formula}}. These columns seem to change it too, in a way that only the game’s code knows: {{names}}. Check the formula before you trust a total of HP.',
  readAsMs: '{{name}} goes up to {{value}}, so it is read as milliseconds.',
  lengthAssumed:
    'No table says when the stage ends, so it is taken to last {{length}}. Enter its real length.',
  paceAssumed:
    'No column of {{table}} says when enemies come, so they are taken to come a second apart, with 5 seconds between waves. Enter the game’s own times.',
  countsAssumed: 'These columns of {{table}} are each taken to count one kind of enemy: {{names}}.',
  notRead: 'Not read in {{table}}: {{names}}. The totals leave out whatever these change.',
  wavesAreListed:
    'This stage names its waves in a list, and other stages may play them too. To add or remove a wave, edit that list in the table of stages.',
  timelineNeedsTable: 'This timeline needs a table of waves or spawns. Choose one.',
  noSpawnsFound:
    'No column of {{table}} seems to say which enemies come, how many or when. Say what its columns are.',
  notATimelineModel: 'The model {{name}} does not play timelines.',
};
