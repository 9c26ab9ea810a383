export const timelineGestureProblems = {
  noColumnForField: 'The table has no column for "{{label}}", so the game would not read a change to it.',
  firstPhaseStays: 'The first phase starts the stage, and stays there. Drag the start of the next one.',
  firstWaveStays: 'The first wave starts with the stage, and no cell delays it. Drag its end instead.',
  waveFollows:
    'Wave {{wave}} starts when wave {{earlier}} is over, and has no pause of its own. Drag the end of wave {{earlier}} instead.',
  bossEndsStage: 'The last boss comes when the stage ends. Drag the end of the stage instead.',
  groupInQueue: 'This group waits for its turn in the wave. Stretch the group before it instead.',
  groupHasNoDelay: 'The table gives a group no delay, so it starts with its wave. Drag the wave instead.',
  comesAsWaveOpens: 'This enemy comes as its wave opens. Drag the end of the wave before it instead.',
  atStageStart: 'The stage starts here, and nothing can come before it. Move the other items later instead.',
  atStageEnd: 'The stage ends here. Drag the end of the ruler to make it longer.',
  keepsItsOrder: 'It cannot pass its neighbour. Select both to move them together.',
  rippleMeetsEarlier:
    'With Ripple on, it stops at the item before it. Turn Ripple off, or select that item too.',
  nextGivesNoMore: 'What comes next has no more time to give up. Turn on Ripple to push it along.',
  waveAtShortest: 'Wave {{wave}} cannot get any shorter. Shorten an earlier wave, or delete wave {{wave}}.',
  noPauseLeft:
    'No pause is left before wave {{wave}}. To bring it earlier still, shorten or move wave {{earlier}}.',
  noDelayLeft:
    'This has no delay left within wave {{wave}}. To bring it earlier, shorten wave {{earlier}} or the pause after it.',
  noDelayInFirstWave:
    'This has no delay left within the first wave. Shorten what comes before it, if anything does.',
  endMeetsStart:
    'The end cannot come before the start. Drag the middle to move it, or press Delete to remove it.',
  onlyGroupsStretch: 'This cannot be stretched that way. Drag the end of a group or a wave.',
  groupComesAtOnce:
    'These enemies come all at once, so there is nothing to stretch. Press ↑ or ↓ for more or fewer.',
  groupSpawnsOnce: 'This group spawns only once, so it has no spacing to change. Raise its count first.',
  groupFillsTime: 'This group spawns until its wave or the stage is over. Drag that end instead.',
  waveEndsWithSpawns:
    'This wave ends with its last spawn, and no cell spaces its spawns. Change its groups instead.',
  listedOnce: 'The table lists this enemy without a count. Duplicate it for one more.',
  mixOfOne: 'Only one enemy comes here, so it has no share to change.',
  notInMix: '{{name}} is not among the enemies here.',
  itemHasNoEnemy: 'This has no enemies of its own. Select a group.',
  enemyFromRoster: 'These enemies come from the stage’s own list. Change that list in the table of stages.',
  noColumnForEnemy: 'The table has no column of counts for {{name}}.',
  enemyInWave:
    'Wave {{wave}} has {{name}} already, and the file holds each enemy once in a wave. Stretch that group, or choose another enemy or wave.',
  enemyInMix: '{{name}} is among the enemies of wave {{wave}} already. Press ↑ for more at a time.',
  groupIsWave: 'This group is its wave’s own row. Change its enemy, or delete the whole wave.',
  waveIsOneRow: 'Each wave is one row with one enemy. Add a wave, or change this wave’s enemy.',
  rowOfOtherStage: 'That row belongs to another stage than the one that is shown, so nothing was changed.',
  stageTooLong: 'This timeline’s model takes a stage of at most {{most}}.',
  addWaveFirst: 'Every group belongs to a wave. Add a wave first.',
  noTableForItem: 'This timeline has no table for items of that kind.',
  oneFinalBoss: 'A stage has one last boss, so it cannot be copied.',
  shorterThanTail: 'This stage goes on for {{seconds}} s after its last spawn. Give it a length above that.',
  stretchMissedLength:
    'The timeline now lasts {{length}}, not {{wanted}}. Some of its times or paces hold only whole numbers, or are not in a cell.',
  stretchChangedCount:
    'The number of enemies went from {{before}} to {{after}}. Some times or paces had to be rounded, or are not in a cell.',
  nothingToStretch: 'Everything in this timeline comes at 0:00, so there is nothing to stretch.',
  shapeNotExported:
    'An exported timeline holds only phases and single spawns, and would lose "{{label}}" of {{name}}. Write the changes back to the game’s own files instead.',
};
