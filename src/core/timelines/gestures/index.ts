// The timeline editor's gestures. Each gives an edit in the game's own fields, or says why the data cannot express it.
export { addAt, duplicateItems } from './add';
export { cellEditsOf, describeEdit } from './cells';
export { copyItems, pasteItems } from './clipboard';
export { isEmptyEdit, mergeEdits, setField, type FieldValue, type TimelineEdit } from './edits';
export { changeEnemy } from './enemies';
export { whyFixed, type Handle } from './handles';
export { scaleTimeline, setLength } from './length';
export { openingOf } from './levers';
export { moveItems } from './move';
export { previewEdit } from './preview';
export type { OnLimit } from './pull';
export { removeItems } from './remove';
export { resizeWave, stretchGroup } from './stretch';
export { changeCounts, setKeyValue } from './values';
