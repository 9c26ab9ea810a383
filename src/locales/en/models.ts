export const models = {
  ownModel: {
    title: 'The model {{name}}',
    review: 'Review the code…',
    trust: 'Trust and run',
    isTrusted: 'You have trusted this code. If it changes, you are asked again.',
    linked: 'It is loaded again whenever {{file}} is saved.',
    notLinked: 'The code is kept in the project. To change it, write it to a folder.',
    editing: 'I am editing it: trust each save',
    editingHelp:
      'This lasts until the project is closed. Turn it off before you pull somebody else’s changes.',
    file: 'File',
    checkOut: 'Write to a folder…',
    checkOutTitle: 'Choose a folder for the model’s files',
    add: 'Add a model',
    newTitle: 'Where should the model’s file be kept?',
    addTitle: 'Choose a model’s file',
    added: 'Added the model {{name}}. Edit it in {{file}}.',
  },
};

export const modelProblems = {
  codeIsAProgram:
    'A model is a program. It can do anything that you can do on this computer, so trust it only if you trust whoever wrote it.',
  untrustedModel: 'The model {{name}} is code that you have not trusted yet, so it does not run.',
  untrustedFile: 'Adding a model runs its code, which you have not trusted yet.',
  notCode: 'A model is a TypeScript file, whose name ends in .ts.',
  codeExists: 'This file exists already, and was left as it is. Choose another name or folder.',
  tooMuchCode: 'A model and all that it imports may have at most {{files}} files and {{limit}} MB.',
  modelFails: 'The model’s code failed: {{message}}',
  modelNeverEnds:
    'The model was stopped after {{seconds}} s in one step. It may have a loop that never ends.',
  noModelExported: 'The file has to export one model: export default defineModel({ … }).',
  noTrialReturned: 'The model’s compile has to return an object with a function called trial.',
  fromModel: '{{message}}',
};
